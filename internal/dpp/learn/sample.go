// Package learn estimates the kernel of a DPP from subsets drawn from it.
package learn

import (
	"slices"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// sample is observed subsets of n items, with repeats counted once.
type sample struct {
	n       int
	all     [][]int
	subsets [][]int   // the distinct ones
	shares  []float64 // how often each occurs, over len(all)
	// One more subset is taken to have been seen: the full set with weight
	// fullness, and the empty set with the rest. It keeps an item or a pair that
	// was never observed from becoming impossible, and leaves the mean size as it is.
	fullness float64
	// nonEmpty is set if empty sets went unrecorded. Each probability is then
	// that given a set that is not empty.
	nonEmpty bool
}

// newSample takes subsets whose items are in rising order.
func newSample(n int, all [][]int) *sample {
	s, items := &sample{n: n, all: all}, 0
	for _, subset := range slices.SortedFunc(slices.Values(all), slices.Compare) {
		last := len(s.subsets) - 1
		if last < 0 || !slices.Equal(subset, s.subsets[last]) {
			s.subsets = append(s.subsets, subset)
			s.shares = append(s.shares, 0)
		}
		s.shares[len(s.shares)-1] += 1 / float64(len(all))
		items += len(subset)
	}
	s.fullness = (float64(items) + 0.5) / (float64(n*len(all)) + 1)
	return s
}

// part returns a sample of some of the subsets, recorded in the same way.
func (s *sample) part(all [][]int) *sample {
	part := newSample(s.n, all)
	part.nonEmpty = s.nonEmpty
	return part
}

// heldOutEvery is how many subsets there are for each one that is set aside.
const heldOutEvery = 5

// split sets aside some of s, unless that would be less than two subsets.
func (s *sample) split() (rest, aside *sample) {
	count := len(s.all) / heldOutEvery
	if count < 2 {
		return s, nil
	}
	return s.part(s.all[count:]), s.part(s.all[:count])
}

// pseudoShare is the weight of the pseudo-observation in a mean.
func (s *sample) pseudoShare() float64 { return 1 / float64(len(s.all)+1) }

// rates returns each item's smoothed frequency.
func (s *sample) rates() []float64 {
	rates, total := make([]float64, s.n), float64(len(s.all))
	for k, subset := range s.subsets {
		for _, i := range subset {
			rates[i] += s.shares[k]
		}
	}
	for i, rate := range rates {
		rates[i] = (rate*total + s.fullness) / (total + 1)
	}
	return rates
}

// The subsets are summed in a fixed number of parts, so that the cores do not change the result.
const parts = 4

// minors returns log det L_Y for each distinct subset, which is −∞ if the minor
// is singular. If asked, it also returns the derivative of their mean by L: the
// mean of the minors' inverses, each put back in its rows and columns.
func (s *sample) minors(l linalg.Matrix, differentiate bool) ([]float64, linalg.Matrix) {
	logDets := make([]float64, len(s.subsets))
	var inverses [parts]linalg.Matrix
	parallel.For(parts, func(p int) {
		if differentiate {
			inverses[p] = linalg.NewMatrix(s.n, s.n)
		}
		var buffer []float64
		for k := p; k < len(s.subsets); k += parts {
			subset, size := s.subsets[k], len(s.subsets[k])
			buffer = slices.Grow(buffer[:0], size*size)[:size*size]
			minor := linalg.View(size, size, buffer)
			for a, i := range subset {
				from, to := l.Row(i), minor.Row(a)
				for b, j := range subset {
					to[b] = from[j]
				}
			}
			logDets[k] = eliminate(minor, differentiate)
			if differentiate {
				for a, i := range subset {
					from, to := minor.Row(a), inverses[p].Row(i)
					for b, j := range subset {
						to[j] += s.shares[k] * from[b]
					}
				}
			}
		}
	})
	for p := 1; p < parts; p++ {
		linalg.Axpy(1, inverses[p].Data, inverses[0].Data)
	}
	return logDets, inverses[0]
}
