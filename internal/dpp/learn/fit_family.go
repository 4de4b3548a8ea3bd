package learn

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// fitFamily returns the kernel learned from training, and the one learned from all.
func (r *Result) fitFamily(training, all *sample, opts Options, random *rand.Rand) (kernel, kernel, error) {
	opts.Progress("searching by Nelder-Mead")
	f, trained, err := r.trainFamily(training, all, opts)
	if err != nil {
		return nil, nil, err
	}
	p, start := posterior{f, all}, trained
	if math.IsInf(p.logDensity(start), 0) {
		start = p.roughStart()
	}
	mode, _, err := p.mode(start)
	if err != nil {
		return nil, nil, err
	}
	r.Draws = opts.Draws
	r.Parameters, r.AcceptanceShare = p.parameters(mode, opts.Draws, random, func(draw int) {
		opts.Progress(fmt.Sprintf("Metropolis draw %d of %d", draw+1, opts.Draws))
	})
	return dense{f.kernel(trained)}, dense{f.kernel(mode)}, nil
}

// trainFamily returns the method's family, and its likeliest θ for the training subsets.
func (r *Result) trainFamily(training, all *sample, opts Options) (family, []float64, error) {
	if opts.Method == Polynomial {
		return r.fitPolynomial(training, all, opts)
	}
	f, err := gaussian(opts.Points, opts.Method == GaussianQuality)
	if err != nil {
		return f, nil, err
	}
	p := posterior{f, training}
	θ, _, err := p.mode(p.roughStart())
	return f, θ, err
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
		f, err = polynomial(opts.Points, degree)
		if err != nil {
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
