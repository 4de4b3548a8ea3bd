package topics

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

func sparseOf(dense mat.Matrix) *linalg.Sparse {
	rows, cols := dense.Dims()
	x := &linalg.Sparse{Rows: rows, Cols: cols, Start: []int32{0}}
	for i := range rows {
		for j := range cols {
			if value := dense.At(i, j); value != 0 {
				x.Index, x.Value = append(x.Index, int32(j)), append(x.Value, value)
			}
		}
		x.Start = append(x.Start, int32(len(x.Index)))
	}
	return x
}

// wordsPerTopic is the size of each planted topic's own vocabulary.
const wordsPerTopic = 30

// planted returns counts in which document d draws four words in five from
// topic d mod k and the rest from anywhere.
func planted(documents, k int, seed uint64) *mat.Dense {
	random := rand.New(rand.NewPCG(seed, 1))
	x := mat.NewDense(documents, k*wordsPerTopic, nil)
	for d := range documents {
		for range 30 + random.IntN(30) {
			word := d%k*wordsPerTopic + random.IntN(wordsPerTopic)
			if random.IntN(5) == 0 {
				word = random.IntN(k * wordsPerTopic)
			}
			x.Set(d, word, x.At(d, word)+1)
		}
	}
	return x
}

func mustFit(t *testing.T, method string, dense mat.Matrix, opts Options) *Model {
	t.Helper()
	x := sparseOf(dense)
	m, err := Fit(method, x, x, opts)
	if err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	return m
}

func checkClose(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}

func finite(a *mat.Dense) bool { return mat.Norm(a, 2) < math.Inf(1) && !math.IsNaN(mat.Sum(a)) }
