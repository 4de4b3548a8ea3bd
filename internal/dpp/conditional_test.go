package dpp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/dpp"
)

// conditionalCase is a small random ground set with a θ.
type conditionalCase struct {
	features   *mat.Dense
	similarity *mat.SymDense
	theta      []float64
}

func newConditionalCase(seed uint64, n, width int) conditionalCase {
	random := rand.New(rand.NewPCG(seed, 0))
	normal := func(count int) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		return values
	}
	vectors := mat.NewDense(n, n+2, normal(n*(n+2)))
	for i := range n {
		floats.Scale(1/floats.Norm(vectors.RawRowView(i), 2), vectors.RawRowView(i))
	}
	c := conditionalCase{mat.NewDense(n, width, normal(n*width)), new(mat.SymDense), normal(width)}
	c.similarity.SymOuterK(1, vectors)
	return c
}

// weight is det(L_Y), straight from the definition.
func (c conditionalCase) weight(items []int) float64 {
	if len(items) == 0 {
		return 1
	}
	var minor mat.SymDense
	minor.SubsetSym(c.similarity, items)
	weight := mat.Det(&minor)
	for _, item := range items {
		weight *= math.Exp(floats.Dot(c.theta, c.features.RawRowView(item)))
	}
	return weight
}

func TestConditionalAgreesWithEnumeration(t *testing.T) {
	const n, width = 7, 3
	chosen := []int{1, 4, 5}
	for seed := range uint64(10) {
		c := newConditionalCase(seed, n, width)
		normalizer, expected := 0.0, make([]float64, width)
		for mask := range 1 << n {
			var items []int
			for item := range n {
				if mask>>item&1 == 1 {
					items = append(items, item)
				}
			}
			weight := c.weight(items)
			normalizer += weight
			for _, item := range items {
				floats.AddScaled(expected, weight, c.features.RawRowView(item))
			}
		}
		gradient := floats.ScaleTo(expected, -1/normalizer, expected)
		for _, item := range chosen {
			floats.Add(gradient, c.features.RawRowView(item))
		}
		got := dpp.NewConditional(c.features, c.similarity, chosen).LogLikelihood(c.theta, false)
		if want := math.Log(c.weight(chosen) / normalizer); math.Abs(got.Value-want) > 1e-9 {
			t.Errorf("seed %d: log-likelihood %v, want %v", seed, got.Value, want)
		}
		if !floats.EqualApprox(got.Gradient, gradient, 1e-9) {
			t.Errorf("seed %d: gradient %v, want %v", seed, got.Gradient, gradient)
		}
	}
}

func TestConditionalAgreesWithFiniteDifferences(t *testing.T) {
	const n, width = 12, 4
	for seed := range uint64(10) {
		c := newConditionalCase(seed, n, width)
		conditional := dpp.NewConditional(c.features, c.similarity, []int{0, 7})
		got := conditional.LogLikelihood(c.theta, true)
		gradient := fd.Gradient(nil, func(theta []float64) float64 { return conditional.LogLikelihood(theta, false).Value }, c.theta, &fd.Settings{Formula: fd.Central})
		if !floats.EqualApprox(got.Gradient, gradient, 1e-6) {
			t.Errorf("seed %d: gradient %v, want %v", seed, got.Gradient, gradient)
		}
		hessian := mat.NewDense(width, width, nil)
		fd.Jacobian(hessian, func(out, theta []float64) { copy(out, conditional.LogLikelihood(theta, false).Gradient) }, c.theta, &fd.JacobianSettings{Formula: fd.Central})
		if !mat.EqualApprox(got.Hessian, hessian, 1e-6) {
			t.Errorf("seed %d: Hessian\n%v\nwant\n%v", seed, mat.Formatted(got.Hessian), mat.Formatted(hessian))
		}
	}
}

func TestConditionalSurvivesTwinsAndOverflow(t *testing.T) {
	features, twins := mat.NewDense(2, 1, []float64{1, 1}), mat.NewSymDense(2, []float64{1, 1, 1, 1})
	conditional := dpp.NewConditional(features, twins, []int{0, 1})
	if got, want := conditional.LogLikelihood([]float64{0}, false).Value, math.Log(1.0/3); math.Abs(got-want) > 1e-12 {
		t.Errorf("two chosen twins give %v, want that of one, %v", got, want)
	}
	if got := conditional.LogLikelihood([]float64{5000}, true).Value; !math.IsInf(got, -1) {
		t.Errorf("an overflowing θ gives %v, want -Inf", got)
	}
}
