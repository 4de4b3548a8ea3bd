package themes

// A query and a row are compared by the cosine of their projections on the
// themes, as in latent semantic indexing (Deerwester et al., 1990). That finds
// rows which share no word with the query. Each projection is the product of a
// sparse row with one dense vector, so the rows' projections are never stored.

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
	"dppsum/internal/topics"
)

// These were chosen on the odd-numbered queries of the Cranfield collection.
const (
	// wordShare is the part of a score that comes from the words themselves. It
	// finds a word that the themes lack, and orders rows of the same theme.
	wordShare = 0.2
	// The query moves towards its feedbackRows best matches before it is asked
	// again (Rocchio, 1971). Together they weigh feedbackWeight times the query, if they match fully.
	feedbackRows   = 3
	feedbackWeight = 2
)

// A projection shorter than this is rounding error, and has no direction.
const shortestProjection = 1e-6

// Index searches the rows of a text.
type Index struct {
	pile            *pile
	axes            *mat.Dense     // a row for each of the pile's columns
	weighted        *linalg.Sparse // in the pile's columns; each row is scaled so that its projection has length 1
	terms           *linalg.Sparse // unit rows over all terms of the text
	termSpecificity []float64      // 0 for a term that is not searched
}

// Answer is a query with its matches, the best first. It has none if the query
// has no word that the rows or the themes know.
type Answer struct {
	Query   string
	Matches []Match
}

// Match is a row with its score, which is at most 1.
type Match struct {
	Excerpt
	Name  string
	Score float64
}

// NewIndex prepares to search a text, in the space of its own themes or of saved ones.
func NewIndex(text *textproc.Text, opts Options) (*Index, error) {
	opts.ForSearch, opts.SubspaceOnly = true, true
	p, model, err := learn(text, opts)
	if err != nil {
		return nil, err
	}
	x := &Index{pile: p, axes: model.Axes(p.specificity)}
	counts := tfidf.Counts(p.vocabulary, p.count(), p.tokensOf)
	x.termSpecificity = specificityOf(counts)
	for id, term := range text.Vocabulary.Terms {
		if p.column[id] < 0 && (term.Class.Has(textproc.Stop) || p.isStopped(term)) {
			x.termSpecificity[id] = 0
		}
	}
	x.terms = weigh(counts, x.termSpecificity)
	x.weighted = weigh(counts.MapColumns(p.column, len(p.stems)), p.specificity)
	parallel.Chunks(p.count(), rowsPerTask, func(from, to int) {
		projection := x.newProjection()
		for row := from; row < to; row++ {
			_, values := x.weighted.Row(row)
			floats.Scale(x.project(projection, x.weighted, row), values)
		}
	})
	return x, nil
}

// rowsPerTask is enough projections to pay for handing them to a core.
const rowsPerTask = 1024

func (x *Index) newProjection() []float64 { return make([]float64, x.axes.RawMatrix().Cols) }

// project sets projection to that of a row, at length 1, and returns the scale that this took.
func (x *Index) project(projection []float64, weighted *linalg.Sparse, row int) float64 {
	columns, values := weighted.Row(row)
	linalg.CombineRows(projection, x.axes, columns, values)
	length := math.Sqrt(linalg.Dot(projection, projection))
	if length < shortestProjection {
		clear(projection)
		return 0
	}
	floats.Scale(1/length, projection)
	return 1 / length
}

// Search yields the given number of best rows for each query, in order.
func (x *Index) Search(queries []string, matches int) iter.Seq[Answer] {
	counts, vocabulary := x.countQueries(queries)
	weighted := weigh(counts.MapColumns(x.pile.columnsOf(vocabulary), len(x.pile.stems)), x.pile.specificity)
	// The terms that only queries have come after the text's own. They match
	// nothing, but count in a query's length.
	known := len(x.termSpecificity)
	terms := weigh(counts, slices.Concat(x.termSpecificity, slices.Repeat([]float64{1}, counts.Cols-known)))
	return parallel.Stream(slices.Values(linalg.UpTo(len(queries))), func(i int) Answer {
		projection, words := x.newProjection(), make([]float64, terms.Cols)
		x.project(projection, weighted, i)
		terms.AddRow(words, 1, i)
		return Answer{queries[i], x.matches(projection, words[:known], matches)}
	})
}

// countQueries returns a row of term counts for each query, and the terms.
func (x *Index) countQueries(queries []string) (*linalg.Sparse, *textproc.Vocabulary) {
	docs := make([]*document.Document, len(queries))
	for i, query := range queries {
		docs[i] = document.FromText("", query)
	}
	asked := x.pile.text.Also(docs)
	tokens := make([][]textproc.Token, len(queries))
	for i, s := range asked.Sentences {
		tokens[s.Document] = append(tokens[s.Document], asked.TokensOf(i)...)
	}
	vocabulary := withoutInferredStopWords(asked)
	return tfidf.Counts(vocabulary, len(queries), func(i int) []textproc.Token { return tokens[i] }), vocabulary
}

func (x *Index) matches(projection, words []float64, count int) []Match {
	if floats.Norm(projection, 1) == 0 && floats.Norm(words, 1) == 0 {
		return nil
	}
	rowProjection := x.newProjection()
	for _, row := range x.best(projection, words, feedbackRows) {
		x.project(rowProjection, x.weighted, row.Index)
		linalg.Axpy(feedbackWeight*max(0, row.Weight)/feedbackRows, rowProjection, projection)
	}
	floats.Scale(1/max(shortestProjection, floats.Norm(projection, 2)), projection)
	var matches []Match
	for _, row := range x.best(projection, words, count) {
		matches = append(matches, Match{x.pile.excerpt(row.Index), x.pile.name(row.Index), row.Weight})
	}
	return matches
}

// best returns the rows that score highest for a query's projection and its unit vector of terms.
func (x *Index) best(projection, words []float64, count int) []topics.Entry {
	// Top takes only positive weights, and no score is below -1.
	const lift = 2
	spread := make([]float64, x.weighted.Cols)
	for column := range spread {
		spread[column] = linalg.Dot(x.axes.RawRowView(column), projection)
	}
	score := func(row int) float64 {
		return (1-wordShare)*x.weighted.RowDot(row, spread) + wordShare*x.terms.RowDot(row, words)
	}
	best := topics.Top(x.weighted.Rows, count, func(row int) float64 { return lift + score(row) })
	for i := range best {
		best[i].Weight -= lift
	}
	return best
}
