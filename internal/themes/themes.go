// Package themes finds what a pile of documents is about: it factorizes their
// words and labels each topic with words, documents and a sentence. Themes can
// be saved, applied to other documents, counted by group and searched.
package themes

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/topics"
)

// Defaults.
const (
	DefaultMethod = "nmf"
	// SearchMethod gives the best space to search in, and is the fastest with many themes.
	SearchMethod = "lsi"
	DefaultWords = 10
)

const (
	// When Options.K is 0, at most mostThemes are sought: a list that can be read.
	mostThemes = 10
	// A search needs finer themes: one for every rowsPerSearchTheme, up to mostSearchThemes.
	rowsPerSearchTheme, mostSearchThemes = 4, 200
	// Themes are fitted to a sample of leastSample rows, or samplePerTheme for
	// each theme if that is more. Further rows would hardly change them.
	leastSample, samplePerTheme = 100_000, 500
	listedDocuments             = 5
)

// Options steer Find, OfMatrix and NewIndex.
type Options struct {
	topics.Options // a K of 0 is chosen from the size of the input
	Method         string
	Words          int // to list for each theme
	By             Unit
	StopWords      string // a text whose words, in all their forms, are left out
	ForSearch      bool   // makes the default K larger
	// Saved, if set, are the themes, and nothing is fitted. Text must be analysed in its Language.
	Saved *Saved
}

// Result is a labelled factorization.
type Result struct {
	Model  *topics.Model
	Themes []Theme
	Unit   Unit
	Text   *textproc.Text // nil for a matrix
	// Vocabulary names the rows of the words' factor. It may be nil for a matrix.
	Vocabulary []string
	// FittedRows is how many rows the themes were fitted to: a sample of a large
	// text, or the rows behind saved themes.
	FittedRows int
	Applied    bool       // the themes were saved ones
	Groups     *Breakdown // set by GroupBy

	pile *pile // nil for a matrix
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

// Find returns the themes of a text: the largest first, or in their saved order.
func Find(text *textproc.Text, opts Options) (*Result, error) {
	p, model, err := learn(text, opts)
	if err != nil {
		return nil, err
	}
	if p.fittedRows < p.count() || opts.Saved != nil {
		model, err = model.Apply(p.count(), p.batch)
		if err != nil {
			return nil, err
		}
	}
	r := &Result{Model: model, Unit: p.unit, Text: text, Vocabulary: p.forms, FittedRows: p.fittedRows, pile: p}
	members := r.label(opts)
	if opts.Saved == nil {
		p.respell(r, members)
	}
	for theme, sentence := range p.representatives(model, members) {
		if sentence >= 0 {
			s := text.Sentences[sentence]
			source := text.Documents[s.Document]
			r.Themes[theme].Sentence = Sentence{text.String(sentence), source.Name, source.Locate(int(s.Start), int(s.End))}
		}
	}
	return r, nil
}

// learn divides a text into rows and returns its topics, fitted or saved.
func learn(text *textproc.Text, opts Options) (*pile, *topics.Model, error) {
	if len(text.Sentences) == 0 {
		return nil, nil, errors.New("no text: the input holds no letter or digit")
	}
	p := &pile{rows: divide(text, opts)}
	if opts.Saved != nil {
		return p, opts.Saved.model, p.useWordsOf(opts.Saved)
	}
	opts.K = opts.themesFor(p.count())
	sample := sampleRows(p.count(), max(leastSample, samplePerTheme*opts.K), opts.Seed)
	counts := p.chooseWords(sample, opts)
	if counts.Cols == 0 {
		return nil, nil, fmt.Errorf("%w: the input holds only stop words and numbers", topics.ErrNoTopics)
	}
	model, err := opts.fit(counts, weigh(counts, p.specificity))
	return p, model, err
}

// sampleRows returns all rows, or one at random from each of size equal stretches.
func sampleRows(rows, size int, seed uint64) []int {
	sample := make([]int, min(rows, size))
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range sample {
		from, to := i*rows/len(sample), (i+1)*rows/len(sample)
		sample[i] = from + random.IntN(to-from)
	}
	return sample
}

// themesFor returns K, or its default for so many rows, or 0 if λ is to find the rank.
func (o Options) themesFor(rows int) int {
	if o.K > 0 || o.Method == "nuclear" && o.Lambda > 0 {
		return o.K
	}
	k := max(1, min(mostThemes, int(math.Ceil(math.Sqrt(float64(rows)/2)))))
	if o.ForSearch {
		return max(k, min(mostSearchThemes, rows/rowsPerSearchTheme))
	}
	return k
}

func (o Options) fit(counts, weighted *linalg.Sparse) (*topics.Model, error) {
	o.K = o.themesFor(counts.Rows)
	if o.K == 0 {
		o.K = max(1, topics.MostTopics(counts))
	}
	return topics.Fit(o.Method, counts, weighted, o.Options)
}

// label fills r.Themes, and returns the heaviest rows of each.
func (r *Result) label(opts Options) (members [][]topics.Entry) {
	r.Applied = opts.Saved != nil
	r.Themes = make([]Theme, len(r.Model.Shares))
	members = make([][]topics.Entry, len(r.Themes))
	parallel.For(len(r.Themes), func(t int) {
		members[t] = r.Model.TopDocuments(t, searchedSentences)
		r.Themes[t] = Theme{
			Share:     r.Model.Shares[t],
			Words:     labels(r.Model.TopWords(t, opts.Words), r.word),
			Documents: labels(members[t][:min(len(members[t]), listedDocuments)], r.Name),
		}
		if r.Applied {
			opts.Saved.file.Themes[t].respell(r.Themes[t].Words)
		}
	})
	for _, main := range r.Model.Main {
		if main >= 0 {
			r.Themes[main].Size++
		}
	}
	return members
}

func labels(entries []topics.Entry, name func(index int) string) []Label {
	list := make([]Label, len(entries))
	for i, entry := range entries {
		list[i] = Label{entry, name(entry.Index)}
	}
	return list
}

func (r *Result) word(column int) string {
	if r.Vocabulary == nil {
		return strconv.Itoa(column)
	}
	return r.Vocabulary[column]
}

// Rows is the number of documents, passages or rows of a matrix.
func (r *Result) Rows() int { return len(r.Model.Main) }

// WithoutTheme counts the rows that have no main theme.
func (r *Result) WithoutTheme() int {
	count := r.Rows()
	for _, theme := range r.Themes {
		count -= theme.Size
	}
	return count
}

// Name calls a row by its file and its place there. A matrix's rows go by their indexes.
func (r *Result) Name(row int) string {
	if r.pile == nil {
		return strconv.Itoa(row)
	}
	return r.pile.name(row)
}

// Excerpt returns a row's place and text. A matrix's row has only its number, from 1.
func (r *Result) Excerpt(row int) Excerpt {
	if r.pile == nil {
		return Excerpt{Row: row + 1}
	}
	return r.pile.excerpt(row)
}
