package pdf

import (
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

type glyph struct {
	text   string  // unknownText if the font does not say
	accent string  // its combining form, if it is an accent
	width  float64 // in ems
}

type style struct{ bold, monospaced bool }

type font struct {
	style
	simple   [256]glyph
	ownScale bool // a Type 3 font, whose glyphs may have any size
	disguise disguise

	// A composite font has codes of one or two bytes, looked up as they come.
	composite    bool
	toUnicode    characterMap
	encoding     characterMap
	codeIsText   bool              // its ToUnicode is the identity
	isUnicode    bool              // its codes are UCS-2
	legacy       encoding.Encoding // or those of an East Asian character set
	collection   string            // of characters, such as "Japan1", if the ids are Adobe's
	codeIsID     bool
	widths       codeTable[float64]
	defaultWidth float64
	legacyShift  byte     // added to each byte of a code, which turns JIS into EUC
	seen         sync.Map // uint32 -> *glyph
}

// next returns the first glyph of a string and the length of its code.
func (t *font) next(codes string) (*glyph, int) {
	if !t.composite {
		return &t.simple[codes[0]], 1
	}
	size := min(2, len(codes))
	_, short := t.encoding.oneByte.find(uint32(codes[0]))
	if short || t.legacy != nil && codes[0]+t.legacyShift < 0x80 {
		size = 1
	}
	code := codeOf(codes[:size])
	if g, ok := t.seen.Load(code); ok {
		return g.(*glyph), size
	}
	g := t.compositeGlyph(codes[:size])
	t.seen.Store(code, &g)
	return &g, size
}

func (t *font) compositeGlyph(bytes string) glyph {
	code := codeOf(bytes)
	id, hasID := code, t.codeIsID
	ids, found := t.encoding.ids.find(code)
	if found {
		id, hasID = ids.value+code-ids.low, true
	}
	text, mapped := t.toUnicode.textOf(code)
	switch {
	case mapped:
	case t.isUnicode || t.codeIsText:
		text = string(rune(code))
	case t.legacy != nil:
		shifted := []byte(bytes)
		for i := range shifted {
			shifted[i] += t.legacyShift
		}
		text, _ = t.legacy.NewDecoder().String(string(shifted))
	case hasID:
		text = textOfID(t.collection, id)
	}
	width := t.defaultWidth
	widths, found := t.widths.find(id)
	switch isByCode := t.isUnicode || t.legacy != nil; { // then the ids, and so the widths, are unknown
	case isByCode && code < 0x80:
		width /= 2
	case found && !isByCode:
		width = widths.value
	}
	return newGlyph(t.disguise.reveal(text), width/1000)
}

// unknownText stands for a glyph with no character. To leave it out could turn −80 into 80.
const unknownText = "\ufffd"

// noText is the text of a glyph that is known to add no character.
const noText = "\u200b"

func newGlyph(text string, width float64) glyph {
	if text == "6" && width == 0 { // the code of TeX's stroke, in a file that takes codes for characters
		return glyph{text: negation}
	}
	if len(text) == 1 && text[0] >= ' ' && text[0] < 0x7f && text != "`" {
		return glyph{text: text, width: width}
	}
	plain := plainForm(text)
	if plain == "" && text != noText {
		return glyph{text: unknownText, width: width}
	}
	return glyph{plain, combiningForm(plain), width}
}

// font loads a font once for all pages.
func (f *file) font(object any) *font {
	number, indirect := object.(reference)
	if !indirect {
		return f.loadFont(as[dict](f, object))
	}
	load, _ := f.fonts.LoadOrStore(number, sync.OnceValue(func() *font { return f.loadFont(as[dict](f, object)) }))
	return load.(func() *font)()
}

func (f *file) loadFont(entries dict) *font {
	t := &font{composite: as[name](f, entries["Subtype"]) == "Type0", toUnicode: f.characterMap(entries["ToUnicode"])}
	f.charge(16 << 10)
	face := entries
	descendants := f.list(entries["DescendantFonts"])
	if len(descendants) > 0 {
		face = as[dict](f, descendants[0])
	}
	fontName := strings.ToLower(string(as[name](f, face["BaseFont"])))
	fontName = fontName[strings.IndexByte(fontName, '+')+1:]
	t.bold = containsAny(fontName, "bold", "black", "demi", "-medi", "cmbx", "cmb10", "cmssbx", "sfbx", "sfsx") && !strings.Contains(fontName, "medium")
	t.monospaced = containsAny(fontName, "courier", "mono", "consol", "menlo", "cmtt", "cmsltt", "cmitt", "sftt", "nimbusmon") && !strings.Contains(fontName, "monotype")
	t.disguise = disguiseOf(fontName)
	if t.composite {
		f.loadComposite(t, entries, face)
	} else {
		f.loadSimple(t, entries, fontName)
	}
	return t
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// characterMap treats a damaged map as missing; the glyphs then count as unknown.
func (f *file) characterMap(object any) characterMap {
	data, _ := f.decode(as[*stream](f, object))
	return parseCharacterMap(data)
}

func (f *file) loadComposite(t *font, entries, face dict) {
	t.encoding, t.defaultWidth = f.characterMap(entries["Encoding"]), f.number(face["DW"], 1000)
	t.codeIsText = strings.HasPrefix(string(as[name](f, entries["ToUnicode"])), "Identity")
	system := as[dict](f, face["CIDSystemInfo"])
	if as[string](f, system["Registry"]) == "Adobe" {
		t.collection = as[string](f, system["Ordering"])
	}
	switch encoding := string(as[name](f, entries["Encoding"])); {
	case strings.HasPrefix(encoding, "Identity"):
		t.codeIsID = true
	case containsAny(encoding, "UCS2", "UTF16"):
		t.isUnicode = true
	case strings.Contains(encoding, "RKSJ"):
		t.legacy = japanese.ShiftJIS
	case encoding == "H" || encoding == "V":
		t.legacy, t.legacyShift = japanese.EUCJP, 0x80
	case strings.HasPrefix(encoding, "EUC"):
		t.legacy = japanese.EUCJP
	case strings.Contains(encoding, "B5"):
		t.legacy = traditionalchinese.Big5
	case strings.HasPrefix(encoding, "GB"):
		t.legacy = simplifiedchinese.GBK
	case strings.HasPrefix(encoding, "KSC"):
		t.legacy = korean.EUCKR
	}
	for list := as[array](f, face["W"]); len(list) >= 2 && f.charge(16); list = list[2:] {
		first := uint32(f.number(list[0], 0))
		widths, ok := f.resolve(list[1]).(array)
		if ok && f.charge(16*len(widths)) {
			for i, width := range widths {
				t.widths = append(t.widths, codeRange[float64]{first + uint32(i), first + uint32(i), f.number(width, 0)})
			}
		} else if len(list) >= 3 {
			t.widths = append(t.widths, codeRange[float64]{first, uint32(f.number(list[1], 0)), f.number(list[2], 0)})
			list = list[1:]
		}
	}
	t.widths.sort()
}
