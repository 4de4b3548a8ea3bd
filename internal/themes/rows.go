package themes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// Unit says what a row of the matrix is.
type Unit string

// The units.
const (
	Auto     Unit = "auto"     // documents, unless they are too few for the themes sought
	Document Unit = "document" // a file, an article within one, or a record
	Passage  Unit = "passage"  // a run of paragraphs
	Row      Unit = "row"      // of a matrix that came ready made
)

// A passage aims at a tenth of a theme's share of the words, within these bounds.
const shortestPassage, longestPassage = 20, 300

// divide returns the first sentence of each row, and then the number of sentences.
func divide(text *textproc.Text, opts Options) (Unit, []int) {
	k := cmp.Or(opts.K, mostThemes)
	splits := opts.By == Passage || opts.By != Document && text.Units < 2*k
	target := int32(min(longestPassage, max(shortestPassage, len(text.Tokens)/(10*k))))
	first := []int{0}
	for i := 1; i < len(text.Sentences); i++ {
		s, before := &text.Sentences[i], &text.Sentences[i-1]
		words := s.FirstToken - text.Sentences[first[len(first)-1]].FirstToken
		breaks := s.Role == textproc.Heading && words >= target/2 ||
			s.Traits.Has(textproc.OpensParagraph) && words >= target || words >= 3*target
		if s.Unit != before.Unit || splits && breaks && (before.Role != textproc.Heading || words >= 3*target) {
			first = append(first, i)
		}
	}
	if len(first) > text.Units {
		return Passage, append(first, len(text.Sentences))
	}
	return Document, append(first, len(text.Sentences))
}

// tokensOf returns a row's words without its bylines, code and the like, unless it has no others.
func (p *pile) tokensOf(row int) []textproc.Token {
	sentences := p.text.Sentences[p.first[row]:p.first[row+1]]
	all := p.text.Tokens[sentences[0].FirstToken:sentences[len(sentences)-1].EndToken]
	isApparatus := func(s textproc.Sentence) bool { return s.Role == textproc.Apparatus }
	if !slices.ContainsFunc(sentences, isApparatus) {
		return all
	}
	kept := make([]textproc.Token, 0, len(all))
	for _, s := range sentences {
		if !isApparatus(s) {
			kept = append(kept, p.text.Tokens[s.FirstToken:s.EndToken]...)
		}
	}
	if len(kept) == 0 && p.unit == Document {
		return all
	}
	return kept
}

// names calls each row by its file, if there are several, and by its place
// there, if the file has several rows.
func (p *pile) names() []string {
	names := make([]string, len(p.first)-1)
	sourceOf := func(row int) int32 { return p.text.Sentences[p.first[row]].Document }
	part := 0
	for row := range names {
		if part++; row == 0 || sourceOf(row) != sourceOf(row-1) {
			part = 1
		}
		s, source := p.text.Sentences[p.first[row]], p.text.Documents[sourceOf(row)]
		if part == 1 && (row+1 == len(names) || sourceOf(row+1) != sourceOf(row)) {
			names[row] = source.Name
			continue
		}
		if names[row] = place(source.Locate(int(s.Start), int(s.End)), part); len(p.text.Documents) > 1 {
			names[row] = source.Name + " " + names[row]
		}
	}
	return names
}

func place(at document.Location, part int) string {
	switch {
	case at.Row > 0:
		return "row " + strconv.Itoa(at.Row)
	case at.Page > 0:
		return fmt.Sprintf("part %d on page %d", part, at.Page)
	case at.Time != "":
		return "at " + at.Time
	case at.Line > 0:
		return "line " + strconv.Itoa(at.Line)
	}
	return "part " + strconv.Itoa(part)
}
