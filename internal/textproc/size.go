package textproc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/budget"
)

const ellipsis = "…"

// String returns sentence i as it is printed, with white space folded.
func (t *Text) String(i int) string {
	s := &t.Sentences[i]
	source := t.Documents[s.Document].Text[s.Start:s.End]
	if len(source) == int(s.Size.Bytes) && strings.IndexByte(source, '\n') < 0 && strings.IndexByte(source, '\t') < 0 {
		return source
	}
	return strings.Join(strings.FieldsFunc(source, isSpace), " ")
}

// Measure returns the size of s once its white space is folded.
func Measure(s string) budget.Size {
	var size budget.Size
	spaced, inWord := false, false
	for _, r := range s {
		if isSpace(r) {
			spaced, inWord = size.Chars > 0, false
			continue
		}
		if spaced {
			size.Chars++
			size.Bytes++
			spaced = false
		}
		size.Chars++
		size.Bytes += int32(utf8.RuneLen(r))
		if !inWord || isUnspaced(r) {
			size.Words++
		}
		inWord = !isUnspaced(r)
	}
	return size
}

// Cut shortens a printed sentence to fit limit, at a word where it can, and
// ends it with "…" where there is room for that. The result is never empty.
func Cut(sentence string, limit budget.Limit) string {
	fits := func(s string) bool { return limit.Cost(Measure(s)) <= limit.Capacity }
	if fits(sentence) {
		return sentence
	}
	for end := min(len(sentence)-1, 64*limit.Capacity); end > 0; end-- {
		if sentence[end] == ' ' && fits(sentence[:end]+ellipsis) {
			return sentence[:end] + ellipsis
		}
	}
	if fits(ellipsis) {
		return ellipsis
	}
	return "."
}

func isSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' }

func isUnspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}
