package themes

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"dppsum/internal/budget"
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

const (
	// With fewer documents than this for each theme, they are cut into passages.
	leastDocumentsPerTheme = 2
	// A passage's length in words is chosen to give each theme passagesPerTheme, within the bounds.
	passagesPerTheme                = 10
	shortestPassage, longestPassage = 20, 300
	// A passage ends within a paragraph once it is this many times too long.
	mostOvershoot = 3
	// excerptChars holds any survey answer, and fits a spreadsheet's cell many times over.
	excerptChars = 1000
)

// rows is a text divided into documents or passages.
type rows struct {
	text  *textproc.Text
	unit  Unit
	first []int32 // row i is sentences first[i] to first[i+1]
}

func divide(text *textproc.Text, opts Options) rows {
	k := cmp.Or(opts.K, mostThemes)
	splits := opts.By == Passage
	if opts.By != Passage && opts.By != Document && opts.Saved == nil {
		// A record stays whole, so that each row of a table gets one theme.
		records := text.Units > 1 && isRecord(text, &text.Sentences[0])
		splits = !records && text.Units < leastDocumentsPerTheme*k
	}
	target := int32(min(longestPassage, max(shortestPassage, len(text.Tokens)/(passagesPerTheme*k))))
	first := make([]int32, 1, text.Units+1)
	for i := 1; i < len(text.Sentences); i++ {
		s, before := &text.Sentences[i], &text.Sentences[i-1]
		words := s.FirstToken - text.Sentences[first[len(first)-1]].FirstToken
		goodPlace := s.Role == textproc.Heading && words >= target/2 || s.Traits.Has(textproc.OpensParagraph) && words >= target
		breaks := goodPlace && before.Role != textproc.Heading || words >= mostOvershoot*target
		if s.Unit != before.Unit || splits && breaks {
			first = append(first, int32(i))
		}
	}
	unit := Document
	if len(first) > text.Units {
		unit = Passage
	}
	return rows{text, unit, append(first, int32(len(text.Sentences)))}
}

func isRecord(text *textproc.Text, s *textproc.Sentence) bool {
	return text.Documents[s.Document].Blocks[s.Block].Kind == document.Record
}

func (r rows) count() int { return len(r.first) - 1 }

// span returns the range of a row's sentences.
func (r rows) span(row int) (from, to int) { return int(r.first[row]), int(r.first[row+1]) }

// opening returns a row's first sentence.
func (r rows) opening(row int) *textproc.Sentence { return &r.text.Sentences[r.first[row]] }

// tokensOf returns a row's words without its bylines, code and the like, unless it has no others.
func (r rows) tokensOf(row int) []textproc.Token {
	from, to := r.span(row)
	sentences := r.text.Sentences[from:to]
	all := r.text.Tokens[sentences[0].FirstToken:sentences[len(sentences)-1].EndToken]
	isApparatus := func(s textproc.Sentence) bool { return s.Role == textproc.Apparatus }
	if !slices.ContainsFunc(sentences, isApparatus) {
		return all
	}
	kept := make([]textproc.Token, 0, len(all))
	for _, s := range sentences {
		if !isApparatus(s) {
			kept = append(kept, r.text.Tokens[s.FirstToken:s.EndToken]...)
		}
	}
	if len(kept) == 0 && r.unit == Document {
		return all
	}
	return kept
}

// locate returns a row's file, its place there, and which of the file's rows it is, from 1.
func (r rows) locate(row int) (source *document.Document, at document.Location, part int) {
	s := r.opening(row)
	source = r.text.Documents[s.Document]
	before := 0
	if s.Document > 0 {
		before = sort.Search(row, func(other int) bool { return r.opening(other).Document == s.Document })
	}
	return source, source.Locate(int(s.Start), int(s.End)), row - before + 1
}

// name calls a row by its file, if there are several, and by its place there,
// if the file has several rows.
func (r rows) name(row int) string {
	source, at, part := r.locate(row)
	place := strings.TrimPrefix(source.Sheet(int(r.opening(row).Block))+" "+placeName(at, part), " ")
	lastOfFile := row+1 == r.count() || r.opening(row+1).Document != r.opening(row).Document
	switch {
	case part == 1 && lastOfFile && !isRecord(r.text, r.opening(row)):
		return source.Name
	case len(r.text.Documents) > 1:
		return source.Name + " " + place
	}
	return place
}

func placeName(at document.Location, part int) string {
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

// Excerpt is where a row is, and how it starts.
type Excerpt struct {
	Source string
	Sheet  string // in a workbook of several, since rows restart in each
	// Row counts from 1. It is a record's row in its table, or else its line;
	// for other text, which of its file's documents or passages it is.
	Row        int
	Line, Page int    // 0 where the format has none
	Text       string // on one line, and cut at excerptChars
}

// SourceAndSheet names the row's table in one cell: "answers.xlsx > March".
func (e Excerpt) SourceAndSheet() string {
	if e.Sheet == "" {
		return e.Source
	}
	return e.Source + " > " + e.Sheet
}

func (r rows) excerpt(row int) Excerpt {
	source, at, part := r.locate(row)
	e := Excerpt{Source: source.Name, Sheet: source.Sheet(int(r.opening(row).Block)), Row: part, Line: at.Line, Page: at.Page}
	from, to := r.span(row)
	start, end := r.text.Sentences[from].Start, r.text.Sentences[to-1].End
	if isRecord(r.text, r.opening(row)) {
		e.Row = cmp.Or(at.Row, at.Line, part)
		if r.unit == Document { // with the list marker or smiley that sentences leave out
			start = source.Blocks[r.text.Sentences[from].Block].Start
			end = source.Blocks[r.text.Sentences[to-1].Block].End
		}
	}
	e.Text = shorten(source.Text[start:end], excerptChars)
	return e
}

// shorten folds white space, and cuts a text of over the given characters at a word.
func shorten(text string, chars int) string {
	var folded strings.Builder
	folded.Grow(min(len(text), chars))
	for word := range strings.FieldsSeq(text) {
		if folded.Len() > chars*utf8.UTFMax {
			break
		}
		if folded.Len() > 0 {
			folded.WriteByte(' ')
		}
		folded.WriteString(word[:min(len(word), (chars+1)*utf8.UTFMax)])
	}
	if folded.Len() <= chars {
		return folded.String()
	}
	return textproc.Cut(folded.String(), budget.Limit{Unit: budget.Chars, Capacity: chars})
}
