package learn

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"dppsum/internal/linalg"
)

// Method names what is learned, and how.
type Method string

// The methods. The first two learn every entry; the others learn a few parameters of a kernel on points.
const (
	Picard          Method = "picard"
	EM              Method = "em"
	Gaussian        Method = "gaussian"
	GaussianQuality Method = "gaussian-quality"
	Polynomial      Method = "polynomial"
)

// NeedsPoints reports whether the method is one of the parametric families.
func (m Method) NeedsPoints() bool { return m != Picard && m != EM }

// Limits. A step of any method takes time cubic in the items.
const (
	MaxItems  = 5000
	MaxDegree = 10
)

// Options steer Fit.
type Options struct {
	Method   Method
	Items    int           // the size of the ground set; 0 for one more than the highest index
	Points   linalg.Matrix // a row for each item, for the parametric families
	Degree   int           // of the polynomial; 0 for the likeliest
	Steps    int           // the most steps of one climb
	NoShrink bool
	Draws    int // of the Metropolis chain
	Seed     uint64
	Progress func(status string)
}

// Result is a kernel learned from all the subsets, and how well the same
// method did on some of them when it had learned from the rest.
type Result struct {
	Method          Method
	Kernel          linalg.Matrix // a likelihood kernel
	Subsets, Empty  int
	All, HeldOut    Score
	HeldOutSubsets  int
	Steps           int     // of the longest climb
	Unfinished      bool    // a climb reached Options.Steps
	Keep            float64 // the factor on K off its diagonal
	Degree          int
	Parameters      []Parameter
	Draws           int
	AcceptanceShare float64
}

// Score is a mean log-likelihood beside that of independent items.
type Score struct{ Kernel, Independent float64 }

// split sets aside a fifth of s, unless that is less than two subsets.
func (s *sample) split() (rest, aside *sample) {
	count := len(s.all) / 5
	if count < 2 {
		return s, nil
	}
	return newSample(s.n, s.all[count:]), newSample(s.n, s.all[:count])
}

// Fit learns a kernel from subsets, each in rising order. An error counts them from 1, as lines.
func Fit(subsets [][]int, opts Options) (*Result, error) {
	n, err := groundSize(subsets, opts)
	if err != nil {
		return nil, err
	}
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	random, shuffled := rand.New(rand.NewPCG(opts.Seed, 0)), slices.Clone(subsets)
	random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	all := newSample(n, shuffled)
	training, heldOut := all.split()

	r := &Result{Method: opts.Method, Subsets: len(subsets), Keep: 1}
	var trained linalg.Matrix
	if !opts.Method.NeedsPoints() {
		seen := all.seenItems()
		trained = training.withUnseen(r.fitFull(training.renumbered(seen), all.renumbered(seen), opts), seen)
		r.Kernel = all.withUnseen(r.Kernel, seen)
	} else if err = checkDistinct(opts.Points, subsets); err != nil {
		return nil, err
	} else if trained, err = r.fitFamily(training, all, opts, random); err != nil {
		return nil, err
	}
	for _, subset := range subsets {
		if len(subset) == 0 {
			r.Empty++
		}
	}
	r.All = Score{all.logLikelihood(r.Kernel), all.independentLogLikelihood(all.rates())}
	if heldOut != nil {
		r.HeldOutSubsets = len(heldOut.all)
		r.HeldOut = Score{heldOut.logLikelihood(trained), heldOut.independentLogLikelihood(training.rates())}
	}
	return r, nil
}

func groundSize(subsets [][]int, opts Options) (int, error) {
	n, highest := opts.Items, -1
	if opts.Method.NeedsPoints() {
		n = opts.Points.Rows
	}
	for t, subset := range subsets {
		if len(subset) == 0 {
			continue
		}
		switch highest = max(highest, subset[len(subset)-1]); {
		case n > 0 && highest >= n:
			return 0, fmt.Errorf("line %d has item %d, but the %d items are numbered from 0 to %d", t+1, highest, n, n-1)
		case highest >= MaxItems:
			return 0, fmt.Errorf("line %d has item %d, past the limit of %d items for learning a kernel; number the items from 0", t+1, highest, MaxItems)
		}
	}
	switch {
	case highest < 0:
		return 0, errors.New("no subset has an item to learn from")
	case n > MaxItems:
		return 0, fmt.Errorf("%d items are past the limit of %d for learning a kernel", n, MaxItems)
	}
	return max(n, highest+1), nil
}

// trialSteps is how long each start is climbed before the better one is chosen.
const trialSteps = 15

// fitFull sets the kernel learned from all, and returns the one learned from
// training. N² entries overfit few subsets, so it first learns from a part of
// training how far to shrink toward independent items.
func (r *Result) fitFull(training, all *sample, opts Options) linalg.Matrix {
	propose := picard
	if opts.Method == EM {
		propose = em
	}
	climb := func(s *sample, start linalg.Matrix, limit int) (linalg.Matrix, float64) {
		l, trace := s.climb(start, propose, limit, func(steps int, objective float64) {
			opts.Progress(fmt.Sprintf("%d subsets, step %d: log-likelihood %.4f", len(s.all), steps, objective))
		})
		r.Steps, r.Unfinished = max(r.Steps, len(trace)-1), r.Unfinished || len(trace) > opts.Steps
		return l, trace[len(trace)-1]
	}
	inner, validation := training.split()
	if opts.NoShrink {
		inner, validation = training, nil
	}
	var l linalg.Matrix
	highest := math.Inf(-1)
	for _, start := range inner.starts() {
		if reached, objective := climb(inner, start, min(trialSteps, opts.Steps)); objective > highest {
			l, highest = reached, objective
		}
	}
	if validation != nil {
		l, _ = climb(inner, l, opts.Steps)
		r.Keep = validation.bestShrinkage(l)
	}
	trained, _ := climb(training, l, opts.Steps)
	l, _ = climb(all, trained, opts.Steps)
	r.Kernel = shrink(l, r.Keep)
	return shrink(trained, r.Keep)
}

// fitFamily sets the kernel learned from all, and returns the one learned from training.
func (r *Result) fitFamily(training, all *sample, opts Options, random *rand.Rand) (linalg.Matrix, error) {
	opts.Progress("searching by Nelder-Mead")
	var f family
	var trained []float64
	var err error
	if opts.Method == Polynomial {
		f, trained, err = r.fitPolynomial(training, all, opts)
	} else if f, err = gaussian(opts.Points, opts.Method == GaussianQuality); err == nil {
		p := posterior{f, training}
		trained, _, err = p.mode(p.roughStart())
	}
	if err != nil {
		return linalg.Matrix{}, err
	}
	p, start := posterior{f, all}, trained
	if math.IsInf(p.logDensity(start), 0) {
		start = p.roughStart()
	}
	mode, _, err := p.mode(start)
	if err != nil {
		return linalg.Matrix{}, err
	}
	r.Kernel, r.Draws = f.kernel(mode), opts.Draws
	r.Parameters, r.AcceptanceShare = p.intervals(mode, opts.Draws, random, func(draw int) {
		opts.Progress(fmt.Sprintf("Metropolis draw %d of %d", draw+1, opts.Draws))
	})
	return f.kernel(trained), nil
}

// fitPolynomial raises the degree, from the least whose rank allows every subset, until the likelihood falls.
func (r *Result) fitPolynomial(training, all *sample, opts Options) (best family, mode []float64, err error) {
	largest := len(slices.MaxFunc(all.subsets, func(a, b []int) int { return len(a) - len(b) }))
	from, to := max(1, opts.Degree), cmp.Or(opts.Degree, MaxDegree)
	for from <= to && polynomialRank(opts.Points.Cols, from) < float64(largest) {
		from++
	}
	if from > to {
		return family{}, nil, fmt.Errorf("a subset has %d items, but a polynomial kernel of degree %d on these points has rank %.0f", largest, to, polynomialRank(opts.Points.Cols, to))
	}
	highest := math.Inf(-1)
	for degree := from; degree <= to; degree++ {
		var f family
		if f, err = polynomial(opts.Points, degree); err != nil {
			return family{}, nil, err
		}
		p := posterior{f, training}
		θ, density, failure := p.mode(p.roughStart())
		if density > highest {
			best, mode, highest, r.Degree = f, θ, density, degree
		} else if mode != nil {
			break
		}
		err = failure
	}
	return best, mode, err
}
