package dpp

import (
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// weights draws indexes in proportion to fixed weights.
type weights struct {
	of, cumulative []float64
}

func newWeights(of []float64) weights {
	return weights{of, floats.CumSum(make([]float64, len(of)), of)}
}

func (w weights) total() float64 {
	if len(w.of) == 0 {
		return 0
	}
	return w.cumulative[len(w.of)-1]
}

// at returns the index whose stretch holds x, which is in (0, total].
func (w weights) at(x float64) int { return sort.SearchFloat64s(w.cumulative, x) }

func (w weights) draw(rng *rand.Rand) int { return w.at((1 - rng.Float64()) * w.total()) }
