package learn

// A log of baskets holds no empty ones. Scored as if it could, it makes any kernel
// look good that makes the empty set rare, and repulsion does just that. So such a
// sample is fitted and scored by P(Y) / (1 − P(∅)), for independent items too.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
)

// recordedShare is the chance that a draw is recorded, under a kernel with this log det(L + I).
func (s *sample) recordedShare(logNormalizer float64) float64 {
	if !s.nonEmpty {
		return 1
	}
	return -math.Expm1(-logNormalizer)
}

// logProbabilities returns that of each distinct subset.
func (s *sample) logProbabilities(l kernel) []float64 {
	logNormalizer := l.logNormalizer()
	logTotal := logNormalizer + math.Log(s.recordedShare(logNormalizer))
	if !linalg.Finite(logTotal) {
		return slices.Repeat([]float64{math.Inf(-1)}, len(s.subsets))
	}
	logs := l.logDets(s)
	floats.AddConst(-logTotal, logs)
	return logs
}

// logLikelihood is the mean log-probability of the subsets.
func (s *sample) logLikelihood(l kernel) float64 { return linalg.Dot(s.shares, s.logProbabilities(l)) }

// objective is what a climb raises: the mean log-likelihood with the pseudo-observation.
// It takes the mean of log det L_Y, log det L and log det(L + I).
func (s *sample) objective(meanLogDet, logDet, logNormalizer float64) float64 {
	pseudo := s.pseudoShare()
	value := (1-pseudo)*(meanLogDet-math.Log(s.recordedShare(logNormalizer))) + pseudo*s.fullness*logDet - logNormalizer
	if !linalg.Finite(value) {
		return math.Inf(-1)
	}
	return value
}

// drawsPerSubset is how many draws a subset stands for, with the empty ones that
// were not recorded. It is also minus the objective's derivative by log det(L + I).
func (s *sample) drawsPerSubset(logNormalizer float64) float64 {
	pseudo := s.pseudoShare()
	return (1-pseudo)/s.recordedShare(logNormalizer) + pseudo
}

// thinned returns the kernel whose share of K, times its draws for each subset, is
// the target. Its items are then as frequent among the recorded sets as they should be.
func (s *sample) thinned(withShare func(float64) kernel, target float64) kernel {
	const tolerance = 1e-7 // of the target
	low, high := 0.0, 1.0
	for share := high; ; share = (low + high) / 2 {
		l := withShare(share)
		excess := share*s.drawsPerSubset(l.logNormalizer())/target - 1
		if !s.nonEmpty || math.Abs(excess) < tolerance || high-low < tolerance*high || low == 0 && high < tolerance {
			return l
		}
		if excess < 0 {
			low = share
		} else {
			high = share
		}
	}
}

// independent returns the diagonal kernel with the highest objective.
func (s *sample) independent() kernel {
	return s.thinned(thinning(dpp.Factored{Diagonal: s.rates(), Factor: linalg.NewMatrix(s.n, 0)}), 1)
}

// shrink moves l toward independent items, and keeps each item's frequency in the sample.
func (s *sample) shrink(l kernel, keep float64) kernel {
	if keep == 1 {
		return l
	}
	return s.thinned(l.shrunk(keep), s.drawsPerSubset(l.logNormalizer()))
}

// The kernel of maximum likelihood is kept where its repulsion is mostly real and shrinking gains little.
const (
	mildShrinkage      = 0.5  // a higher factor keeps most of the repulsion
	largeValidation    = 2000 // with fewer subsets, independent items get such a factor by chance
	leastShrinkingGain = 0.05 // a subset is 5% likelier
)

// bestShrinkage returns the factor under which l, learned from s, does best on the validation sample.
func (s *sample) bestShrinkage(l kernel, validation *sample) float64 {
	best, highest := 1.0, math.Inf(-1)
	for _, keep := range []float64{1, 0.99, 0.97, 0.94, 0.9, 0.85, 0.8, 0.7, 0.6, 0.45, 0.3, 0} {
		likelihood := validation.logLikelihood(s.shrink(l, keep))
		if likelihood > highest {
			best, highest = keep, likelihood
		}
	}
	mostlyReal := best > mildShrinkage && len(validation.all) >= largeValidation
	if mostlyReal && highest-validation.logLikelihood(l) < leastShrinkingGain {
		return 1
	}
	return best
}
