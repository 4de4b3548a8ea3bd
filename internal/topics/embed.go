package topics

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// Projection names the random projection, which Embed takes beside the Methods.
const Projection = "projection"

// Embed returns a vector of at most dims numbers for each row: its row of W
// after a short fit, or its random projection. The vectors are not normalized.
// That of an empty row is zero, as may be that of a row that no topic explains.
func Embed(method string, counts, weighted *linalg.Sparse, dims int, seed uint64) (*mat.Dense, error) {
	if weighted.Rows == 0 {
		return nil, errors.New("no rows to embed")
	}
	dims = max(1, min(dims, MostTopics(weighted)))
	if method == Projection {
		return project(weighted, dims, seed), nil
	}
	model, err := Fit(method, counts, weighted, Options{K: dims, Seed: seed, SubspaceOnly: true, rough: true})
	if errors.Is(err, ErrNoTopics) {
		return project(weighted, dims, seed), nil
	}
	if err != nil {
		return nil, err
	}
	for row := range weighted.Rows {
		if isEmpty(weighted, row) {
			clear(model.Documents.RawRowView(row))
		}
	}
	return model.Documents, nil
}

// project multiplies x by a Gaussian matrix, which keeps products on average.
func project(x *linalg.Sparse, dims int, seed uint64) *mat.Dense {
	if x.Cols == 0 {
		return mat.NewDense(x.Rows, dims, nil)
	}
	random, scale := rand.New(rand.NewPCG(seed, 0)), 1/math.Sqrt(float64(dims))
	directions := make([]float64, x.Cols*dims)
	for i := range directions {
		directions[i] = scale * random.NormFloat64()
	}
	return times(x, mat.NewDense(x.Cols, dims, directions))
}
