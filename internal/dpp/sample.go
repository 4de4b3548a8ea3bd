package dpp

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"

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

// usualCount is enough sets to pay for any cheap preparation.
const usualCount = 100

// PlannedCount returns the Count to prepare for when count sets will be drawn.
// Where preparing takes only milliseconds it is always the same, so that asking
// for more sets leaves the first ones as they were.
func (p *Process) PlannedCount(count int) int {
	const cheap = 1 << 24 // N D²
	if p.factored != nil {
		return usualCount
	}
	k := p.kernel
	d := k.root.Rows
	if !k.isDense() {
		d = k.rows().Cols
	}
	n := float64(k.Len())
	if n*float64(d)*min(n, float64(d)) <= cheap {
		return usualCount
	}
	return count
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
		return q.kernel.narrow().prepare(how)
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
	if _, ok := errors.AsType[unsuitableError](err); !ok {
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

// quickest compares rough costs, in nanoseconds as measured on two cores.
func (k *kernel) quickest(how Sampling) Method {
	n, size, count := float64(k.Len()), float64(how.Size), float64(max(1, how.Count))
	if !k.isDense() {
		if how.Size == AnySize {
			size = floats.Sum(k.diagonal) // at least the expected size
		}
		d, pool := float64(k.rows().Cols), min(n, size*size/2+size)
		sketch, trials := n*d*float64(firstSketch(int(min(size, n))))/12, (count+2)*30*pool*pool*d/40
		if !k.marginal && d > 128 && size <= 50 && sketch+trials < n*d*d/90+d*d*d/7 {
			return Intermediate
		}
		return Spectral
	}
	if !k.highRank() || k.marginal && !k.interior() {
		return Spectral
	}
	var each float64
	if how.Size == AnySize {
		size = expectedSize(k.roughEigenvalues(0), 1)
		each = n * n * n / 200
		if !k.marginal {
			each = min(each, thinnedCost(n, size))
		}
	} else {
		each, count = thinnedCost(n, size)*triesPerSet(how.Size), count+3
	}
	r := float64(k.rank())
	if count*each > n*r*r/90+r*r*r/7+n*r*min(r, count*size)/40+count*size*(n+size*size) {
		return Spectral
	}
	return Cholesky
}

// weights draws indexes in proportion to fixed weights.
type weights struct {
	of, cumulative []float64
}

func newWeights(of []float64) weights {
	return weights{of, floats.CumSum(make([]float64, len(of)), of)}
}

func (w weights) total() float64 {
	if len(w.of) == 0 {
		return 0
	}
	return w.cumulative[len(w.of)-1]
}

// at returns the index whose stretch holds x, which is in (0, total].
func (w weights) at(x float64) int { return sort.SearchFloat64s(w.cumulative, x) }

func (w weights) draw(rng *rand.Rand) int { return w.at((1 - rng.Float64()) * w.total()) }

// pilotSource drives trial runs. They choose settings that affect speed and not
// the distribution, and they leave the caller's source alone.
func pilotSource() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
