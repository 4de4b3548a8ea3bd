package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document/notation"
)

// setting says how a run of text is set within its line.
type setting uint8

const (
	onLine setting = iota
	raised
	lowered
	verbatim // code or an equation, in which brackets are never a citation
)

// Text that is only moved up or down is an exponent or an index if it is small and short.
const (
	largestScript = 0.9 // of the size of its line
	longestScript = 12  // bytes
)

// inlineText gathers the runs of a paragraph. What raised text means, such as
// an exponent or the mark of a note, shows only from the text around it.
type inlineText struct {
	text []byte
	runs []run
}

// run is the stretch of an inlineText from the end of the run before it.
type run struct {
	end     int
	setting setting
}

func (t *inlineText) add(text string, setting setting) {
	if text == "" {
		return
	}
	t.text = append(t.text, text...)
	last := len(t.runs) - 1
	if last >= 0 && t.runs[last].setting == setting {
		t.runs[last].end = len(t.text)
		return
	}
	t.runs = append(t.runs, run{len(t.text), setting})
}

// addEquation keeps an equation apart from a number before it, as in "2 1/3".
func (t *inlineText) addEquation(equation string) {
	t.add(spacedFrom(asString(t.text), strings.TrimSpace(equation)), verbatim)
}

func (t *inlineText) textOf(i int) string {
	if i == 0 {
		return asString(t.text[:t.runs[0].end])
	}
	return asString(t.text[t.runs[i-1].end:t.runs[i].end])
}

// take returns the runs as plain text, which is valid until the next call of add.
func (t *inlineText) take() string {
	defer func() { t.text, t.runs = t.text[:0], t.runs[:0] }()
	if len(t.runs) == 1 && t.runs[0].setting == onLine {
		return withoutCitations(asString(t.text))
	}
	out := make([]byte, 0, len(t.text))
	for i := 0; i < len(t.runs); i++ {
		text := t.textOf(i)
		switch setting := t.runs[i].setting; {
		case setting == verbatim:
		case setting == onLine:
			text = withoutCitations(text)
		case t.startsFraction(i):
			text = notation.Fraction(asString(out), text, t.textOf(i+2))
			i += 2
		case t.isMassNumber(i):
			text = notation.Raised("x", text)
		default:
			text = shiftedRun(asString(out), text, setting)
		}
		out = append(out, text...)
	}
	return asString(out)
}

// startsFraction knows a fraction that is typed as a raised number, a slash and a lowered one.
func (t *inlineText) startsFraction(i int) bool {
	if i+2 >= len(t.runs) || t.runs[i].setting != raised || t.runs[i+2].setting != lowered {
		return false
	}
	slash := strings.TrimSpace(t.textOf(i + 1))
	return slash == "/" || slash == "⁄" || slash == "∕"
}

// isMassNumber knows the raised number before an element, as in "¹⁴C", which is no mark of a note.
func (t *inlineText) isMassNumber(i int) bool {
	if i+1 == len(t.runs) || t.runs[i].setting != raised || i > 0 && !strings.ContainsRune(" \n([", finalRune(t.textOf(i-1))) {
		return false
	}
	next := t.textOf(i + 1)
	symbol := len(next) - len(strings.TrimLeftFunc(next, unicode.IsLetter))
	return (symbol == 1 || symbol == 2) && unicode.IsUpper(rune(next[0]))
}

// shiftedRun writes raised or lowered text, and keeps the spaces at its ends.
func shiftedRun(before, text string, setting setting) string {
	inner := strings.TrimSpace(text)
	if inner == "" {
		return text
	}
	leading, trailing, _ := strings.Cut(text, inner)
	if setting == lowered {
		return leading + notation.Lowered(inner) + trailing
	}
	inner = notation.Raised(before, inner)
	if inner == "" {
		return trailing
	}
	return leading + inner + trailing
}

// withBar writes a letter or number that has a line over it, as a mean has. Over longer text the line is an ornament.
func withBar(text string) string {
	const mostLetters, macron = 2, "\u0304"
	if text == "" || utf8.RuneCountInString(text) > mostLetters || strings.ContainsFunc(text, unicode.IsSpace) {
		return text
	}
	return strings.Join(strings.Split(text, ""), macron) + macron
}

// writeLines writes a paragraph whose line ends were typed by its author. One that
// follows the end of a sentence, or another line end, starts a new block.
func (b *builder) writeLines(kind Kind, level int, text string) {
	b.end()
	for line := range strings.Lines(text) {
		b.level = levelOf(level)
		b.write(kind, line)
		if kind != Heading && (line == "\n" || b.endsClause() || isNameAndTime(line)) {
			b.end()
		}
	}
	b.end()
	b.level = 0
}
