package dpp

import (
	"fmt"
	"math"
	"math/rand/v2"

	"dppsum/internal/linalg"
)

// fixedSize is a spectrum's coin flips given that a fixed number come up heads
// (Kulesza and Taskar, 2011). The elementary symmetric polynomials e_l of the
// odds are kept as logarithms, so that they can neither overflow nor vanish.
type fixedSize struct {
	certain, free int // eigenvectors that are always kept, and how many more are
	// take[j][l-1] is the chance to keep the j-th uncertain eigenvector when l are wanted from 0..j.
	take [][]float64
	// logTotal is log e_free.
	logTotal float64
}

// sizeError is a size that no set has.
type sizeError struct{ size, least, rank int }

func (e sizeError) Error() string {
	if e.size < e.least {
		return fmt.Sprintf("k = %d is too small: every set of this process has at least %d items", e.size, e.least)
	}
	return fmt.Sprintf("k = %d is above the kernel's rank, %d: every set of that size has probability zero", e.size, e.rank)
}

func (s *spectrum) withSize(size int) (*fixedSize, error) {
	if size < s.certain || size > len(s.values) {
		return nil, sizeError{size, s.certain, len(s.values)}
	}
	f := &fixedSize{certain: s.certain, free: size - s.certain}
	logE := make([]float64, f.free+1)
	for j, odds := range s.odds[s.certain:] {
		logOdds, take := math.Log(odds), make([]float64, min(j+1, f.free))
		for l := len(take); l > 0; l-- {
			with, without := logE[l-1]+logOdds, logE[l]
			if l == j+1 {
				logE[l], take[l-1] = with, 1
				continue
			}
			logE[l] = max(with, without) + math.Log1p(math.Exp(-math.Abs(with-without)))
			take[l-1] = math.Exp(with - logE[l])
		}
		f.take = append(f.take, take)
	}
	f.logTotal = logE[f.free]
	return f, nil
}

// draw returns the indexes of the eigenvectors that are kept.
func (f *fixedSize) draw(rng *rand.Rand) []int {
	kept := linalg.UpTo(f.certain)
	for j, left := len(f.take)-1, f.free; left > 0; j-- {
		if rng.Float64() < f.take[j][left-1] {
			kept = append(kept, f.certain+j)
			left = left - 1
		}
	}
	return kept
}

// keep returns each eigenvector's chance of being kept.
func (f *fixedSize) keep() []float64 {
	keep := make([]float64, f.certain+len(f.take))
	for j := range f.certain {
		keep[j] = 1
	}
	wanted := make([]float64, f.free+1) // the distribution of how many are still wanted
	wanted[f.free] = 1
	for j := len(f.take) - 1; j >= 0; j-- {
		for l, take := range f.take[j] {
			taken := take * wanted[l+1]
			keep[f.certain+j] += taken
			wanted[l], wanted[l+1] = wanted[l]+taken, wanted[l+1]-taken
		}
	}
	return keep
}
