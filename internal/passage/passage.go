// Package passage says what can be printed: a sentence's text as a summary shows
// it, what it costs, the other sentences that it needs, and when two repeat each other.
package passage

import (
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// Passage is a sentence, a table row or a block of code, ready to be printed.
type Passage struct {
	Sentence, End int32  // its range of the text's sentences; only code has more than one
	Text          string // with its speaker, and without its citation
	Citation      string // "" unless one was asked for
	Cost          int    // of Printed

	isCode bool
}

// Printed is the passage with its citation.
func (p Passage) Printed() string {
	switch {
	case p.Citation == "":
		return p.Text
	case p.isCode: // it must stay fit to paste
		return p.Text + "\n[" + p.Citation + "]"
	}
	return p.Text + " [" + p.Citation + "]"
}

// New returns the passage that starts at a sentence.
func New(text *textproc.Text, sentence int32, limit budget.Limit, citation string) Passage {
	p := Passage{Sentence: sentence, End: sentence + 1, Citation: citation}
	if text.Sentences[sentence].Kind == document.Code {
		p.End, p.isCode = codeEnd(text, sentence), true
		p.Text = codeText(text, sentence, p.End)
		speaker := text.Speaker(int(sentence))
		if speaker != "" {
			p.Text = speaker + ": " + strings.ReplaceAll(p.Text, "\n", "\n"+speaker+": ")
		}
	} else {
		p.Text = Line(text, int(sentence))
	}
	p.Cost = CostOf(p.Printed(), limit)
	return p
}

// Prepare reads the word lists that a text's passages will need, which is done once for each language.
func Prepare(text *textproc.Text) { StatementOf(text, 0) }

// CostOf is the part of a limit's capacity that a printed text takes.
func CostOf(printed string, limit budget.Limit) int {
	size := textproc.Measure(printed)
	if strings.ContainsAny(printed, "\n\t") || int(size.Bytes) != len(printed) {
		// Code keeps the white space that Measure folds.
		folded := int32(len(printed)) - size.Bytes
		size.Bytes, size.Chars = size.Bytes+folded, size.Chars+folded
	}
	return limit.CostOf(printed, size)
}

// codeEnd returns the sentence after the last line of a block of code.
func codeEnd(text *textproc.Text, line int32) int32 {
	first := &text.Sentences[line]
	for line++; int(line) < len(text.Sentences); line++ {
		s := &text.Sentences[line]
		if s.Kind != document.Code || s.Document != first.Document || s.Block != first.Block {
			break
		}
	}
	return line
}

// codeText keeps the lines of a block as they are, also those without a word.
func codeText(text *textproc.Text, from, to int32) string {
	first := &text.Sentences[from]
	doc := text.Documents[first.Document]
	block := doc.Blocks[first.Block]
	start, end := first.Start, text.Sentences[to-1].End
	if block.Kind == document.Code {
		end = block.End
		if from == 0 || text.Sentences[from-1].Document != first.Document || text.Sentences[from-1].Block != first.Block {
			start = block.Start
		}
	}
	return strings.Trim(doc.Text[start:end], "\n")
}
