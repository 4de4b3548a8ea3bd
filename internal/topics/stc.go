package topics

// Sparse topical coding (Zhu and Xing, 2011) gives each stored value x its own
// code s ≥ 0, near its document's code θ, a row of W. With β its word's row of H:
//
//	Σ over values: x log(x / s·β) − x + s·β + γ‖s − θ‖² + ρ‖s‖₁,  plus λ‖W‖₁
//
// The best s has a closed form, so it is found afresh whenever it is needed and
// the non-zeros × k codes are never stored.

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

const (
	stcTolerance = 5e-4 // the relative gain below which the fit stops
	// γ is gammaPerUnit over the mean non-zero, and the default λ is a row's
	// non-zeros over wordsPerLambda. Both follow the data's scale.
	gammaPerUnit, wordsPerLambda = 3, 16
	stcRho                       = 1
	// Newton's method for a topic stops after newtonSteps, or when its sum is within sumTolerance of 1.
	newtonSteps, sumTolerance = 100, 1e-12
	// leastWordWeight keeps each word possible in each topic while the fit runs.
	leastWordWeight = 1e-40
)

type coder struct {
	x, xt *linalg.Sparse
	*Model
	gamma, rho float64
}

func fitSTC(p *problem) *Model {
	m := p.firstMixture()
	floats.Scale(p.meanValue(), entries(m.Documents))
	// The word codes' pull on θ grows with a document's words, so λ must too.
	m.Lambda = p.lambdaOr(float64(len(p.x.Value)) / float64(p.x.Rows) / wordsPerLambda)
	m.Gamma = gammaPerUnit / p.meanValue()
	c := coder{x: p.x, xt: p.xt, Model: m, gamma: m.Gamma, rho: stcRho}
	usage, shares := mat.DenseCopyOf(m.Words), mat.DenseCopyOf(m.Words)
	next := mat.DenseCopyOf(m.Documents)
	c.refitDocuments(next)
	p.descend(m, stcTolerance, 0, func() float64 {
		m.Documents, next = next, m.Documents
		c.refitWords(usage, shares)
		return c.refitDocuments(next)
	})
	dropVanished(m.Words)
	return m
}

// stcEncoder repeats the fit's step for W, from the same kind of start.
func stcEncoder(m *Model) encoder {
	start := plsiEncoder(m)
	return func(x *linalg.Sparse, w *mat.Dense) {
		start(x, w)
		floats.Scale(gammaPerUnit/m.Gamma, entries(w))
		current := &Model{Documents: mat.DenseCopyOf(w), Words: m.Words, Lambda: m.Lambda}
		c := coder{x: x, Model: current, gamma: m.Gamma, rho: stcRho}
		for range encodingSweeps {
			c.refitDocuments(w)
			current.Documents.Copy(w)
		}
	}
}

// encode sets code to the best s for the value x and returns s·β. The optimum
// is s = max(0, a + u β) with a = θ − (β + ρ)/2γ and u = x / (2γ s·β). Taking a
// set of topics as the positive ones makes that a quadratic in u.
func (c coder) encode(code []float64, x float64, theta, beta []float64) float64 {
	step := 1 / (2 * c.gamma)
	code, beta = code[:len(theta)], beta[:len(theta)]
	// u starts above its root, where any one topic alone would put it, and falls.
	linear, square, strongest := 0.0, 0.0, 0
	for t, weight := range beta {
		code[t] = theta[t] - step*(weight+c.rho)
		if code[t] > 0 {
			linear, square = linear+code[t]*weight, square+weight*weight
		} else if weight > beta[strongest] {
			strongest = t
		}
	}
	weight := beta[strongest]
	if code[strongest] <= 0 && (square == 0 || code[strongest]+positiveRoot(square, linear, step*x)*weight > 0) {
		linear, square = linear+code[strongest]*weight, square+weight*weight
	}
	u := positiveRoot(square, linear, step*x)
	for range theta {
		before := square
		linear, square = 0, 0
		for t, weight := range beta {
			if code[t]+u*weight > 0 {
				linear, square = linear+code[t]*weight, square+weight*weight
			}
		}
		if square == before || square == 0 {
			break
		}
		u = min(u, positiveRoot(square, linear, step*x))
	}
	for t, weight := range beta {
		code[t] = max(0, code[t]+u*weight)
	}
	return linalg.Dot(code, beta) + tiny*tiny
}

// positiveRoot solves a u² + b u = c for u ≥ 0, without cancellation.
func positiveRoot(a, b, c float64) float64 {
	root := math.Sqrt(b*b + 4*a*c)
	if b > 0 {
		return 2 * c / (b + root)
	}
	return (root - b) * inverse(2*a)
}

// refitDocuments returns the model's objective and writes a better W to next.
func (c coder) refitDocuments(next *mat.Dense) float64 {
	return sumRows(c.x.Rows, func(from, to int) (objective float64) {
		code := make([]float64, width(next))
		for row := from; row < to; row++ {
			theta, total := c.Documents.RawRowView(row), next.RawRowView(row)
			clear(total)
			columns, values := c.x.Row(row)
			for n, x := range values {
				rate := c.encode(code, x, theta, c.Words.RawRowView(int(columns[n])))
				objective += rate - x + rate*xLogX(x/rate)
				for t, s := range code {
					total[t] += s
					objective += c.gamma*(s-theta[t])*(s-theta[t]) + c.rho*s
				}
			}
			objective += c.Lambda * floats.Sum(theta)
			for t, sum := range total {
				total[t] = max(0, sum-c.Lambda/(2*c.gamma)) * inverse(float64(len(values)))
			}
		}
		return objective
	})
}

// refitWords improves H by one step of expectation-maximization.
func (c coder) refitWords(usage, shares *mat.Dense) {
	k := width(usage)
	eachRange(c.xt.Rows, func(from, to int) {
		code := make([]float64, k)
		for word := from; word < to; word++ {
			beta, used, share := c.Words.RawRowView(word), usage.RawRowView(word), shares.RawRowView(word)
			clear(used)
			clear(share)
			documents, values := c.xt.Row(word)
			for n, x := range values {
				rate := c.encode(code, x, c.Documents.RawRowView(int(documents[n])), beta)
				linalg.Axpy(1, code, used)
				linalg.Axpy(x/rate, code, share)
			}
			floats.Mul(share, beta)
		}
	})
	parallel.For(k, func(t int) {
		c.Words.SetCol(t, bestTopic(mat.Col(nil, t, usage), mat.Col(nil, t, shares)))
	})
}

// bestTopic minimizes Σ usage β − shares log β over Σ β ≤ 1. The answer is
// shares / (usage + ν), where Newton's method on 1/Σβ climbs to ν from below.
func bestTopic(usage, shares []float64) []float64 {
	beta := make([]float64, len(usage))
	for nu, steps := 0.0, 0; steps < newtonSteps; steps++ {
		sum, slope := 0.0, 0.0
		for word, share := range shares {
			if share > 0 {
				scale := 1 / (usage[word] + nu)
				beta[word] = share * scale
				sum, slope = sum+beta[word], slope+beta[word]*scale
			}
		}
		if sum <= 1+sumTolerance {
			break
		}
		nu += sum * (sum - 1) / slope
	}
	floats.AddConst(leastWordWeight, beta)
	return beta
}
