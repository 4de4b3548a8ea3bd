package topics

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

func TestEmbedTakesAnyShape(t *testing.T) {
	shapes := map[string]*linalg.Sparse{
		"one row":    sparseOf(mat.NewDense(1, 3, []float64{1, 0, 2})),
		"one column": sparseOf(mat.NewDense(3, 1, []float64{1, 0, 2})),
		"no columns": {Rows: 2, Start: []int32{0, 0, 0}},
		"zeros":      sparseOf(mat.NewDense(2, 2, nil)),
		"empty rows": sparseOf(mat.NewDense(4, 3, []float64{0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 1, 0})),
		"equal rows": sparseOf(mat.NewDense(3, 2, []float64{0.1, 0.3, 0.1, 0.3, 0.1, 0.3})),
		"identity":   sparseOf(mat.NewDiagDense(9, []float64{1, 1, 1, 1, 1, 1, 1, 1, 1})),
	}
	for _, method := range append(Methods(), Projection) {
		for name, x := range shapes {
			for _, dims := range []int{1, 2, 16} {
				vectors, err := Embed(method, x, x, dims, 1)
				if err != nil || height(vectors) != x.Rows || width(vectors) > dims || !finite(vectors) {
					t.Fatalf("%s of %s in %d: %v, %v", method, name, dims, vectors, err)
				}
				for row := range x.Rows {
					if isEmpty(x, row) && floats.Norm(vectors.RawRowView(row), 1) != 0 {
						t.Errorf("%s of %s in %d: row %d is %v", method, name, dims, row, vectors.RawRowView(row))
					}
				}
			}
		}
	}
}

func TestEmbedBringsATopicsRowsTogether(t *testing.T) {
	const k = 4
	x := sparseOf(planted(80, k, 1))
	for _, method := range append(Methods(), Projection) {
		dims := k
		if method == Projection {
			dims = 200
		}
		vectors, err := Embed(method, x, x, dims, 1)
		if err != nil {
			t.Fatal(err)
		}
		for row := range x.Rows {
			normalize(vectors.RawRowView(row))
		}
		cosines, within, across := product(vectors, vectors.T()), 0.0, 0.0
		for row := range x.Rows - k {
			within += cosines.At(row, row+k) / float64(x.Rows-k)
			across += cosines.At(row, row+1) / float64(x.Rows-k)
		}
		if within < across+0.3 {
			t.Errorf("%s: mean cosine %.2f within a topic, %.2f across", method, within, across)
		}
	}
}

// sentenceCounts returns rows of a dozen words each, which follow Zipf's law.
func sentenceCounts(rows int) *linalg.Sparse {
	const words = 20_000
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 20, words-1)
	counts, columns := mat.NewDense(rows, 12*rows, nil), map[uint64]int{}
	for cell := range 12 * rows {
		word := zipf.Uint64()
		if _, known := columns[word]; !known {
			columns[word] = len(columns)
		}
		counts.Set(cell/12, columns[word], counts.At(cell/12, columns[word])+1)
	}
	return sparseOf(counts.Slice(0, rows, 0, len(columns)))
}

func BenchmarkEmbed(b *testing.B) {
	x := sentenceCounts(400)
	for _, method := range append(Methods(), Projection) {
		b.Run(method, func(b *testing.B) {
			for b.Loop() {
				if _, err := Embed(method, x, x, 64, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
