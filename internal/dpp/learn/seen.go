package learn

// Item numbers often have gaps, as product codes do. The data say nothing of an
// item that no subset holds, so it is left out of the cubic work and stands alone.

import (
	"slices"

	"dppsum/internal/linalg"
)

// seenItems returns the items that some subset holds, in rising order.
func (s *sample) seenItems() []int {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.subsets...))))
}

// renumbered returns s with each item replaced by its place in seen, and the same smoothing.
func (s *sample) renumbered(seen []int) *sample {
	all := make([][]int, len(s.all))
	for t, subset := range s.all {
		all[t] = make([]int, len(subset))
		for k, item := range subset {
			all[t][k], _ = slices.BinarySearch(seen, item)
		}
	}
	renumbered := newSample(len(seen), all)
	renumbered.fullness = s.fullness
	return renumbered
}

// withUnseen turns a kernel on seen into one on all of s's items. The others enter at their own rates.
func (s *sample) withUnseen(l linalg.Matrix, seen []int) linalg.Matrix {
	whole := linalg.NewMatrix(s.n, s.n)
	for i, rate := range s.rates() {
		whole.Row(i)[i] = rate / (1 - rate)
	}
	for a, i := range seen {
		for b, j := range seen {
			whole.Row(i)[j] = l.At(a, b)
		}
	}
	return whole
}
