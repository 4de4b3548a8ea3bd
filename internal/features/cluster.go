package features

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Input is a text with what is wanted of its summary.
type Input struct {
	Text *textproc.Text
	// Muted marks the sentences that say nothing about what matters: apparatus
	// and word-for-word repeats.
	Muted []bool
	Query []textproc.Token
	Seen  [][]textproc.Token // sentences that the reader knows
	Words float64            // about how long the summary will be
}

// Cluster is an input with its tf-idf vectors. It costs time and memory linear in the text.
type Cluster struct {
	Input
	IDF        []float64
	Vectors    *linalg.Sparse // a unit row for each sentence; empty when it is muted
	Centrality []float64      // each sentence's mean cosine to them all
	Relevance  []float64      // each sentence's cosine to the query

	tokens, units  float64 // of the sentences that are not muted
	meanCentrality float64
	meanRelevance  float64
	focusScale     float64
}

// NewCluster weighs words by background, or if that is nil by their rarity
// among the text's own sentences.
func NewCluster(in Input, background *Frequencies) *Cluster {
	text := in.Text
	c := &Cluster{Input: in}
	c.Vectors = tfidf.Counts(text.Vocabulary, len(text.Sentences), func(i int) []textproc.Token {
		if in.Muted[i] {
			return nil
		}
		return text.TokensOf(i)
	})
	if background != nil {
		c.IDF = background.idf(text.Vocabulary)
	} else {
		c.IDF = tfidf.IDF(c.Vectors)
	}
	tfidf.Normalize(c.Vectors, c.IDF)

	centroid := make([]float64, c.Vectors.Cols)
	sentences, lastUnit := 0.0, int32(-1)
	for i := range text.Sentences {
		if s := &text.Sentences[i]; !in.Muted[i] {
			c.Vectors.AddRow(centroid, 1, i)
			c.tokens += float64(s.EndToken - s.FirstToken)
			c.units += indicator(s.Unit != lastUnit)
			sentences, lastUnit = sentences+1, s.Unit
		}
	}
	// A section of a long text can be nothing but a required line of apparatus.
	sentences, c.tokens, c.units = max(1, sentences), max(1, c.tokens), max(1, c.units)
	floats.Scale(1/sentences, centroid)
	c.Centrality, c.Relevance = c.cosines(centroid), c.cosines(c.queryVector())
	c.meanCentrality = max(tiny, floats.Sum(c.Centrality)/sentences)
	c.meanRelevance = max(tiny, floats.Sum(c.Relevance)/sentences)
	// The learned weights know queries that much of a cluster answers. A narrower
	// one gets more help, and most when its sentences would not fill a few summaries.
	related := float64(floats.Count(func(cosine float64) bool { return cosine > 0 }, c.Relevance))
	narrowness, plenty := 1-related/sentences, related/(4*c.Words*sentences/c.tokens)
	c.focusScale = narrowness * narrowness * (0.25 + 0.75/(1+plenty*plenty)) / math.Sqrt(max(tiny, floats.Max(c.Relevance)))
	return c
}

// Focus is from 0, for a sentence that shares no word with the query, to 1 for
// the closest sentence to a very narrow query.
func (c *Cluster) Focus(sentence int32) float64 {
	return math.Sqrt(c.Relevance[sentence]) * c.focusScale
}

// tiny keeps a ratio finite when a text has no content word, or none of the query.
const tiny = 1e-12

// queryVector is nil when there is no query.
func (c *Cluster) queryVector() []float64 {
	if len(c.Query) == 0 {
		return nil
	}
	query := tfidf.Counts(c.Text.Vocabulary, 1, func(int) []textproc.Token { return c.Query })
	tfidf.Normalize(query, c.IDF)
	vector := make([]float64, query.Cols)
	query.AddRow(vector, 1, 0)
	return vector
}

func (c *Cluster) cosines(vector []float64) []float64 {
	products := make([]float64, c.Vectors.Rows)
	if vector != nil {
		for i := range products {
			products[i] = c.Vectors.RowDot(i, vector)
		}
	}
	return products
}

// promise is a rough and cheap guess at a sentence's worth, by which a huge
// input is narrowed before the learned weights judge it.
func (c *Cluster) promise(sentence int32) float64 {
	s := &c.Text.Sentences[sentence]
	length := math.Sqrt(max(1, float64(s.EndToken-s.FirstToken)/c.Words*2))
	relevance := math.Sqrt(c.Relevance[sentence] / c.meanRelevance)
	return (c.Centrality[sentence]/c.meanCentrality+relevance)/length + 3/(2+float64(s.Position))
}

// LexRank returns each row's continuous LexRank (Erkan and Radev, 2004), scaled
// to a mean of 1. A step of the walk is two sparse products, never a matrix of pairs.
func LexRank(vectors *linalg.Sparse) []float64 {
	const damping, steps, tolerance = 0.85, 50, 1e-5
	n := vectors.Rows
	sum, degree, rank := make([]float64, vectors.Cols), make([]float64, n), make([]float64, n)
	for i := range n {
		vectors.AddRow(sum, 1, i)
		rank[i] = 1
	}
	for i := range n {
		degree[i] = max(tiny, vectors.RowDot(i, sum))
	}
	for step, change := 0, math.Inf(1); step < steps && change > tolerance*float64(n); step++ {
		clear(sum)
		for i := range n {
			vectors.AddRow(sum, rank[i]/degree[i], i)
		}
		change = 0
		for i := range n {
			next := 1 - damping + damping*vectors.RowDot(i, sum)
			change += math.Abs(next - rank[i])
			rank[i] = next
		}
	}
	if n > 0 {
		floats.Scale(float64(n)/floats.Sum(rank), rank) // empty rows pass nothing on
	}
	return rank
}
