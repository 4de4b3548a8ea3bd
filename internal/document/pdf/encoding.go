package pdf

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// loadSimple finds the text and width of each code of a font with one-byte codes.
func (f *file) loadSimple(t *font, entries dict, fontName string) {
	const signWidth = 0.549 // ems, of the operators in the Symbol font
	descriptor := as[dict](f, entries["FontDescriptor"])
	widths, first := as[array](f, entries["Widths"]), int(f.number(entries["FirstChar"], 0))
	missing, scale := f.number(descriptor["MissingWidth"], 0), 0.001
	m := as[array](f, entries["FontMatrix"])
	if len(m) > 0 {
		scale, t.ownScale = f.number(m[0], scale), true
	}
	e := f.simpleEncoding(entries, descriptor)
	for code := range t.simple {
		width := missing
		if i := code - first; i >= 0 && i < len(widths) {
			width = f.number(widths[i], 0)
		} else if widths == nil {
			width = standardWidth(fontName, byte(code))
		}
		t.simple[code] = newGlyph(t.textOf(byte(code), e, width != missing), width*scale)
		if widths == nil && t.disguise.isSymbol && strings.ContainsAny(t.simple[code].text, "−+±×÷=<>≤≥≈≠") {
			t.simple[code].width = signWidth
		}
	}
	if t.ownScale {
		t.findTeXLigatures()
	}
	narrow, wide := max(t.simple['i'].width, t.simple['l'].width), max(t.simple['a'].width, t.simple['e'].width)
	if t.simple['e'].text == "e" && narrow != missing*scale && narrow == wide && t.simple['t'].width == wide {
		t.monospaced = true
	}
}

// simpleEncoding is what a font says about its codes, besides ToUnicode.
type simpleEncoding struct {
	base    name
	names   [256]string         // of the glyphs that differ from the base
	builtIn func() *[256]string // the text of each code in the embedded font program
}

func (f *file) simpleEncoding(entries, descriptor dict) *simpleEncoding {
	changes := as[dict](f, entries["Encoding"])
	e := &simpleEncoding{base: as[name](f, entries["Encoding"]) + as[name](f, changes["BaseEncoding"])}
	if e.base == "" && as[name](f, entries["Subtype"]) == "TrueType" || e.base == "" && entries["CharProcs"] != nil {
		e.base = "WinAnsiEncoding"
	}
	e.builtIn = sync.OnceValue(func() *[256]string {
		// A damaged program counts as a missing one.
		compact := as[*stream](f, descriptor["FontFile3"])
		if compact != nil {
			program, _ := f.decode(compact)
			return compactEncoding(program)
		}
		program, _ := f.decode(as[*stream](f, descriptor["FontFile"]))
		return type1Encoding(program)
	})
	code, differences := 0, as[array](f, changes["Differences"])
	for _, item := range differences[:min(len(differences), 1024)] {
		glyph, isName := f.resolve(item).(name)
		if !isName {
			code = int(f.number(item, 0))
			continue
		}
		if code >= 0 && code < len(e.names) {
			e.names[code] = string(glyph)
		}
		code++
	}
	return e
}

// textOf asks ToUnicode, the glyph's name, the font program and the base encoding,
// in that order. The program is unpacked only for a code that is in use.
func (t *font) textOf(code byte, e *simpleEncoding, inUse bool) string {
	const bulletOfTeX = 0x88
	mapped, isMapped := t.toUnicode.textOf(uint32(code))
	mapped = t.disguise.reveal(mapped)
	glyph := e.names[code]
	// A name such as "a97" or "C97" only repeats the code.
	if glyph != "" && strings.TrimLeft(glyph, "acC") != strconv.Itoa(int(code)) {
		named := t.disguise.reveal(textOfName(glyph))
		if named != "" && isDoubtful(mapped, named) {
			return named
		}
		return mapped
	}
	if glyph != "" && t.ownScale && isDoubtful(mapped, "") {
		isMapped = false // Ghostscript takes the names in TeX's bitmap fonts for those of dingbats
		if code == bulletOfTeX {
			return "•"
		}
	}
	if !isDoubtful(mapped, "") {
		return mapped
	}
	if glyph == "" && inUse && (e.base == "" || code < ' ') && e.builtIn()[code] != "" {
		return t.disguise.reveal(e.builtIn()[code])
	}
	if isMapped && (code != ' ' || plainForm(mapped) != "") {
		return mapped
	}
	if t.disguise.isSymbol {
		return t.disguise.reveal(string(symbolArea + rune(code)))
	}
	return t.disguise.reveal(string(baseCharacter(e.base, code)))
}

// isDoubtful reports whether the text that ToUnicode gives should yield to that of
// the glyph's name. Some writers give U+0000 or a pictogram for what they do not
// know, and some mix up the two bytes, which turns σ into Ã and − into 2.
func isDoubtful(mapped, named string) bool {
	r, _ := utf8.DecodeRuneInString(mapped)
	whole, size := utf8.DecodeRuneInString(named)
	isCut := size > 1 && whole > 0xff && (r == whole&0xff || r == (whole|whole>>8)&0xff || r > 0xa0 && r <= 0xff && r != 'µ' && r != '·')
	return r < ' ' || r == utf8.RuneError || isPrivate(r) || r >= '←' && r <= '➿' || isCut
}

// type1Encoding reads the lines such as "dup 12 /fi put" of a Type 1 font program.
func type1Encoding(program string) *[256]string {
	var texts [256]string
	program, _, _ = strings.Cut(program, "eexec")
	l := lexer{data: program}
	var code, glyph token
	for t := l.next(); t.kind != endToken; t = l.next() {
		if t.text == "put" && code.kind == numberToken && glyph.kind == nameToken && code.number >= 0 && code.number < 256 {
			texts[int(code.number)] = textOrUnknown(glyph.text)
		}
		code, glyph = glyph, t
	}
	return &texts
}

func textOrUnknown(glyph string) string {
	text := textOfName(glyph)
	if text == "" && glyph != ".notdef" {
		return unknownText
	}
	return text
}

// findTeXLigatures names the ligatures of TeX's bitmap fonts, which have no glyph
// names. Math fonts have Greek letters at the same codes, so the width must fit too.
// A ligature also tells the encoding, and so where the quotes and dashes are.
func (t *font) findTeXLigatures() {
	const tolerance, signs = 0.12, "“”–—‘’ß"
	for _, encoding := range []struct {
		firstLigature int
		codes         string
	}{
		{11, "\\\"{|`'\x19"},           // OT1
		{27, "\x10\x11\x15\x16`'\xff"}, // T1
	} {
		found := false
		for i, letters := range []string{"ff", "fi", "fl", "ffi", "ffl"} {
			g, apart := &t.simple[encoding.firstLigature+i], 0.0
			for _, letter := range letters {
				apart += t.simple[letter].width
			}
			if (g.text == unknownText || g.text == " ") && math.Abs(g.width-apart) < tolerance*apart {
				g.text, found = letters, true
			}
		}
		for i := 0; found && i < len(encoding.codes); i++ {
			g := &t.simple[encoding.codes[i]]
			*g = glyph{text: string([]rune(signs)[i]), width: g.width}
		}
	}
}
