package learn

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/dpp"
	"dppsum/internal/itemset"
	"dppsum/internal/linalg"
	"dppsum/internal/realdata"
)

func subsetOf(mask int) (subset []int) {
	for i := 0; mask>>i > 0; i++ {
		if mask>>i&1 == 1 {
			subset = append(subset, i)
		}
	}
	return subset
}

// enumerate returns the probability of each subset, by its bit mask.
func enumerate(l linalg.Matrix) []float64 {
	p := make([]float64, 1<<l.Rows)
	p[0] = 1
	for mask := 1; mask < len(p); mask++ {
		minor := l.Principal(subsetOf(mask))
		p[mask] = max(0, mat.Det(mat.NewDense(minor.Rows, minor.Cols, minor.Data)))
	}
	floats.Scale(1/floats.Sum(p), p)
	return p
}

func draw(l linalg.Matrix, count int, random *rand.Rand) [][]int {
	p, subsets := enumerate(l), make([][]int, count)
	floats.CumSum(p, p)
	for t := range subsets {
		mask, _ := slices.BinarySearch(p, random.Float64())
		subsets[t] = subsetOf(mask)
	}
	return subsets
}

func divergence(truth, learned linalg.Matrix) float64 {
	sum, q := 0.0, enumerate(learned)
	for mask, p := range enumerate(truth) {
		if p > 1e-12 {
			sum += p * math.Log(p/q[mask])
		}
	}
	return sum
}

func normalRows(n, size int, scale float64, random *rand.Rand) linalg.Matrix {
	m := linalg.NewMatrix(n, size)
	for k := range m.Data {
		m.Data[k] = scale * random.NormFloat64()
	}
	return m
}

func mustFit(t *testing.T, subsets [][]int, opts Options) *Result {
	t.Helper()
	opts.Steps = 1000
	r, err := Fit(subsets, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestGapsInTheNumbersChangeLittle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	subsets := draw(normalRows(4, 6, 0.5, random).RowGram(), 2000, random)
	items, spread := []int{3, 100, 101, 400}, make([][]int, len(subsets))
	for k, subset := range subsets {
		for _, i := range subset {
			spread[k] = append(spread[k], items[i])
		}
	}
	tight, loose := mustFit(t, subsets, Options{Method: Picard}), mustFit(t, spread, Options{Method: Picard})
	if d := divergence(tight.Kernel, loose.Kernel.Principal(items)); !(d < 1e-3) || math.Abs(tight.HeldOut.Kernel-loose.HeldOut.Kernel) > 0.01 {
		t.Errorf("the divergence is %g, and the held-out scores are %v and %v", d, tight.HeldOut, loose.HeldOut)
	}
	if unseen := loose.Kernel.Row(0); !(unseen[0] > 0 && unseen[0] < 1e-4) || floats.Norm(unseen[1:], 1) != 0 {
		t.Errorf("an unseen item has the row %v", unseen)
	}
}

func maskOf(subset []int) (mask int) {
	for _, i := range subset {
		mask |= 1 << i
	}
	return mask
}

func nonEmptyOf(subsets [][]int) [][]int {
	return slices.DeleteFunc(subsets, func(subset []int) bool { return len(subset) == 0 })
}

// sampleOf draws from l, and records the empty sets or not.
func sampleOf(l linalg.Matrix, count int, nonEmpty bool, random *rand.Rand) *sample {
	subsets := draw(l, count, random)
	if nonEmpty {
		subsets = nonEmptyOf(subsets)
	}
	s := newSample(l.Rows, subsets)
	s.nonEmpty = nonEmpty
	return s
}

// lawOf enumerates the probabilities of the sets that s would record.
func (s *sample) lawOf(l kernel) []float64 {
	var p []float64
	switch l := l.(type) {
	case dense:
		p = enumerate(l.Matrix)
	case factored:
		p = enumerate(l.Dense())
	}
	if s.nonEmpty {
		p[0] = 0
	}
	floats.Scale(1/floats.Sum(p), p)
	return p
}

func frequencies(law []float64, n int) []float64 {
	rates := make([]float64, n)
	for mask, p := range law {
		for _, i := range subsetOf(mask) {
			rates[i] += p
		}
	}
	return rates
}

func TestLikelihoodsMatchEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := normalRows(6, 8, 0.25, random).RowGram()
	for _, nonEmpty := range []bool{false, true} {
		s := sampleOf(l, 5000, nonEmpty, random)
		lowRank := factored{s.lowRankStart(2, random)}
		for name, k := range map[string]kernel{"full": dense{l}, "low rank": lowRank, "independent": s.independent()} {
			want, law := 0.0, s.lawOf(k)
			for _, subset := range s.all {
				want += math.Log(law[maskOf(subset)]) / float64(len(s.all))
			}
			if !(math.Abs(s.logLikelihood(k)-want) < 1e-9) {
				t.Errorf("%s, non-empty %v: got %g, want %g", name, nonEmpty, s.logLikelihood(k), want)
			}
			for _, keep := range []float64{0, 0.6} {
				if !floats.EqualApprox(frequencies(s.lawOf(s.shrink(k, keep)), s.n), frequencies(law, s.n), 1e-4) {
					t.Errorf("%s, non-empty %v: shrinking by %g changes the frequencies", name, nonEmpty, keep)
				}
			}
		}
		// The likeliest independent items have the observed frequencies.
		got := frequencies(s.lawOf(s.independent()), s.n)
		if !floats.EqualApprox(got, s.rates(), 1e-4) {
			t.Errorf("non-empty %v: the frequencies are %v, want %v", nonEmpty, got, s.rates())
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for _, nonEmpty := range []bool{false, true} {
		// Small and large subsets take different routes.
		const n = smallOrder + 2
		s := newSample(n, [][]int{{1}, {1}, {0, 3, 9}, {2, 3}, subsetOf(1<<n - 2)})
		s.nonEmpty = nonEmpty
		for columns, objective := range map[int]func(x, gradient []float64) float64{n: s.fullObjective, 3: s.lowRankObjective} {
			x := normalRows(n, columns, 0.1, random).Data
			if columns == n {
				linalg.View(n, n, x).AddDiagonal(0.5)
			} else {
				floats.AddConst(0.4, x[:n])
			}
			got, scratch := make([]float64, len(x)), make([]float64, len(x))
			objective(x, got)
			want := fd.Gradient(nil, func(x []float64) float64 { return objective(x, scratch) }, x, &fd.Settings{Formula: fd.Central})
			if !floats.EqualApprox(got, want, 1e-5) {
				t.Errorf("%d columns, non-empty %v: got %v, want %v", columns, nonEmpty, got, want)
			}
		}
	}
}

func TestUnrecordedEmptySetsAreNoRepulsion(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(10, 10)), linalg.Identity(10).Shifted(0.1, 0)
	subsets := nonEmptyOf(draw(truth, 5000, random))
	for _, opts := range []Options{{Method: LBFGS}, {Method: LBFGS, Rank: 2}, {Method: Picard}, {Method: EM}} {
		// A stray blank line changes nothing.
		r := mustFit(t, append(subsets, nil), opts)
		if !r.NonEmpty || !(math.Abs(r.HeldOut.Kernel-r.HeldOut.Independent) < 0.01) {
			t.Errorf("%+v: held out %+v", opts, r.HeldOut)
		}
	}
	kept := mustFit(t, subsets, Options{Method: LBFGS, Empties: KeepEmpties})
	if kept.HeldOut.Kernel < kept.HeldOut.Independent+0.2 {
		t.Errorf("taken as whole, the sample gives %+v", kept.HeldOut)
	}
}

func TestLowRankKernelIsRecoveredWithoutItsEmptySets(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 11))
	truth := normalRows(10, 2, 0.4, random).RowGram()
	truth.AddDiagonal(0.03)
	r := mustFit(t, nonEmptyOf(draw(truth, 30_000, random)), Options{Method: LBFGS, Rank: 4})
	p, err := dpp.New(r.Kernel, r.Form)
	if err != nil {
		t.Fatal(err)
	}
	learned, err := p.Matrix(dpp.Likelihood)
	if err != nil || !(divergence(truth, learned) < 0.01) || r.HeldOut.Kernel < r.HeldOut.Independent+r.HeldOut.Margin {
		t.Errorf("the divergence is %g, and held out %+v (%v)", divergence(truth, learned), r.HeldOut, err)
	}
}

func TestAQualityThatIsNotThereIsUndetermined(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	points := normalRows(10, 2, 1, random)
	subsets := draw(planted(Gaussian, points, []float64{1, 0.7}), 1000, random)
	for _, draws := range []int{0, 1000} {
		r := mustFit(t, subsets, Options{Method: GaussianQuality, Points: points, Draws: draws})
		if r.Parameters[1].Undetermined || !r.Parameters[3].Undetermined || !r.Parameters[4].Undetermined {
			t.Errorf("%d draws: %+v", draws, r.Parameters)
		}
	}
}

// An independent L-BFGS on L = V Vᵀ reaches −9.030 on these registries, and −9.019 given a non-empty set.
func TestDefaultReachesTheBestKnownOptimum(t *testing.T) {
	text, err := os.ReadFile(realdata.Path(t, "baskets/gear.txt"))
	if err != nil {
		t.Fatal(err)
	}
	subsets, err := itemset.ParseSubsets(string(text), false)
	if err != nil {
		t.Fatal(err)
	}
	for empties, least := range map[Empties]float64{KeepEmpties: -9.0305, GuessEmpties: -9.0205} {
		r := mustFit(t, subsets.Sets, Options{Method: LBFGS, Empties: empties})
		if r.All.Kernel < least {
			t.Errorf("%s: stopped at %g", empties, r.All.Kernel)
		}
	}
}

func TestEliminateMatchesGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for n := 1; n < 2*smallOrder; n++ {
		m := normalRows(n, n+3, math.Pow(10, float64(n%3*20-20)), random).RowGram()
		var inverse mat.Dense
		if err := inverse.Inverse(mat.NewDense(n, n, m.Data)); err != nil {
			t.Fatal(err)
		}
		want, _ := mat.LogDet(mat.NewDense(n, n, m.Data))
		if plain, both := eliminate(m.Clone(), false), eliminate(m, true); !floats.EqualApprox([]float64{plain, both}, []float64{want, want}, 1e-9) {
			t.Errorf("order %d: got %g and %g, want %g", n, plain, both, want)
		}
		if floats.Distance(m.Data, inverse.RawMatrix().Data, 2) > 1e-9*floats.Norm(m.Data, 2) {
			t.Errorf("order %d: wrong inverse", n)
		}
	}
}

func TestSureStepsNeverLowerTheLikelihood(t *testing.T) {
	for name, propose := range map[Method]step{Picard: picard, EM: em} {
		for seed := range uint64(5) {
			random := rand.New(rand.NewPCG(seed, 2))
			s := sampleOf(normalRows(7, 4, 0.8, random).RowGram(), 200, seed%2 == 1, random)
			start := normalRows(7, 9, 1, random).RowGram()
			p := s.evaluate(start)
			for range 30 {
				next := s.evaluate(propose(p, 0))
				if !(next.objective >= p.objective-1e-12) {
					t.Fatalf("%s: a step went from %g to %g", name, p.objective, next.objective)
				}
				p = next
			}
			_, trace := s.climb(start, propose, climbing{300, 1e-3, func(int, float64) {}})
			if !slices.IsSorted(trace) || trace[len(trace)-1] < p.objective {
				t.Errorf("%s: the climb %v fell, or ended below %g", name, trace, p.objective)
			}
		}
	}
}

func TestFullKernelIsRecovered(t *testing.T) {
	if testing.Short() {
		t.Skip("fits eighteen kernels")
	}
	var divergences []float64
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 3))
		truth := normalRows(8, 3+int(seed), 0.7, random).RowGram()
		subsets := draw(truth, 20_000, random)
		for _, method := range []Method{LBFGS, Picard, EM} {
			r := mustFit(t, subsets, Options{Method: method, Empties: KeepEmpties})
			d := divergence(truth, r.Kernel)
			divergences = append(divergences, d)
			t.Logf("%s, rank %d: divergence %.4f in %d steps; held out %.3f", method, 3+seed, d, r.Steps, r.HeldOut)
			if !(d < 0.02) || r.HeldOut.Kernel < r.HeldOut.Independent+0.1 {
				t.Errorf("%s, seed %d: not recovered", method, seed)
			}
		}
	}
	// 36 parameters from 20,000 subsets cost about 0.001. One of these kernels ends on a lower peak.
	if slices.Sort(divergences); divergences[15] > 0.002 {
		t.Errorf("the divergences are %.4f", divergences)
	}
}

func TestShrinkingCurbsOverfitting(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(4, 4)), linalg.NewMatrix(12, 12)
	truth.AddDiagonal(0.4)
	subsets := draw(truth, 150, random)
	shrunk := divergence(truth, mustFit(t, subsets, Options{Method: Picard}).Kernel)
	plain := divergence(truth, mustFit(t, subsets, Options{Method: Picard, NoShrink: true}).Kernel)
	if !(shrunk < 0.8*plain) {
		t.Errorf("the divergence is %g with shrinking and %g without", shrunk, plain)
	}
}

func TestDegenerateSamplesGiveAKernel(t *testing.T) {
	for _, subsets := range [][][]int{{{0}}, {{3}, nil}, slices.Repeat([][]int{{0, 1, 2}}, 500), slices.Repeat([][]int{{0}, {1}}, 500)} {
		for _, method := range []Method{LBFGS, Picard, EM} {
			r := mustFit(t, subsets, Options{Method: method})
			if !(r.All.Kernel > r.All.Independent-0.05) || !r.Kernel.Cholesky() {
				t.Errorf("%s on %v: %+v", method, subsets[0], r.All)
			}
		}
	}
}

// planted builds a kernel on points of the plane from its formula.
func planted(method Method, x linalg.Matrix, v []float64) linalg.Matrix {
	l := linalg.NewMatrix(x.Rows, x.Rows)
	near := func(a, b []float64, width float64) float64 {
		return math.Exp(-math.Pow(floats.Distance(a, b, 2)/width, 2) / 2)
	}
	for i := range x.Rows {
		for j := range x.Rows {
			entry := near(x.Row(i), x.Row(j), v[1])
			switch method {
			case GaussianQuality:
				entry *= near(x.Row(i), v[3:], v[2]) * near(x.Row(j), v[3:], v[2])
			case Polynomial:
				entry = math.Pow(floats.Dot(x.Row(i), x.Row(j))+v[1], 3)
			}
			l.Row(i)[j] = v[0] * entry
		}
	}
	return l
}

func TestFamiliesAreRecovered(t *testing.T) {
	for method, truth := range map[Method][]float64{
		Gaussian: {1.5, 60}, GaussianQuality: {3, 50, 120, 40, -20}, Polynomial: {1e-13, 8000},
	} {
		random := rand.New(rand.NewPCG(5, 5))
		points := normalRows(10, 2, 100, random)
		r := mustFit(t, draw(planted(method, points, truth), 4000, random), Options{Method: method, Points: points, Draws: 1000})
		var values []float64
		for k, p := range r.Parameters {
			if width := p.High - p.Low; p.Undetermined || p.Value <= p.Low || p.Value >= p.High || math.Abs(p.Value-truth[k]) > width || width > math.Abs(truth[k]) {
				t.Errorf("%s: got %+v, want %g", method, p, truth[k])
			}
			values = append(values, p.Value)
		}
		if want := planted(method, points, values); !floats.EqualApprox(r.Kernel.Data, want.Data, 1e-8) {
			t.Errorf("%s of degree %d: the kernel is not that of its parameters", method, r.Degree)
		}
		if r.HeldOut.Kernel <= r.HeldOut.Independent {
			t.Errorf("%s: held out %+v", method, r.HeldOut)
		}
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("fits fifty kernels")
	}
	random, truth, covered := rand.New(rand.NewPCG(6, 6)), []float64{2, 0.8}, 0
	points := normalRows(6, 2, 1, random)
	const trials = 50
	for seed := range uint64(trials) {
		r := mustFit(t, draw(planted(Gaussian, points, truth), 400, random), Options{Method: Gaussian, Points: points, Draws: 1000, Seed: seed})
		for k, p := range r.Parameters {
			if p.Low <= truth[k] && truth[k] <= p.High {
				covered++
			}
		}
	}
	t.Logf("%d of %d intervals hold the truth", covered, 2*trials)
	if covered < 87 || covered == 2*trials {
		t.Error("that is not about 95%")
	}
}

func TestFitIsTheSameOnAnyNumberOfCores(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	subsets := draw(normalRows(8, 5, 0.7, random).RowGram(), 300, random)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, opts := range []Options{{Method: EM}, {Method: LBFGS}, {Method: LBFGS, Rank: 3}} {
		runtime.GOMAXPROCS(1)
		one := mustFit(t, subsets, opts)
		runtime.GOMAXPROCS(3)
		if !reflect.DeepEqual(one, mustFit(t, subsets, opts)) {
			t.Errorf("%+v: the results differ", opts)
		}
	}
}

func TestImpossibleInputsNameTheCause(t *testing.T) {
	line := linalg.Matrix{Rows: 4, Cols: 1, Stride: 1, Data: []float64{0, 1, 2, 2}}
	for want, c := range map[string]struct {
		subset []int
		opts   Options
	}{
		"no subset has an item": {nil, Options{Method: Picard}},
		"from 0 to 2":           {[]int{3}, Options{Method: EM, Items: 3}},
		"past the limit":        {[]int{1 << 30}, Options{Method: Picard}},
		"the same point":        {[]int{2, 3}, Options{Method: Gaussian, Points: line}},
		"has rank 2":            {[]int{0, 1, 2}, Options{Method: Polynomial, Points: line, Degree: 1}},
		"all the same":          {[]int{0}, Options{Method: Gaussian, Points: linalg.NewMatrix(2, 2)}},
	} {
		if _, err := Fit([][]int{c.subset}, c.opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkLowRankStep(b *testing.B) {
	const n = 30_000
	random, subsets := rand.New(rand.NewPCG(1, 1)), make([][]int, n)
	for t := range subsets {
		for range 1 + random.IntN(19) {
			subsets[t] = append(subsets[t], int(math.Pow(n, random.Float64())))
		}
		slices.Sort(subsets[t])
		subsets[t] = slices.Compact(subsets[t])
	}
	s := newSample(n, subsets)
	start := s.lowRankStart(10, random)
	for b.Loop() {
		s.climbLowRank(start, climbing{limit: 20, progress: func(int, float64) {}})
	}
}
