package dpp

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

func TestProbabilitiesMatchEnumeration(t *testing.T) {
	for _, e := range smallExamples() {
		t.Run(e.name, func(t *testing.T) { checkLaw(t, must(New(e.m, e.form)), enumerate(e.m, e.form)) })
	}
}

func TestConversionsKeepTheLaw(t *testing.T) {
	for _, e := range smallExamples() {
		for _, form := range []Form{Likelihood, Marginal} {
			want := enumerate(e.m, e.form)
			m, err := must(New(e.m, e.form)).Matrix(form)
			if noEmptySet := want[0] == 0; (err != nil) != (noEmptySet && form == Likelihood) {
				t.Fatalf("%s to %s: %v", e.name, form, err)
			}
			if err == nil && !floats.EqualApprox(enumerate(m, form), want, 1e-9) {
				t.Errorf("%s to %s changes the probabilities", e.name, form)
			}
		}
	}
}

// transformRandomly applies one transformation to a process and to its enumerated law.
func transformRandomly(rng *rand.Rand, p *Process, want law) (string, *Process, law, error) {
	items := rng.Perm(p.Len())[:min(p.Len(), 1+rng.IntN(2))]
	set, all := maskOf(items), len(want)-1
	switch rng.IntN(5) {
	case 0:
		q, err := p.Include(items)
		return fmt.Sprint("include", items), q, want.given(func(mask int) bool { return mask&set == set }), err
	case 1:
		q, err := p.Exclude(items)
		return fmt.Sprint("exclude", items), q, want.given(func(mask int) bool { return mask&set == 0 }), err
	case 2:
		q, err := p.Restrict(members(all &^ set))
		return fmt.Sprint("drop", items), q, want.image(func(mask int) int { return mask &^ set }), err
	case 3:
		return "complement", p.Complement(), want.image(func(mask int) int { return all &^ mask }), nil
	}
	const gamma = 0.6
	for _, item := range p.free {
		want = slices.Clone(want)
		for mask := range want {
			if mask>>item&1 == 1 {
				want[mask&^(1<<item)] += (1 - gamma) * want[mask]
				want[mask] *= gamma
			}
		}
	}
	q, err := p.Scale(gamma)
	return "scale", q, want, err
}

func TestTransformationsMatchEnumeration(t *testing.T) {
	if testing.Short() {
		t.Skip("enumerates many processes")
	}
	rng := seeded(2)
	for _, e := range smallExamples() {
		for range 40 {
			p, want, history := must(New(e.m, e.form)), enumerate(e.m, e.form), e.name
			for range 3 {
				step, next, nextWant, err := transformRandomly(rng, p, want)
				if (err != nil) != (nextWant == nil) {
					t.Fatalf("%s, %s: error %v; impossible is %v", history, step, err, nextWant == nil)
				}
				if err == nil {
					p, want, history = next, nextWant, history+", "+step
					t.Run(history, func(t *testing.T) { checkLaw(t, p, want) })
				}
			}
		}
	}
}

func matrixOf(rows ...[]float64) linalg.Matrix {
	return linalg.Matrix{Rows: len(rows), Cols: len(rows[0]), Stride: len(rows[0]), Data: slices.Concat(rows...)}
}

func TestBadKernelsAreNamed(t *testing.T) {
	slightly := withEigenvalues(seeded(3), 200, slices.Repeat([]float64{1}, 199)...)
	slightly.AddDiagonal(-1e-3)
	for _, e := range []example{
		{"square", matrixOf([]float64{1, 2}), Likelihood},
		{"not symmetric", matrixOf([]float64{1, 0.5}, []float64{0.4, 1}), Likelihood},
		{"indefinite", matrixOf([]float64{1, 2}, []float64{2, 1}), Likelihood},
		{"indefinite", matrixOf([]float64{0, 1}, []float64{1, 0}), Likelihood},
		{"indefinite", matrixOf([]float64{1, 0}, []float64{0, -1}), Likelihood},
		{"indefinite", matrixOf([]float64{-1}), Likelihood},
		{"indefinite", slightly, Likelihood},
		{"NaN", matrixOf([]float64{1, math.NaN()}), Features},
	} {
		for _, scale := range []float64{1, 1e-12, 1e9, 1e-200, 1e200} {
			if _, err := New(e.m.Shifted(scale, 0), e.form); err == nil || !strings.Contains(err.Error(), e.name) {
				t.Errorf("%s, times %g: got %v", e.name, scale, err)
			}
		}
	}
	if _, err := New(withEigenvalues(seeded(3), 9, 1.001, 0.5), Marginal); err == nil {
		t.Error("accepted a marginal kernel with an eigenvalue above 1")
	}
}

// Marginals keep their digits when qualities, or the units of features, differ by many powers of ten.
func TestWideRangesOfScale(t *testing.T) {
	rng := seeded(4)
	for _, byColumns := range []bool{false, true} {
		b := gaussianMatrix(7, 4, rng)
		scales := []float64{1e9, 1, 1e-2, 3, 1, 1, 1e4}
		for i := range b.Rows {
			for j := range b.Cols {
				b.Row(i)[j] *= scales[map[bool]int{false: i, true: j}[byColumns]]
			}
		}
		// Cauchy-Binet gives det L_Y from square minors of B, which LU gets right.
		want, total := make([]float64, b.Rows), 0.0
		for mask := range 1 << b.Rows {
			for columns := range 1 << b.Cols {
				if set := members(mask); len(set) == len(members(columns)) {
					minor := det(b.PickRows(set).Transposed().PickRows(members(columns)))
					total += minor * minor
					for _, item := range set {
						want[item] += minor * minor
					}
				}
			}
		}
		floats.Scale(1/total, want)
		examples := []example{{"features", b, Features}, {"dense", b.RowGram(), Likelihood}}
		if byColumns { // the dense kernel has already lost the small columns
			examples = examples[:1]
		}
		for _, e := range examples {
			if got := must(must(New(e.m, e.form)).Marginals(AnySize)); !floats.EqualApprox(got, want, 1e-6) {
				t.Errorf("%s, by columns %v: marginals %v, want %v", e.name, byColumns, got, want)
			}
		}
	}
}

func TestProjectKeepsQualityAndRoughlyAngles(t *testing.T) {
	rng := seeded(5)
	rows := gaussianMatrix(10, 900, rng)
	linalg.Axpy(3, rows.Row(0), rows.Row(1))
	before, after := rows.RowGram(), Project(rows, 400, rng).RowGram()
	for i := range rows.Rows {
		for j := range rows.Rows {
			change := math.Abs(after.At(i, j)-before.At(i, j)) / math.Sqrt(before.At(i, i)*before.At(j, j))
			if change > 0.2 || i == j && change > 1e-12 {
				t.Errorf("the cosine of rows %d and %d moved by %g", i, j, change)
			}
		}
	}
}

func TestComplementsAndLowRankKernelsBuildNoSquareMatrix(t *testing.T) {
	const n = 4000
	rng := seeded(6)
	features, lowRank := must(New(gaussianMatrix(n, 4, rng), Features)), must(New(lowRankExample(rng, n, 4), LowRank))
	for name, p := range map[string]*Process{"complement": features.Complement(), "low rank": lowRank} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p = must(must(must(p.Restrict(linalg.UpTo(n - 1))).Exclude([]int{1})).Include([]int{2}))
		sum := floats.Sum(must(p.Marginals(AnySize)))
		set := must(p.Sampler(Sampling{Size: AnySize})).Sample(rng)
		logProb := must(must(p.LogProb(AnySize))(set))
		if math.Abs(sum-p.Info().ExpectedSize) > 1e-6 || math.IsInf(logProb, 0) {
			t.Errorf("%s: the marginals sum to %g, and a draw has the log-probability %g", name, sum, logProb)
		}
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > n*n {
			t.Errorf("%s took %d bytes", name, after.TotalAlloc-before.TotalAlloc)
		}
	}
}
