package topics

// nmf-kl, plsi and lda all share each value X[d,w] among the topics in
// proportion to W[d,t] H[w,t], and refit a factor to its sums of those shares.
// They differ only in the refit. The shares are recomputed for each factor and
// never stored, so a sweep costs O(non-zeros × k) and every half of it lowers
// the objective.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

const (
	// sweepsPerStep spreads the cost of the objective's logarithms.
	sweepsPerStep = 4
	// A fit stops when a step gains less than this part of its objective. That
	// of lda is an exponential, so its tolerance is one on the bound per word.
	mixtureTolerance, ldaTolerance = 1e-4, 5e-4
	// lda's priors fix a word's topic within a few sweeps, so plain EM goes first.
	warmUpSweeps, roughWarmUpSweeps = 40, 4
	// A weight below this part of the largest is positive only because of tiny.
	vanishedWeight = 1e-30
	// tiny keeps rates positive and products clear of slow subnormal numbers.
	tiny = 1e-100
)

// shareOut sets each row of shares, which may be own, to the part of that row of x
// that falls to each topic.
func shareOut(shares *mat.Dense, x *linalg.Sparse, own, other *mat.Dense) {
	eachRate(x, own, other, func(row int, rates, pull []float64) float64 {
		columns, values := x.Row(row)
		for n, value := range values {
			rates[n] = value / (rates[n] + tiny*tiny)
		}
		linalg.CombineRows(pull, other, columns, rates)
		out := shares.RawRowView(row)
		for t, weight := range own.RawRowView(row) {
			out[t] = weight*pull[t] + tiny
		}
		return 0
	})
}

// logLikelihood returns Σ x log(w hᵀ) over the stored values.
func logLikelihood(x *linalg.Sparse, w, h *mat.Dense) float64 {
	return eachRate(x, w, h, func(row int, rates, _ []float64) (sum float64) {
		_, values := x.Row(row)
		for n, value := range values {
			sum += value * math.Log(rates[n]+tiny*tiny)
		}
		return sum
	})
}

// eachRate sums what visit returns for each row of x, given own otherᵀ at the
// row's stored values and scratch space of a number per topic.
func eachRate(x *linalg.Sparse, own, other *mat.Dense, visit func(row int, rates, scratch []float64) float64) float64 {
	return sumRows(x.Rows, func(from, to int) (sum float64) {
		var rates []float64
		scratch := make([]float64, width(own))
		for row := from; row < to; row++ {
			columns, _ := x.Row(row)
			rates = slices.Grow(rates[:0], len(columns))[:len(columns)]
			linalg.DotRows(rates, other, columns, own.RawRowView(row))
			sum += visit(row, rates, scratch)
		}
		return sum
	})
}

// firstMixture returns W and H whose rows and columns, in that order, are distributions.
func (p *problem) firstMixture() *Model {
	w := p.positiveStart()
	h := times(p.xt, w)
	normalizeColumns(h)
	return &Model{Documents: w, Words: h}
}

// sweep is expectation-maximization, for H and then for W. Each column of H
// sums to 1 and each row of W to its document's length, which is where both
// the divergence and the likelihood are best.
func (p *problem) sweep(m *Model, sweeps int) {
	for range sweeps {
		shareOut(m.Words, p.xt, m.Words, m.Documents)
		normalizeColumns(m.Words)
		shareOut(m.Documents, p.x, m.Documents, m.Words)
	}
}

// fitMixture minimizes constant − Σ X log(W Hᵀ).
func (p *problem) fitMixture(constant float64) *Model {
	m := p.firstMixture()
	p.descend(m, mixtureTolerance, sumRounding*(p.sum+math.Abs(constant)), func() float64 {
		p.sweep(m, sweepsPerStep)
		return max(0, constant-logLikelihood(p.x, m.Documents, m.Words))
	})
	for _, factor := range []*mat.Dense{m.Documents, m.Words} {
		dropVanished(factor)
	}
	return m
}

// dropVanished turns the weights that only tiny has kept positive into zeros.
func dropVanished(factor *mat.Dense) {
	weights := entries(factor)
	floor := vanishedWeight * floats.Max(weights)
	for i, weight := range weights {
		if weight < floor {
			weights[i] = 0
		}
	}
}

func xLogX(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x * math.Log(x)
}

// fitKL minimizes Σ X log(X / W Hᵀ) − X + W Hᵀ over W, H ≥ 0 (Lee and Seung,
// 2001). After a sweep the last two terms cancel.
func fitKL(p *problem) *Model { return p.fitMixture(floats.Sum(mapped(p.x.Value, xLogX))) }

// fitPLSI minimizes −Σ X log(W Hᵀ), where a row of W is p(topic | document) and
// a column of H is p(word | topic) (Hofmann, 1999).
func fitPLSI(p *problem) *Model {
	lengths := p.xt.ColumnSums()
	m := p.fitMixture(floats.Sum(mapped(lengths, xLogX)))
	for row, length := range lengths {
		floats.Scale(inverse(length), m.Documents.RawRowView(row))
	}
	return m
}

// klEncoder runs EM on W alone, from equal weights.
func klEncoder(m *Model) encoder {
	return func(x *linalg.Sparse, w *mat.Dense) {
		floats.AddConst(1, entries(w))
		for range encodingSweeps {
			shareOut(w, x, w, m.Words)
		}
		dropVanished(w)
	}
}

func plsiEncoder(m *Model) encoder {
	encode := klEncoder(m)
	return func(x *linalg.Sparse, w *mat.Dense) {
		encode(x, w)
		normalizeRows(w)
	}
}
