package topics

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

func mustApply(t *testing.T, m *Model, x *mat.Dense) *Model {
	t.Helper()
	if err := m.Check(); err != nil {
		t.Fatalf("%s: %v", m.Method, err)
	}
	applied, err := m.Apply(height(x), func(from, to int) (counts, weighted *linalg.Sparse) {
		batch := sparseOf(rowRange(x, from, to))
		return batch, batch
	})
	if err != nil {
		t.Fatalf("%s: %v", m.Method, err)
	}
	return applied
}

func TestApplyGivesTheFittedDocumentsTheirWeights(t *testing.T) {
	x := planted(150, 5, 1)
	for _, method := range Methods() {
		m := mustFit(t, method, x, Options{K: 5})
		applied := mustApply(t, m, x)
		if method == "stc" { // its fit stops furthest from the optimum, so the objectives are compared
			objective := coder{x: sparseOf(x), Model: applied, gamma: m.Gamma, rho: stcRho}.refitDocuments(mat.DenseCopyOf(m.Documents))
			if !(objective <= m.Objective) || !slices.Equal(applied.Main, m.Main) {
				t.Errorf("stc: the objective went from %g to %g", m.Objective, objective)
			}
			continue
		}
		// The first three are exact. The others stop short of their optimum in the fit.
		tolerance := 0.05
		if slices.Contains(Methods()[:3], method) {
			tolerance = 1e-6
		}
		if gap := distance(applied.Documents, m.Documents) / mat.Norm(m.Documents, 2); !(gap < tolerance) || !slices.Equal(applied.Main, m.Main) {
			t.Errorf("%s: the weights differ by %.2g of their size", method, gap)
		}
	}
}

func TestApplyWithPooledWords(t *testing.T) {
	x := planted(60, 4, 1)
	for method, fit := range map[string]func(*problem, int) *Model{"poisson": (*problem).poisson, "bernoulli": (*problem).bernoulli} {
		m := fit(newProblem(sparseOf(x), sparseOf(x), Options{K: 3}), 50)
		m.Method = method
		if gap := distance(mustApply(t, m, x).Documents, m.Documents) / mat.Norm(m.Documents, 2); !(gap < 0.05) {
			t.Errorf("%s: the weights differ by %.2g of their size", method, gap)
		}
	}
}

func TestApplyGivesNewDocumentsTheirTopics(t *testing.T) {
	const k = 5
	fresh := planted(40, k, 2).Grow(1, 0).(*mat.Dense)
	for _, method := range Methods() {
		m := mustFit(t, method, planted(150, k, 1), Options{K: k})
		applied := mustApply(t, m, fresh)
		for row, main := range applied.Main[:40] {
			if main != m.Main[row%k] {
				t.Errorf("%s: document %d has topic %d, not %d", method, row, main, m.Main[row%k])
			}
		}
		if applied.Main[40] != -1 {
			t.Errorf("%s: the empty document has topic %d", method, applied.Main[40])
		}
		alone := mustApply(t, m, rowRange(fresh, 7, 8))
		if !floats.EqualApprox(alone.Documents.RawRowView(0), applied.Documents.RawRowView(7), 1e-12) {
			t.Errorf("%s: a document's weights depend on the other documents", method)
		}
	}
}

func TestAxesAreOrthonormalAndSpanTheTopics(t *testing.T) {
	m := mustFit(t, "nmf", planted(60, 3, 1), Options{K: 3})
	axes := m.Axes(nil)
	checkClose(t, "distance from the identity", distance(gram(axes), mat.DenseCopyOf(mat.NewDiagDense(3, []float64{1, 1, 1}))), 0, 1e-10)
	checkClose(t, "distance from the topics", distance(product(axes, product(axes.T(), m.Words)), m.Words), 0, 1e-10)
}
