package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// trialSteps is how long each start is climbed before the best one is chosen.
const trialSteps = 15

// fitEntries returns the kernel learned from training, and the one learned from
// all. So many entries overfit few subsets, so it first learns from a part of
// training how far to shrink toward independent items.
func (r *Result) fitEntries(wholeTraining, wholeAll *sample, opts Options, random *rand.Rand) (trained, final kernel) {
	seen := wholeAll.seenItems()
	training, all := wholeTraining.renumbered(seen), wholeAll.renumbered(seen)
	inner, validation := training.split()
	if !opts.NoShrink && validation != nil {
		trained, _ = r.climb(inner, r.bestStart(inner, opts, random), opts, opts.Steps, roughly)
		r.Keep = inner.bestShrinkage(trained, validation)
		if r.Keep == 0 {
			return independentLike(trained, wholeTraining), independentLike(trained, wholeAll)
		}
	}
	// L-BFGS starts afresh: from its rough kernel it would miss the directions that rise slowly.
	if trained == nil || opts.Method == LBFGS {
		trained = r.bestStart(training, opts, random)
	}
	trained, _ = r.climb(training, trained, opts, opts.Steps, closely)
	final, _ = r.climb(all, trained, opts, opts.Steps, closely)
	r.Unshrunk = wholeAll.logLikelihood(wholeAll.withUnseen(final, seen))
	return wholeTraining.withUnseen(training.shrink(trained, r.Keep), seen), wholeAll.withUnseen(all.shrink(final, r.Keep), seen)
}

// independentLike returns the independent items of s, held as l is.
func independentLike(l kernel, s *sample) kernel {
	odds := s.independent().(factored).Diagonal
	return l.widened(nil, odds)
}

func (r *Result) bestStart(s *sample, opts Options, random *rand.Rand) (best kernel) {
	if opts.Rank > 0 {
		return factored{s.lowRankStart(opts.Rank, random)}
	}
	highest := math.Inf(-1)
	for _, start := range s.starts() {
		reached, objective := r.climb(s, dense{start}, opts, min(trialSteps, opts.Steps), closely)
		if best == nil || objective > highest {
			best, highest = reached, objective
		}
	}
	return best
}

// climb returns the kernel that the method reaches in at most limit steps, and its objective.
func (r *Result) climb(s *sample, start kernel, opts Options, limit int, noiseShare float64) (kernel, float64) {
	how := climbing{limit: limit, tolerance: s.tolerance(opts, noiseShare), progress: func(steps int, objective float64) {
		opts.Progress(fmt.Sprintf("%d subsets, step %d: log-likelihood %.4f", len(s.all), steps, objective))
	}}
	var reached kernel
	var trace []float64
	switch l := start.(type) {
	case factored:
		l.Factored, trace = s.climbLowRank(l.Factored, how)
		reached = l
	case dense:
		switch opts.Method {
		case Picard:
			l.Matrix, trace = s.climb(l.Matrix, picard, how)
		case EM:
			l.Matrix, trace = s.climb(l.Matrix, em, how)
		default:
			l.Matrix, trace = s.climbFull(l.Matrix, how)
		}
		reached = l
	}
	steps := len(trace) - 1
	r.Steps, r.Unfinished = max(r.Steps, steps), r.Unfinished || steps >= opts.Steps
	return reached, trace[steps]
}

// tolerance is a small share of what the parameters gain from fitting noise alone,
// which is half a unit of log-likelihood each over the whole sample.
func (s *sample) tolerance(opts Options, noiseShare float64) float64 {
	parameters := s.n * (s.n + 1) / 2
	if opts.Rank > 0 {
		parameters = min(parameters, s.n*(opts.Rank+1))
	}
	noise := float64(parameters) / float64(2*len(s.all))
	if opts.Method == LBFGS {
		return noiseShare * noise
	}
	return min(crawlTolerance, crawlNoiseShare*noise)
}

const (
	// The shares for L-BFGS. The first brings the log-likelihood within about its last
	// printed digit of the top. The second is enough to choose how far to shrink.
	closely, roughly = 1e-4, 2e-3
	// Picard's and EM's steps crawl near the top, so they give up sooner.
	crawlNoiseShare, crawlTolerance = 0.02, 1e-3
)
