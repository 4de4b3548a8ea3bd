// Package themes finds what a pile of documents is about: it factorizes their
// words and labels each topic with words, documents and a sentence.
package themes

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
	"dppsum/internal/topics"
)

// Defaults.
const (
	DefaultMethod = "nmf"
	DefaultWords  = 10
	// mostThemes is how many themes are sought when Options.K is 0, input permitting.
	mostThemes      = 10
	listedDocuments = 5
)

// Options steer Find and OfMatrix.
type Options struct {
	topics.Options // a K of 0 is chosen from the size of the input
	Method         string
	Words          int // to list for each theme
	By             Unit
}

// Result is a labelled factorization.
type Result struct {
	Model  *topics.Model
	Themes []Theme
	Unit   Unit
	Text   *textproc.Text // nil for a matrix
	// Names and Vocabulary name the rows of the two factors. Either may be nil for a matrix.
	Names, Vocabulary []string
}

// Theme is one topic of the model.
type Theme struct {
	Share            float64
	Size             int // how many rows have it as their main topic
	Words, Documents []Label
	Sentence         Sentence // zero for a matrix
}

// Label is a word or a document, with its row in a factor and its weight.
type Label struct {
	topics.Entry
	Name string
}

// Sentence is the source's own words, and where they are.
type Sentence struct {
	Text, Source string
	document.Location
}

// Find returns the themes of a text, the largest first.
func Find(text *textproc.Text, opts Options) (*Result, error) {
	if len(text.Sentences) == 0 {
		return nil, errors.New("no text: the input holds no letter or digit")
	}
	p := newPile(text, opts)
	if p.counts.Cols == 0 {
		return nil, fmt.Errorf("%w: the input holds only stop words and numbers", topics.ErrNoTopics)
	}
	r := &Result{Unit: p.unit, Text: text, Names: p.names(), Vocabulary: p.words}
	if err := r.fit(p.counts, p.weigh(p.counts), opts); err != nil {
		return nil, err
	}
	p.respell(r)
	for theme, sentence := range p.representatives(r.Model) {
		if sentence >= 0 {
			s := text.Sentences[sentence]
			source := text.Documents[s.Document]
			r.Themes[theme].Sentence = Sentence{text.String(sentence), source.Name, source.Locate(int(s.Start), int(s.End))}
		}
	}
	return r, nil
}

// OfMatrix returns the themes of a matrix with a row per document, used as it
// is. Without a vocabulary the columns go by their indexes, as the rows do.
func OfMatrix(x *linalg.Sparse, vocabulary []string, opts Options) (*Result, error) {
	if vocabulary != nil && len(vocabulary) != x.Cols {
		return nil, fmt.Errorf("the matrix has %d columns, but the vocabulary has %d words", x.Cols, len(vocabulary))
	}
	r := &Result{Unit: Row, Vocabulary: vocabulary}
	return r, r.fit(x, x, opts)
}

// ParseVocabulary reads the names of a matrix's columns, one a line.
func ParseVocabulary(text string) (words []string, err error) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if word := strings.TrimSpace(line); word != "" {
			words = append(words, word)
		}
	}
	if words == nil {
		return nil, errors.New("holds no words")
	}
	return words, nil
}

func (r *Result) fit(counts, weighted *linalg.Sparse, opts Options) (err error) {
	switch {
	case opts.K > 0:
	case opts.Method == "nuclear" && opts.Lambda > 0:
		opts.K = max(1, topics.MostTopics(counts)) // λ finds the rank
	default:
		opts.K = max(1, min(mostThemes, int(math.Ceil(math.Sqrt(float64(counts.Rows)/2)))))
	}
	if r.Model, err = topics.Fit(opts.Method, counts, weighted, opts.Options); err != nil {
		return err
	}
	r.Themes = make([]Theme, len(r.Model.Shares))
	parallel.For(len(r.Themes), func(t int) {
		r.Themes[t] = Theme{
			Share:     r.Model.Shares[t],
			Words:     label(r.Model.TopWords(t, opts.Words), r.Vocabulary),
			Documents: label(r.Model.TopDocuments(t, listedDocuments), r.Names),
		}
	})
	for _, main := range r.Model.Main {
		if main >= 0 {
			r.Themes[main].Size++
		}
	}
	return nil
}

func label(entries []topics.Entry, names []string) []Label {
	labels := make([]Label, len(entries))
	for i, entry := range entries {
		labels[i] = Label{entry, strconv.Itoa(entry.Index)}
		if names != nil {
			labels[i].Name = names[entry.Index]
		}
	}
	return labels
}

// pile is a text as a matrix of rows by words.
type pile struct {
	text       *textproc.Text
	vocabulary *textproc.Vocabulary
	unit       Unit
	first      []int // row i is sentences first[i] to first[i+1]
	counts     *linalg.Sparse
	column     []int32 // of each term, or -1
	words      []string
	idf        []float64
}

func newPile(text *textproc.Text, opts Options) *pile {
	p := &pile{text: text, vocabulary: text.Vocabulary}
	p.unit, p.first = divide(text, opts)
	all := tfidf.Counts(p.vocabulary, len(p.first)-1, p.tokensOf)
	// Without a stop list the commonest words pass for stop words. Where that
	// takes nearly all of the text, as in logs and tags, they are its subjects.
	if !slices.Contains(textproc.Languages(), text.Language) && floats.Sum(all.Value) < 0.4*float64(len(text.Tokens)) {
		p.vocabulary = &textproc.Vocabulary{Terms: slices.Clone(text.Vocabulary.Terms)}
		for id := range p.vocabulary.Terms {
			p.vocabulary.Terms[id].Class &^= textproc.Stop
		}
		all = tfidf.Counts(p.vocabulary, all.Rows, p.tokensOf)
	}
	holders := make([]int, all.Cols)
	for _, term := range all.Index {
		holders[term]++
	}
	// A word of one row links nothing, but in a small pile it may be all that names a theme.
	const smallPile = 50
	if p.chooseWords(holders, 2); all.Rows < smallPile || len(p.words) < smallPile {
		p.chooseWords(holders, 1)
	}
	p.counts = all.MapColumns(p.column, len(p.words))
	p.idf = tfidf.IDF(p.counts)
	return p
}
