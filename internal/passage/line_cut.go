package passage

import (
	"strings"
	"unicode"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

const ellipsis = "…"

// Cut is textproc.Cut, but it ends in no number, which "million" might follow,
// and keeps a negation that comes late in its clause: "Wir zahlen… nicht…".
func Cut(line, language string, limit budget.Limit) string {
	w := wordingOf(language)
	short := textproc.Cut(line, limit)
	kept, isMarked := strings.CutSuffix(short, ellipsis)
	if !isMarked || short == line {
		return short
	}
	clause, _, _ := strings.Cut(line[len(kept):], ", ")
	tail, negation := "", w.find(clause, deniesLate)
	if negation != "" && w.find(kept, deniesLate) == "" {
		limit.Capacity -= CostOf(ellipsis+" "+negation, limit)
		shorter, isMarked := strings.CutSuffix(textproc.Cut(line, limit), ellipsis)
		if isMarked && limit.Capacity > 0 && !strings.Contains(kept[len(shorter):], ", ") {
			kept, tail = shorter, " "+negation+ellipsis
		}
	}
	return withoutLastNumber(kept, w) + ellipsis + tail
}

// withoutLastNumber returns text as it is if it is nothing but a number.
func withoutLastNumber(text string, w *wording) string {
	rest := text
	for rest != "" {
		before := strings.TrimRightFunc(rest, isNumeral)
		word := rest[strings.LastIndexAny(rest, " -")+1:]
		switch {
		case before != rest && strings.ContainsFunc(word, isLatinLetter): // a name: "B52"
			return rest
		case before != rest:
		case w.is(word, isCount):
			before = rest[:len(rest)-len(word)]
		default:
			return rest
		}
		rest = strings.TrimRightFunc(before, func(r rune) bool { return strings.ContainsRune(" .,:/-−–", r) || unicode.Is(unicode.Sc, r) })
	}
	return text
}

func isLatinLetter(r rune) bool { return unicode.Is(unicode.Latin, r) }
