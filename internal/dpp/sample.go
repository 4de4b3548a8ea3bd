package dpp

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// Sampler draws independent sets. It may be used from several goroutines, each with its own source.
type Sampler interface {
	// Sample returns a new slice of items in ascending order.
	Sample(rng *rand.Rand) []int
}

// Method names a sampling algorithm. All but MCMC are exact.
type Method string

const (
	// Auto picks an exact method from the kernel's shape, the size and the count.
	Auto Method = "auto"
	// Cholesky decides the items one by one, with no eigenvectors.
	Cholesky Method = "cholesky"
	// Spectral picks eigenvectors of the dual kernel, then an item for each.
	Spectral Method = "spectral"
	// Intermediate draws a small pool of items independently, then a DPP within it.
	Intermediate Method = "intermediate"
	// MCMC runs a Metropolis chain, which is exact only in the limit.
	MCMC Method = "mcmc"
)

// Sampling says what to draw and how.
type Sampling struct {
	// Size is the number of items in each set, or AnySize.
	Size int
	// Method is Auto if empty.
	Method Method
	// Count is about how many sets will be drawn, which decides how much preparation pays.
	Count int
	// Steps, if positive, is the length of MCMC's chain for each set.
	Steps int
}

// NewKSampler prepares an exact sampler of sets of k items from the likelihood
// kernel l, of which it reads the upper triangle. A k above the rank is lowered to it.
func NewKSampler(l *mat.SymDense, k int) (Sampler, error) {
	m := linalg.Square(l).Clone()
	m.Mirror()
	p, err := New(m, Likelihood)
	if err != nil {
		return nil, err
	}
	how := Sampling{Size: min(k, p.Len()), Count: usualCount}
	for {
		sampler, err := p.Sampler(how)
		tooMany, ok := errors.AsType[sizeError](err)
		if !ok || tooMany.rank >= how.Size {
			return sampler, err
		}
		how.Size = tooMany.rank
	}
}

// Sampler does the work that all draws share.
func (p *Process) Sampler(how Sampling) (Sampler, error) {
	draw, err := withSize(p, how.Size, func(size int) (drawer, error) {
		how.Size = size
		if p.factored != nil && (how.Method == Auto || how.Method == "") {
			return p.factored.sampler(size)
		}
		q, err := p.expanded()
		if err != nil {
			return nil, err
		}
		return q.kernel.smallerForm().prepare(how)
	})
	if err != nil {
		return nil, err
	}
	return drawer(func(rng *rand.Rand) []int {
		items := p.itemsOf(p.flip(draw(rng)))
		slices.Sort(items)
		return items
	}), nil
}

// drawer draws rows of a kernel, in any order.
type drawer func(rng *rand.Rand) []int

func (d drawer) Sample(rng *rand.Rand) []int { return d(rng) }

// unsuitableError is a kernel that a method cannot serve, though Spectral can.
type unsuitableError struct{ reason string }

func (e unsuitableError) Error() string { return e.reason }

func (k *kernel) prepare(how Sampling) (drawer, error) {
	if !k.marginal && (how.Size == 0 || how.Size == AnySize && floats.Sum(k.diagonal) == 0) {
		return func(*rand.Rand) []int { return nil }, nil
	}
	if k.isDense() && how.Size > k.rank() {
		return nil, sizeError{size: how.Size, rank: k.rank()}
	}
	method, automatic := how.Method, how.Method == Auto || how.Method == ""
	if automatic {
		method = k.quickest(how)
	}
	draw, err := k.prepareBy(method, how)
	_, unsuitable := errors.AsType[unsuitableError](err)
	if !unsuitable {
		return draw, err
	}
	if automatic {
		return k.spectral(how)
	}
	return nil, fmt.Errorf("the %s method cannot sample this kernel: %w; the default method can", method, err)
}

func (k *kernel) prepareBy(method Method, how Sampling) (drawer, error) {
	switch {
	case method == Spectral:
		return k.spectral(how)
	case method == Cholesky && k.marginal && how.Size == AnySize:
		return k.blockedPass()
	case k.marginal:
		l, ok := k.asLikelihood()
		if !ok {
			return nil, unsuitableError{errNoLikelihood.Error()}
		}
		how.Method = method
		return l.prepare(how)
	case method == Cholesky:
		return k.cholesky(how)
	case method == Intermediate:
		return k.intermediate(how)
	case method == MCMC:
		return k.mcmc(how)
	}
	return nil, fmt.Errorf("unknown sampling method %q", method)
}

// pilotSource drives trial runs. They choose settings that affect speed and not
// the distribution, and they leave the caller's source alone.
func pilotSource() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
