package dpp

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"dppsum/internal/linalg"
)

var methods = []Method{Auto, Cholesky, Spectral, Intermediate, MCMC}

// chiSquare draws sets and tests their counts against want. Rare outcomes share a cell.
func chiSquare(t *testing.T, sampler Sampler, draws int, want law, outcome func([]int) int) {
	t.Helper()
	if testing.Short() {
		draws = 500
	}
	rng, counts := seeded(11), make([]float64, len(want))
	for range draws {
		set := sampler.Sample(rng)
		if counts[outcome(set)]++; want[outcome(set)] == 0 || !slices.IsSorted(set) {
			t.Fatalf("drew %v, which is impossible or out of order", set)
		}
	}
	var statistic, cells, rareCount, rareExpected float64
	for cell, probability := range want {
		if expected := probability * float64(draws); expected < 5 {
			rareCount, rareExpected = rareCount+counts[cell], rareExpected+expected
		} else {
			statistic, cells = statistic+(counts[cell]-expected)*(counts[cell]-expected)/expected, cells+1
		}
	}
	statistic += (rareCount - rareExpected) * (rareCount - rareExpected) / max(rareExpected, 5)
	if p := (distuv.ChiSquared{K: cells}).Survival(statistic); p < 1e-4 {
		t.Errorf("χ² = %.1f on %v cells, p = %.2g", statistic, cells, p)
	}
}

func TestSamplersMatchEnumeration(t *testing.T) {
	for _, e := range smallExamples() {
		p, whole := must(New(e.m, e.form)), enumerate(e.m, e.form)
		for _, method := range methods {
			for _, size := range []int{AnySize, 1, 3} {
				t.Run(fmt.Sprint(e.name, ", ", method, ", ", size), func(t *testing.T) {
					t.Parallel()
					draws, want := 8000, whole.ofSize(size)
					if method == MCMC {
						draws = 1000
					}
					sampler, err := p.Sampler(Sampling{Size: size, Method: method, Count: draws})
					needsL := method == Intermediate || method == MCMC || method == Cholesky && size != AnySize
					if wantError := want == nil || needsL && whole[0] == 0; (err != nil) != wantError {
						t.Fatalf("got error %v", err)
					}
					if err == nil {
						chiSquare(t, sampler, draws, want, maskOf)
					}
				})
			}
		}
	}
}

func TestComplementsSampleTheirLaw(t *testing.T) {
	for _, e := range smallExamples() {
		p := must(New(e.m, e.form)).Complement()
		whole := enumerate(e.m, e.form).image(func(mask int) int { return (1<<p.Len() - 1) &^ mask })
		for _, size := range []int{AnySize, 1, 4} {
			sampler, err := p.Sampler(Sampling{Size: size})
			if (err != nil) != (whole.ofSize(size) == nil) {
				t.Fatalf("%s, size %d: got error %v", e.name, size, err)
			}
			if err == nil {
				chiSquare(t, sampler, 3000, whole.ofSize(size), maskOf)
			}
		}
	}
}

// Blocks, sketches and the bounds for rejection come into play only with many
// items. There the test is of Y ∩ A, whose law follows from K_A.
func TestLargeSamplersMatchRestriction(t *testing.T) {
	rng := seeded(12)
	decaying := func(n, d int, scale, ratio float64) linalg.Matrix {
		b := gaussianMatrix(n, d, rng)
		for i := range n {
			for j := range d {
				b.Row(i)[j] *= scale * math.Pow(ratio, float64(j))
			}
		}
		return b
	}
	for name, e := range map[string]struct {
		rows   linalg.Matrix
		method Method
		count  int
	}{
		"blocked pass":    {decaying(130, 130, 0.2, 1), Cholesky, 1000},
		"thinned pass":    {decaying(130, 130, 0.1, 0.9), Cholesky, 1000},
		"length bound":    {decaying(400, 4, 0.08, 0.9), Spectral, 1},
		"leverage bound":  {decaying(400, 8, 0.5, 0.5), Spectral, 1000},
		"partial sketch":  {decaying(150, 60, 0.07, 0.93), Intermediate, 1},
		"chain of dozens": {decaying(40, 30, 0.2, 0.9), MCMC, 1},
	} {
		watched := []int{0, e.rows.Rows / 2, e.rows.Rows - 2, e.rows.Rows - 1}
		for _, item := range watched[1:] { // alike, and likely enough to be counted
			linalg.Axpy(1, e.rows.Row(0), e.rows.Row(item))
		}
		for _, item := range watched {
			linalg.Scale(math.Sqrt(float64(e.rows.Rows)/float64(e.rows.Cols)), e.rows.Row(item))
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n, draws := e.rows.Rows, 4000
			if e.method == MCMC {
				draws = 600
			}
			var inverse mat.Dense
			if err := inverse.Inverse(mat.NewDense(n, n, e.rows.RowGram().Shifted(1, 1).Data)); err != nil {
				t.Fatal(err)
			}
			want := enumerate(linalg.Matrix(inverse.RawMatrix()).Shifted(-1, 1).Principal(watched), Marginal)
			sampler := must(must(New(e.rows, Features)).Sampler(Sampling{Size: AnySize, Method: e.method, Count: e.count}))
			chiSquare(t, sampler, draws, want, func(set []int) (mask int) {
				for bit, item := range watched {
					if slices.Contains(set, item) {
						mask |= 1 << bit
					}
				}
				return mask
			})
		})
	}
}

func TestConditionedSampler(t *testing.T) {
	e := smallExamples()[0]
	p := must(must(must(New(e.m, e.form)).Include([]int{4})).Exclude([]int{1}))
	want := enumerate(e.m, e.form).given(func(mask int) bool { return mask&0b10010 == 0b10000 }).ofSize(3)
	chiSquare(t, must(p.Sampler(Sampling{Size: 3})), 5000, want, maskOf)
}

func TestKSamplerLowersKToTheRank(t *testing.T) {
	e := smallExamples()[1]
	chiSquare(t, must(NewKSampler(mat.NewSymDense(6, e.m.Data), 9)), 5000, enumerate(e.m, e.form).ofSize(3), maskOf)
}

func rounded(m linalg.Matrix, round func(float64) float64) linalg.Matrix {
	m = m.Clone()
	for i, v := range m.Data {
		m.Data[i] = round(v)
	}
	return m
}

func toFloat32(v float64) float64 { return float64(float32(v)) }

// Neither scale nor rounding may change a k-DPP, or the rank.
func TestRankFiveAtAnyScaleAndPrecision(t *testing.T) {
	for _, n := range []int{8, 200} {
		b := gaussianMatrix(n, 5, seeded(13))
		l := b.RowGram()
		wantMarginals := must(must(New(b, Features)).Marginals(3))
		for _, scale := range []float64{1, 1e9, 1e-12, 1e30} {
			for _, e := range []example{
				{"float64", l.Shifted(scale, 0), Likelihood},
				{"float32", rounded(l.Shifted(scale, 0), toFloat32), Likelihood},
				{"six decimals", rounded(l, func(v float64) float64 { return math.Round(v*1e6) / 1e6 * scale }), Likelihood},
				{"features", b.Shifted(math.Sqrt(scale), 0), Features},
			} {
				if n == 8 && e.name == "six decimals" {
					continue // three residuals are too few to tell noise from a small eigenvalue
				}
				t.Run(fmt.Sprint(n, " ", e.name, " ", scale), func(t *testing.T) {
					p := must(New(e.m, e.form))
					if got := must(p.Marginals(3)); !floats.EqualApprox(got, wantMarginals, 1e-4) {
						t.Errorf("marginals %v, want %v", got, wantMarginals)
					}
					if _, err := p.MAP(Limits{Size: 6}); err == nil || len(must(p.MAP(Limits{Size: 5}))) != 5 {
						t.Error("greedy does not stop at the rank")
					}
					for _, method := range methods {
						checkRankFive(t, p, method, scale)
					}
					if n == 8 {
						chiSquare(t, must(p.Sampler(Sampling{Size: 3})), 2000, enumerate(l, Likelihood).ofSize(3), maskOf)
					}
				})
			}
		}
	}
}

func checkRankFive(t *testing.T, p *Process, method Method, scale float64) {
	t.Helper()
	if _, err := p.Sampler(Sampling{Size: 6, Method: method}); err == nil || !strings.Contains(err.Error(), "rank, 5") {
		t.Errorf("%s: k = 6 gives %v", method, err)
	}
	for _, size := range []int{0, 5, AnySize} {
		sampler, err := p.Sampler(Sampling{Size: size, Method: method})
		if err != nil {
			if declines := size == AnySize && (method == Cholesky && scale > 1 || method == Intermediate && scale > 1e9); !declines {
				t.Errorf("%s, size %d: %v", method, size, err)
			}
			continue
		}
		want := size
		if size == AnySize {
			if scale == 1 {
				continue
			}
			want = map[bool]int{false: 0, true: 5}[scale > 1]
		}
		for seed := range uint64(5) {
			if set := sampler.Sample(seeded(seed)); len(set) != want {
				t.Errorf("%s, size %d: drew %v", method, size, set)
			}
		}
	}
}

// e_200 of these kernels is about 1e719 and 1e-481.
func TestHalfOfAScaledIdentity(t *testing.T) {
	if testing.Short() {
		t.Skip("draws sets of 200")
	}
	for _, scale := range []float64{1000, 0.001} {
		p := must(New(linalg.Identity(400).Shifted(scale, 0), Likelihood))
		if got := must(p.Marginals(200)); !floats.EqualApprox(got, slices.Repeat([]float64{0.5}, 400), 1e-9) {
			t.Errorf("%g: marginals %v", scale, got)
		}
		all, _ := math.Lgamma(401)
		half, _ := math.Lgamma(201)
		if got := must(must(p.LogProb(200))(linalg.UpTo(200))); math.Abs(got-(2*half-all)) > 1e-8 {
			t.Errorf("%g: log probability %g, want %g", scale, got, 2*half-all)
		}
		for _, method := range methods {
			set := must(p.Sampler(Sampling{Size: 200, Method: method})).Sample(seeded(14))
			if low, _ := slices.BinarySearch(set, 200); len(slices.Compact(set)) != 200 || low < 80 || low > 120 {
				t.Errorf("%g, %s: drew %v", scale, method, set)
			}
		}
	}
}

func TestZeroKernel(t *testing.T) {
	for _, form := range []Form{Likelihood, Marginal, Features} {
		p := must(New(linalg.NewMatrix(3, 3), form))
		checkLaw(t, p, law{1, 0, 0, 0, 0, 0, 0, 0})
		for _, method := range methods {
			for _, size := range []int{0, AnySize} {
				if set := must(p.Sampler(Sampling{Size: size, Method: method})).Sample(seeded(15)); len(set) > 0 {
					t.Errorf("%s, %s: drew %v", form, method, set)
				}
			}
			if _, err := p.Sampler(Sampling{Size: 1, Method: method}); err == nil {
				t.Errorf("%s, %s: k = 1 was accepted", form, method)
			}
		}
	}
}

func TestRoundedProjectionKeepsItsSize(t *testing.T) {
	k := rounded(withEigenvalues(seeded(16), 120, slices.Repeat([]float64{1}, 40)...), toFloat32)
	sampler, rng := must(must(New(k, Marginal)).Sampler(Sampling{Size: AnySize})), seeded(17)
	for range 200 {
		if set := sampler.Sample(rng); len(set) != 40 {
			t.Fatalf("drew %d items", len(set))
		}
	}
}
