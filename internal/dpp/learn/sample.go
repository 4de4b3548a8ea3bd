// Package learn estimates the kernel of a DPP from subsets drawn from it.
package learn

import (
	"math"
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
}

// newSample takes subsets whose items are in rising order.
func newSample(n int, all [][]int) *sample {
	s, items := &sample{n: n, all: all}, 0
	for _, subset := range slices.SortedFunc(slices.Values(all), slices.Compare) {
		if last := len(s.subsets) - 1; last < 0 || !slices.Equal(subset, s.subsets[last]) {
			s.subsets, s.shares = append(s.subsets, subset), append(s.shares, 0)
		}
		s.shares[len(s.shares)-1] += 1 / float64(len(all))
		items += len(subset)
	}
	s.fullness = (float64(items) + 0.5) / (float64(n*len(all)) + 1)
	return s
}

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

// meanLogDet returns the mean of log det L_Y, which is −∞ if a minor is
// singular. If asked, it also returns the derivative by L: the mean of the
// minors' inverses, each put back in its rows and columns.
func (s *sample) meanLogDet(l linalg.Matrix, differentiate bool) (float64, linalg.Matrix) {
	var sums [parts]float64
	var inverses [parts]linalg.Matrix
	parallel.For(parts, func(p int) {
		if differentiate {
			inverses[p] = linalg.NewMatrix(s.n, s.n)
		}
		var buffer []float64
		for k := p; k < len(s.subsets); k += parts {
			subset, size := s.subsets[k], len(s.subsets[k])
			buffer = slices.Grow(buffer[:0], size*size)[:size*size]
			minor := linalg.Matrix{Rows: size, Cols: size, Stride: size, Data: buffer}
			for a, i := range subset {
				from, to := l.Row(i), minor.Row(a)
				for b, j := range subset {
					to[b] = from[j]
				}
			}
			sums[p] += s.shares[k] * eliminate(minor, differentiate)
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
		sums[0] += sums[p]
		linalg.Axpy(1, inverses[p].Data, inverses[0].Data)
	}
	return sums[0], inverses[0]
}

// plusIdentity returns m + I.
func plusIdentity(m linalg.Matrix) linalg.Matrix {
	sum := m.Clone()
	sum.AddDiagonal(1)
	return sum
}

// logLikelihood is the mean log-probability of the subsets under the likelihood kernel l.
func (s *sample) logLikelihood(l linalg.Matrix) float64 {
	normalizer := eliminate(plusIdentity(l), false)
	if math.IsInf(normalizer, 0) {
		return math.Inf(-1)
	}
	logDet, _ := s.meanLogDet(l, false)
	return logDet - normalizer
}

// independentLogLikelihood is the same for items that enter at their own rates.
func (s *sample) independentLogLikelihood(rates []float64) float64 {
	sum := 0.0
	for _, rate := range rates {
		sum += math.Log1p(-rate)
	}
	for k, subset := range s.subsets {
		for _, i := range subset {
			sum += s.shares[k] * math.Log(rates[i]/(1-rates[i]))
		}
	}
	return sum
}
