package tfidf

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/textproc"
)

func TestVectorsAgreeWithScikitLearn(t *testing.T) {
	vocabulary := &textproc.Vocabulary{Terms: []textproc.Term{{}, {}, {}, {Class: textproc.Stop}}}
	rows := [][]textproc.Token{{0, 3, 1, 0 | textproc.Capitalized}, {1, 2}, {3}, {1}}
	vectors := Counts(vocabulary, len(rows), func(i int) []textproc.Token { return rows[i] })
	Normalize(vectors, IDF(vectors))
	// TfidfTransformer().fit_transform([[2, 1, 0], [0, 1, 1], [0, 0, 0], [0, 1, 0]])
	for i, want := range [][]float64{{0.9526607, 0.3040355, 0, 0}, {0, 0.538029, 0.8429263, 0}, {0, 0, 0, 0}, {0, 1, 0, 0}} {
		got := make([]float64, 4)
		if vectors.AddRow(got, 1, i); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("row %d is %v, want %v", i, got, want)
		}
	}
}
