package pdf

import (
	"strings"
	"unicode/utf8"

	"dppsum/internal/document/notation"
)

// symbolArea is where Windows keeps the codes of fonts of signs, among the private characters.
const symbolArea = 0xf000

// disguise describes a font whose signs pass for other characters, as Symbol's µ does for m.
type disguise struct {
	isSymbol bool
	pairs    string // each false character and then the true one; the font's others are unknown
}

func disguiseOf(fontName string) disguise {
	if strings.HasPrefix(fontName, "symbol") && !strings.HasPrefix(fontName, "symbola") || strings.HasPrefix(fontName, "standardsym") {
		return disguise{isSymbol: true}
	}
	switch {
	case containsAny(fontName, "wingdings", "dingbats", "webdings"):
		return disguise{pairs: "\uf0a7•"}
	// Many journals are set with these, and their files give "p < 0.01" as "p , 0:01".
	case containsAny(fontName, "advmathsymb", "advp4c4e74", "advps7cfd"):
		return disguise{pairs: "¼=þ+ð(Þ)½[£×"}
	case containsAny(fontName, "advp4c4e51"):
		return disguise{pairs: ":.;,=/<<>>"}
	case containsAny(fontName, "advps7da6"):
		return disguise{pairs: "1+2−3×5=6±,<.>"}
	}
	return disguise{}
}

// reveal returns what a glyph shows, given what the file says that it is.
func (d disguise) reveal(text string) string {
	if d == (disguise{}) || text == "" || text == " " {
		return text
	}
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case size < len(text):
		return text
	case d.isSymbol && (r&^0xff == symbolArea || r < utf8.RuneSelf && r != '-'):
		return string(notation.Symbol(byte(r)))
	case d.isSymbol || r > 0xff && !isPrivate(r):
		return text
	}
	pairs := []rune(d.pairs)
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == r {
			return string(pairs[i+1])
		}
	}
	return unknownText
}
