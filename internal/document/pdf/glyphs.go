package pdf

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// glyphNames holds the names of Adobe's glyph list that text fonts use and no rule derives.
var glyphNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{"space": " ", "nbspace": " ", "nonbreakingspace": " "}
	add := func(list, characters string) {
		keys := strings.Fields(list)
		for i, character := range strings.Split(characters, "") {
			names[keys[i]] = character
		}
	}
	add("exclam quotedbl numbersign dollar percent ampersand quotesingle parenleft parenright asterisk plus comma hyphen period slash", `!"#$%&'()*+,-./`)
	add("zero one two three four five six seven eight nine colon semicolon less equal greater question at", "0123456789:;<=>?@")
	add("bracketleft backslash bracketright asciicircum underscore grave braceleft bar braceright asciitilde", "[\\]^_`{|}~")
	add("quoteleft quoteright quotedblleft quotedblright quotesinglbase quotedblbase guillemotleft guillemotright guilsinglleft guilsinglright", "‘’“”‚„«»‹›")
	add("endash emdash ellipsis bullet dagger daggerdbl section paragraph periodcentered exclamdown questiondown sfthyphen softhyphen", "–—…•†‡§¶·¡¿--")
	add("cent sterling yen Euro currency florin copyright registered trademark degree perthousand ordfeminine ordmasculine onehalf onequarter threequarters", "¢£¥€¤ƒ©®™°‰ªº½¼¾")
	add("AE ae OE oe Oslash oslash Lslash lslash Eth eth Thorn thorn Dcroat dcroat germandbls dotlessi ff fi fl ffi ffl", "ÆæŒœØøŁłÐðÞþĐđßıﬀﬁﬂﬃﬄ")
	add("acute dieresis circumflex tilde cedilla caron breve macron ring dotaccent hungarumlaut ogonek", "´¨ˆ˜¸ˇ˘¯˚˙˝˛")
	add("minus multiply divide plusminus fraction lessequal greaterequal notequal approxequal similar infinity element arrowright arrowleft", "−×÷±⁄≤≥≠≈∼∞∈→←")
	add("summation product integral radical radicalex partialdiff asteriskmath prime onesuperior twosuperior threesuperior", "∑∏∫√‾∂∗′¹²³")
	add("negationslash equivalence proportional propersubset propersuperset reflexsubset reflexsuperset union intersection emptyset notelement owner", "\u0338≡∝⊂⊃⊆⊇∪∩∅∉∋")
	add("universal existential logicalnot logicaland logicalor perpendicular bardbl nabla gradient circleplus circlemultiply circledot dotmath openbullet", "∀∃¬∧∨⊥‖∇∇⊕⊗⊙⋅◦")
	add("lessmuch greatermuch similarequal congruent lessorsimilar greaterorsimilar lessorequalslant greaterorequalslant precedes follows minusplus", "≪≫≃≅≲≳≤≥≺≻∓")
	add("arrowboth arrowup arrowdown arrowdblright arrowdblleft arrowdblboth angbracketleft angbracketright angleleft angleright", "↔↑↓⇒⇐⇔⟨⟩⟨⟩")
	add("floorleft floorright ceilingleft ceilingright lscript epsilon1 theta1 phi1 rho1 micro minute second star square check checkmark", "⌊⌋⌈⌉ℓεϑφϱµ′″⋆□✓✓")
	add("latticetop triangle diamondmath aleph angle dotlessj hat visiblespace circlecopyrt", "⊤△⋄ℵ∠ȷˆ␣"+circle)
	// MathematicalPi, the font of signs in many journals, numbers its glyphs.
	add("H11001 H11002 H11003 H11005 H11006 H11021 H11022 H11349 H11350 H9251 H9252 H9262", "+−×=±<>≤≥αβµ")
	const greek = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma1 sigma tau upsilon phi chi psi omega"
	for i, letter := range strings.Fields(greek) {
		names[letter], names[strings.ToUpper(letter[:1])+letter[1:]] = string('α'+rune(i)), string(unicode.ToUpper('α'+rune(i)))
	}
	for i, letter := range []rune("абвгдеёжзийклмнопрстуфхцчшщъыьэюя") {
		names["afii"+strconv.Itoa(10065+i)], names["afii"+strconv.Itoa(10017+i)] = string(letter), string(unicode.ToUpper(letter))
	}
	return names
})

// combiningForm returns the accent that attaches to a letter for one that stands alone, or "".
func combiningForm(accent string) string {
	const alone, attached = "`´¨ˆ˜¸ˇ˘¯˚˙˝˛", "\u0300\u0301\u0308\u0302\u0303\u0327\u030c\u0306\u0304\u030a\u0307\u030b\u0328"
	before, _, found := strings.Cut(alone, accent)
	if !found || utf8.RuneCountInString(accent) != 1 {
		return ""
	}
	return attached[2*utf8.RuneCountInString(before):][:2]
}

// textOfName returns "" for a name that it does not know.
func textOfName(glyph string) string {
	glyph, _, _ = strings.Cut(glyph[:min(len(glyph), 64)], ".")
	first, rest, joined := strings.Cut(glyph, "_")
	if joined {
		return textOfName(first) + textOfName(rest)
	}
	if text, known := glyphNames()[glyph]; known {
		return text
	}
	if len(glyph) <= 1 {
		return glyph
	}
	digits, ok := strings.CutPrefix(glyph, "uni")
	if ok && len(digits)%4 == 0 && len(fromHex(digits)) == len(digits)/2 {
		return fromUTF16(fromHex(digits), 0)
	}
	code, err := strconv.ParseUint(glyph[1:], 16, 21)
	if glyph[0] == 'u' && len(glyph) >= 5 && err == nil {
		return string(rune(code))
	}
	accent := combiningForm(glyphNames()[strings.Replace(glyph[1:], "commaaccent", "cedilla", 1)])
	if accent != "" { // "eacute"
		return norm.NFC.String(glyph[:1] + accent)
	}
	for _, variant := range []string{"big", "Big", "bigg", "Bigg", "text", "display", "wide", "wider", "widest", "small", "oldstyle", "tp"} {
		stem, found := strings.CutSuffix(glyph, variant)
		if found { // "summationtext", "parenlefttp"
			return textOfName(stem)
		}
	}
	for _, piece := range []string{"bt", "ex", "mid", "vextendsingle", "vextenddouble", "mapsto"} {
		if strings.HasSuffix(glyph, piece) { // the lower parts of a tall bracket, and the like
			return noText
		}
	}
	return ""
}

var standardHigh = sync.OnceValue(func() []rune {
	return []rune("¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ `´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    ŁØŒº     æ   ı  łøœß    ")
})

// baseCharacter returns what a code means in a named encoding, by default Adobe's standard one.
func baseCharacter(encoding name, code byte) rune {
	switch {
	case code == '\t' || code == '\n' || code == '\r':
		return ' '
	case code < ' ':
		return unicode.ReplacementChar
	case encoding == "WinAnsiEncoding" && code == 0x7f:
		return '•'
	case encoding == "MacRomanEncoding":
		return charmap.Macintosh.DecodeByte(code)
	case encoding == "WinAnsiEncoding", code > 0x7f && code <= 0xa0:
		return charmap.Windows1252.DecodeByte(code)
	case code > 0xa0:
		return standardHigh()[code-0xa1]
	case code == '\'':
		return '’'
	case code == '`':
		return '‘'
	}
	return rune(code)
}

// standardWidth approximates, in thousandths of an em, the fonts that a file may
// use without giving their widths. The digits are Helvetica's widths in eighteenths.
func standardWidth(fontName string, code byte) float64 {
	const helvetica = "556aagc3667b5655aaaaaaaaaa55bbbaiccddcbed59cafdecedcbdchccb5558a6aa9aa5aa4494faaaa695a9d999656b"
	width := 556.0
	if code >= ' ' && code <= '~' {
		eighteenths, _ := strconv.ParseUint(helvetica[code-' ':][:1], 36, 8)
		width = float64(eighteenths) * 1000 / 18
	}
	switch bold := strings.Contains(fontName, "bold"); {
	case strings.Contains(fontName, "courier"):
		return 600
	case strings.Contains(fontName, "times") && bold:
		return 0.96 * width
	case strings.Contains(fontName, "times"):
		return 0.91 * width
	case bold:
		return 1.07 * width
	}
	return width
}

// plainForm undoes ligatures and other presentation forms. Right-to-left text
// is gathered as drawn and reversed by the line, so a ligature is turned here.
func plainForm(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool {
		return r >= 0xfb00 && r < 0xfe00 || r >= 0xfe70 && r < 0xff00 || r >= 0x2e80 && r < 0x2fe0 || r >= 0x1d400 && r < 0x1d800
	}) {
		text = norm.NFKC.String(text)
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case r == 0xad || r == 0x2010 || r == 0x2011:
			return '-'
		case r == 0xf0b7 || r == 0xf0a7: // the bullets of Symbol and Wingdings
			return '•'
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar || r == 0x200b || isPrivate(r) || unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
	runes := []rune(text)
	if len(runes) > 1 && isRightToLeft(runes[0]) {
		slices.Reverse(runes)
		return string(runes)
	}
	return text
}

func isPrivate(r rune) bool { return r >= 0xe000 && r < 0xf900 }

func isRightToLeft(r rune) bool { return r >= 0x590 && r < 0x900 && !unicode.IsDigit(r) }
