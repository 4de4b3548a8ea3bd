package notation

// Symbol returns the character that a code draws in the Symbol font, or 0 if
// there is none. Word keeps these codes at U+F000 and above; pass the low byte.
func Symbol(code byte) rune {
	// Sixteen codes a line, from 0x20 and from 0xA0. The letter m is the micro
	// sign, its usual meaning. The pieces of tall brackets have no character here.
	const low = " !∀#∃%&∋()∗+,−./" +
		"0123456789:;<=>?" +
		"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ" +
		"ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_" +
		"‾αβχδεφγηιϕκλµνο" +
		"πθρστυϖωξψζ{|}∼"
	const high = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓" +
		"°±″≥×∝∂•÷≠≡≈…⏐⎯↵" +
		"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉" +
		"∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓" +
		"◊⟨®©™∑\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
		"\x00⟩∫"
	characters, skip := low, int(code)-0x20
	if code >= 0xa0 {
		characters, skip = high, int(code)-0xa0
	}
	for _, r := range characters {
		if skip == 0 {
			return r
		}
		skip--
	}
	return 0
}
