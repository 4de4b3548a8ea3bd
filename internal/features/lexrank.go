package features

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Vectors returns a unit tf-idf row for each sentence. A muted sentence's is empty.
func (c *Cluster) Vectors() *linalg.Sparse {
	vectors := tfidf.Counts(c.Text.Vocabulary, len(c.Muted), func(i int) []textproc.Token {
		if c.Muted[i] {
			return nil
		}
		return c.Text.TokensOf(i)
	})
	tfidf.Normalize(vectors, c.IDF)
	return vectors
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
