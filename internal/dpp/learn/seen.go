package learn

// Item numbers often have gaps, as product codes do. The data say nothing of an
// item that no subset holds, so it is left out of the cubic work and stands alone.

import "slices"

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
	renumbered.fullness, renumbered.nonEmpty = s.fullness, s.nonEmpty
	return renumbered
}

// withUnseen turns a kernel on seen into one on all of s's items. The others enter at their own rates.
func (s *sample) withUnseen(l kernel, seen []int) kernel {
	odds, draws := s.rates(), s.drawsPerSubset(l.logNormalizer())
	for i, rate := range odds {
		odds[i] = rate / (draws - rate)
	}
	return l.widened(seen, odds)
}
