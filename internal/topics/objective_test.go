package topics

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/optimize"

	"dppsum/internal/linalg"
)

// sumCells adds up f over all cells of two matrices.
func sumCells(x, theta *mat.Dense, f func(i, j int, x, theta float64) float64) (sum float64) {
	for i := range height(x) {
		for j := range width(x) {
			sum += f(i, j, x.At(i, j), theta.At(i, j))
		}
	}
	return sum
}

func divergenceOf(x, rate float64) float64 {
	if x == 0 {
		return rate
	}
	return x*math.Log(x/rate) - x + rate
}

func densePoisson(x *mat.Dense, m *Model) float64 {
	return sumCells(x, fitted(m), func(i, j int, x, theta float64) float64 {
		return divergenceOf(x, math.Exp(theta+m.DocumentOffsets[i]+m.WordOffsets[j]))
	}) + m.Lambda/2*(math.Pow(mat.Norm(m.Documents, 2), 2)+math.Pow(mat.Norm(m.Words, 2), 2))
}

func TestObjectivesAreThoseOfTheFactors(t *testing.T) {
	x := planted(70, 5, 1).Grow(1, 1).(*mat.Dense)
	for method, objective := range map[string]func(*Model) float64{
		"nmf":       func(m *Model) float64 { return distance(x, fitted(m)) },
		"poisson":   func(m *Model) float64 { return densePoisson(x, m) },
		"bernoulli": func(m *Model) float64 { return denseBernoulli(x, m) },
		"sparse": func(m *Model) float64 {
			return math.Pow(distance(x, fitted(m)), 2)/2 + m.Lambda*floats.Norm(entries(m.Documents), 1)
		},
		"nmf-kl": func(m *Model) float64 {
			return sumCells(x, fitted(m), func(_, _ int, x, rate float64) float64 { return divergenceOf(x, rate) })
		},
		"plsi": func(m *Model) float64 {
			checkClose(t, "a document's mixture", floats.Sum(m.Documents.RawRowView(0)), 1, 1e-12)
			checkClose(t, "a topic's words", mat.Sum(m.Words.ColView(0)), 1, 1e-12)
			return sumCells(x, fitted(m), func(_, _ int, x, p float64) float64 { return -x * math.Log(p+1e-300) })
		},
	} {
		m := mustFit(t, method, x, Options{K: 4})
		checkClose(t, method, m.Objective, objective(m), 1e-9)
		if signed := method == "poisson" || method == "bernoulli" || method == "sparse"; !signed && min(mat.Min(m.Documents), mat.Min(m.Words)) < 0 {
			t.Errorf("%s has a negative weight", method)
		}
	}
}

func TestPoissonStaysExactWhenRareWordsArePooled(t *testing.T) {
	x := planted(40, 4, 1)
	m := newProblem(sparseOf(x), sparseOf(x), Options{K: 3}).poisson(50)
	checkClose(t, "objective", m.Objective, densePoisson(x, m), 1e-9)
}

func denseBernoulli(x *mat.Dense, m *Model) float64 {
	penalty := math.Pow(mat.Norm(m.Documents, 2), 2) + math.Pow(mat.Norm(m.Words, 2), 2) + floats.Dot(m.DocumentOffsets, m.DocumentOffsets)
	return m.Lambda/2*penalty + sumCells(x, fitted(m), func(i, j int, x, theta float64) float64 {
		probability := 1 / (1 + math.Exp(-theta-m.DocumentOffsets[i]-m.WordOffsets[j]))
		if x > 0 {
			return -math.Log(probability)
		}
		return -math.Log1p(-probability)
	})
}

func TestBernoulliStaysExactWhenRareWordsArePooled(t *testing.T) {
	x := planted(40, 4, 1)
	m := newProblem(sparseOf(x), sparseOf(x), Options{K: 3}).bernoulli(50)
	checkClose(t, "objective", m.Objective, denseBernoulli(x, m), 1e-9)
}

// The reference is BFGS on the dense formula, with finite differences for a gradient and a random start.
func TestBernoulliReachesTheOptimumOfTheDenseFormula(t *testing.T) {
	const rows, cols, k, lambda = 12, 8, 2, 0.7
	random := rand.New(rand.NewPCG(1, 1))
	x := mat.NewDense(rows, cols, nil)
	x.Apply(func(i, j int, _ float64) float64 {
		if (i%3 == j%3) != (random.IntN(8) == 0) {
			return float64(1 + random.IntN(5))
		}
		return 0
	}, x)
	loss := func(v []float64) float64 {
		offsets := v[(rows+cols)*k:]
		return denseBernoulli(x, &Model{
			Documents: mat.NewDense(rows, k, v[:rows*k]), Words: mat.NewDense(cols, k, v[rows*k:][:cols*k]),
			DocumentOffsets: offsets[:rows], WordOffsets: offsets[rows:], Lambda: lambda,
		})
	}
	start := mapped(make([]float64, (rows+cols)*(k+1)), func(float64) float64 { return random.NormFloat64() / 10 })
	want, err := optimize.Minimize(optimize.Problem{
		Func: loss,
		Grad: func(gradient, v []float64) { fd.Gradient(gradient, loss, v, &fd.Settings{Formula: fd.Central}) },
	}, start, &optimize.Settings{GradientThreshold: 1e-4}, &optimize.BFGS{})
	if err != nil {
		t.Fatal(err)
	}
	checkClose(t, "objective", mustFit(t, "bernoulli", x, Options{K: k, Lambda: lambda}).Objective, want.F, 1e-3)
}

func TestBernoulliReadsOnlyPresence(t *testing.T) {
	counts := planted(40, 3, 1)
	var pattern mat.Dense
	pattern.Apply(func(_, _ int, count float64) float64 { return min(1, count) }, counts)
	if !mat.Equal(mustFit(t, "bernoulli", counts, Options{K: 3}).Words, mustFit(t, "bernoulli", &pattern, Options{K: 3}).Words) {
		t.Error("counts and their pattern give different topics")
	}
}

func TestExponentialGradients(t *testing.T) {
	x := presence(sparseOf(planted(12, 1, 1)))
	for name, partition := range map[string]logPartition{"poisson": poissonPartition, "bernoulli": bernoulliPartition} {
		p := newProblem(x, x, Options{K: 2})
		loss := p.newLoss(partition, 20)
		loss.lambda = 0.7
		at := loss.begin(p.positiveStart(), floats.Span(make([]float64, loss.x.Cols), -2, 1))
		floats.AddConst(0.1, at)
		want := fd.Gradient(nil, loss.evaluate, at, &fd.Settings{Formula: fd.Central})
		loss.evaluate(at)
		if !floats.EqualApprox(loss.gradient, want, 1e-6) {
			t.Errorf("%s: gradient %v, want %v", name, loss.gradient, want)
		}
	}
}

// With one topic the posterior is exact, so the bound is the Dirichlet-multinomial evidence.
func TestLDAOfOneTopicIsTheEvidence(t *testing.T) {
	x := planted(20, 2, 1)
	evidence := logGamma(float64(width(x))) - logGamma(float64(width(x))+mat.Sum(x))
	for _, count := range columnSums(x) {
		evidence += logGamma(1 + count)
	}
	checkClose(t, "perplexity", mustFit(t, "lda", x, Options{K: 1}).Objective, math.Exp(-evidence/mat.Sum(x)), 1e-8)
}

func TestDirichletDivergenceMatchesItsIntegral(t *testing.T) {
	const prior, a, b, points = 1.5, 4.0, 2.5, 100_000
	logDensity := func(p, a, b float64) float64 { return (a-1)*math.Log(p) + (b-1)*math.Log(1-p) - mathext.Lbeta(a, b) }
	want := 0.0
	for i := range points {
		p := (float64(i) + 0.5) / points
		want += math.Exp(logDensity(p, a, b)) * (logDensity(p, a, b) - logDensity(p, prior, prior)) / points
	}
	counts := []float64{a - prior, b - prior}
	checkClose(t, "by rows", dirichlets{prior: prior, counts: mat.NewDense(1, 2, counts), inRows: true}.divergence(), want, 1e-7)
	checkClose(t, "by columns", dirichlets{prior: prior, counts: mat.NewDense(2, 1, counts)}.divergence(), want, 1e-7)
}

func TestWordCodesAreOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		c := coder{gamma: 0.1 + random.ExpFloat64(), rho: random.ExpFloat64()}
		x, theta, beta, code := random.ExpFloat64(), make([]float64, 6), make([]float64, 6), make([]float64, 6)
		for t := range theta {
			theta[t], beta[t] = max(0, random.NormFloat64()), math.Pow(random.Float64(), 8)
		}
		rate := c.encode(code, x, theta, beta)
		for k, s := range code {
			slope := beta[k]*(1-x/rate) + 2*c.gamma*(s-theta[k]) + c.rho
			if !(slope > -1e-7) || s > 0 && slope > 1e-7 {
				t.Fatalf("code %v for θ %v and β %v has slope %g along %d", code, theta, beta, slope, k)
			}
		}
	}
}

func TestSparseLearnsAnOvercompleteDictionary(t *testing.T) {
	const atoms, dims, rows = 12, 8, 360
	random := rand.New(rand.NewPCG(1, 1))
	truth, x := mat.NewDense(atoms, dims, nil), mat.NewDense(rows, dims, nil)
	truth.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, truth)
	for atom := range atoms {
		normalize(truth.RawRowView(atom))
	}
	for row := range rows {
		linalg.Axpy(1+random.Float64(), truth.RawRowView(row%atoms), x.RawRowView(row))
		linalg.Axpy(random.Float64()/3, truth.RawRowView(random.IntN(atoms)), x.RawRowView(row))
	}
	cosines := product(truth, mustFit(t, "sparse", x, Options{K: atoms, Lambda: 0.2}).Words)
	for atom := range atoms {
		checkClose(t, "cosine with the nearest learned atom", floats.Norm(cosines.RawRowView(atom), math.Inf(1)), 1, 0.02)
	}
}

func TestSparseMethodsGiveExactZeros(t *testing.T) {
	for _, method := range []string{"sparse", "stc"} {
		weights := entries(mustFit(t, method, planted(100, 5, 1), Options{K: 5}).Documents)
		if zeros := floats.Count(func(w float64) bool { return w == 0 }, weights); zeros < len(weights)/5 {
			t.Errorf("%s: %d of %d codes are zero", method, zeros, len(weights))
		}
	}
}
