package notation

import "testing"

func TestRaised(t *testing.T) {
	for _, c := range [][3]string{
		{"about 10", "6", "⁶"}, {"10", "−3", "⁻³"}, {"2", "n+1", "^(n+1)"}, {"2", "n", "^n"}, {"10", "0.5", "^0.5"},
		{"40 m", "2", "²"}, {"per mol", "-1", "⁻¹"}, {"Ca", "2+", "²⁺"}, {"Na", "+", "⁺"}, {"(a + b)", "2", "²"},
		{"9 furlongs", "2", "²"}, {"in metres", "3", "³"}, {"cos", "2", "²"}, {"y = abc", "7", "⁷"}, {"dated by ", "14", "¹⁴"},
		{"the 21", "st", "st"}, {"le XIX", "e", "e"}, {"M", "me", "me"}, {"Acme", "TM", "™"}, {"Acme", "®", "®"}, {"A", "*", "*"},
		{"in 2019", "3", ""}, {"It sank.", "12", ""}, {"the harbour", "4,7", ""}, {"the harbour", "4–7", ""}, {"the harbour", "a", ""},
		{"10", "[3]", ""}, {"the harbour", "†", ""}, {"", "1", ""}, {"(Smith 2019)", "2", ""}, {"by 12%", "3", ""}, {"港口", "2", ""},
		{"Sale", "ends on Friday", " ends on Friday"},
	} {
		if got := Raised(c[0], c[1]); got != c[2] {
			t.Errorf("Raised(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestLowered(t *testing.T) {
	for text, want := range map[string]string{"2": "₂", "max": "_max", "i + 1": "_(i+1)", ",": ",", "": ""} {
		if got := Lowered(text); got != want {
			t.Errorf("Lowered(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFraction(t *testing.T) {
	for _, c := range [][4]string{{"add ", "1", "3", "1/3"}, {"add 2", "1", "3", " 1/3"}, {"", "a+b", "2c", "(a+b)/(2c)"}} {
		if got := Fraction(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("Fraction(%q, %q, %q) = %q, want %q", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestSymbol(t *testing.T) {
	for code, want := range map[byte]rune{
		0: 0, ' ': ' ', '-': '−', '7': '7', 'W': 'Ω', 'm': 'µ', '~': '∼', 0x7f: 0, 0x90: 0,
		0xa3: '≤', 0xb0: '°', 0xb1: '±', 0xb4: '×', 0xce: '∈', 0xd6: '√', 0xe5: '∑', 0xe6: 0, 0xf2: '∫', 0xff: 0,
	} {
		if got := Symbol(code); got != want {
			t.Errorf("Symbol(%#x) = %q, want %q", code, got, want)
		}
	}
}
