package dpp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dppsum/internal/linalg"
)

// awkward returns a small kernel with twins, zeros, wild scales and rounding.
func awkward(rng *rand.Rand) example {
	n := 1 + rng.IntN(9)
	b := gaussianMatrix(n, 1+rng.IntN(10), rng)
	if rng.IntN(3) == 0 {
		b = rounded(b, math.Round)
	}
	spread := []float64{0, 0, 1, 6, 25}[rng.IntN(5)]
	for i := range n {
		switch rng.IntN(8) {
		case 0:
			clear(b.Row(i))
		case 1, 2:
			linalg.Scale([]float64{0, 1e-4, 1e-7, 1e-10}[rng.IntN(4)], b.Row(i))
			linalg.Axpy(1, slices.Clone(b.Row(rng.IntN(n))), b.Row(i))
		}
		linalg.Scale(math.Exp(spread*rng.NormFloat64()), b.Row(i))
	}
	b = b.Shifted([]float64{1, 1, 1e5, 1e-6, 1e60, 1e-60}[rng.IntN(6)], 0)
	e := example{m: b, form: []Form{Features, Likelihood, Marginal}[rng.IntN(3)]}
	if e.form != Features {
		e.m = must(must(New(b, Features)).Matrix(e.form)).Clone()
	}
	if narrow := rounded(e.m, toFloat32); rng.IntN(3) == 0 && frobenius(narrow) < 1e38 {
		e.m = narrow
	}
	return e
}

// Whatever the kernel, a call ends, and gives an error or a well-formed answer.
func FuzzAwkwardKernels(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		rng := seeded(seed)
		e := awkward(rng)
		p, err := New(e.m, e.form)
		if err != nil && e.form == Marginal {
			t.Skip("eigenvalues of L that span 21 powers of ten leave K too inexact to pass as a kernel")
		} else if err != nil {
			t.Fatal(err)
		}
		if _, next, _, err := transformRandomly(rng, p, make(law, 1<<p.Len())); err == nil && rng.IntN(2) == 0 {
			p = next
		}
		size := rng.IntN(p.Len()+2) - 1
		checkSet := func(name Method, set []int) {
			if CheckItems(set, p.Len()) != nil || size != AnySize && len(set) != size {
				t.Errorf("%s, size %d: got %v", name, size, set)
			}
		}
		if set, err := p.MAP(Limits{Size: size}); err == nil {
			checkSet("map", set)
		}
		if marginals, err := p.Marginals(size); err == nil {
			sum := 0.0
			for _, v := range marginals {
				sum += v
			}
			if math.IsNaN(sum) || size != AnySize && math.Abs(sum-float64(size)) > 0.02 {
				t.Errorf("size %d: marginals %v", size, marginals)
			}
		}
		logProb, logErr := p.LogProb(size)
		for _, method := range methods {
			sampler, err := p.Sampler(Sampling{Size: size, Method: method, Steps: 50})
			if err != nil {
				continue
			}
			set := sampler.Sample(rng)
			if checkSet(method, set); logErr == nil && math.IsNaN(must(logProb(set))) {
				t.Errorf("%s: the log-probability of %v is NaN", method, set)
			}
		}
	})
}
