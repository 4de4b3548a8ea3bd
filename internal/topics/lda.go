package topics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"

	"dppsum/internal/linalg"
)

// fitLDA is batch variational Bayes with both Dirichlet priors at 1/k (Blei, Ng
// and Jordan, 2003). W and H are the posterior means.
func fitLDA(p *problem) *Model {
	warmUp := warmUpSweeps
	if p.rough {
		warmUp = roughWarmUpSweeps
	}
	m := p.firstMixture()
	p.sweep(m, warmUp)
	prior := 1 / float64(width(m.Words))
	documents := dirichlets{prior: prior, counts: mat.DenseCopyOf(m.Documents), weights: m.Documents, inRows: true}
	words := dirichlets{prior: prior, counts: mat.DenseCopyOf(m.Words), weights: m.Words}
	p.descend(m, ldaTolerance, 0, func() float64 {
		for range sweepsPerStep {
			shareOut(words.counts, p.xt, words.weights, documents.weights)
			words.reweigh()
			shareOut(documents.counts, p.x, documents.weights, words.weights)
			documents.reweigh()
		}
		bound := logLikelihood(p.x, documents.weights, words.weights) - documents.divergence() - words.divergence()
		return min(math.Exp(-bound/p.sum), math.MaxFloat64)
	})
	m.Documents, m.Words = documents.counts, words.counts
	floats.AddConst(prior, entries(m.Documents))
	floats.AddConst(prior, entries(m.Words))
	normalizeRows(m.Documents)
	normalizeColumns(m.Words)
	return m
}

// ldaEncoder finds each document's variational posterior, with the topics at their posterior means.
func ldaEncoder(m *Model) encoder {
	warmUp := klEncoder(m)
	return func(x *linalg.Sparse, w *mat.Dense) {
		warmUp(x, w)
		documents := dirichlets{prior: 1 / float64(width(w)), counts: w, weights: mat.DenseCopyOf(w), inRows: true}
		for range encodingSweeps / sweepsPerStep {
			documents.reweigh()
			shareOut(w, x, documents.weights, m.Words)
		}
		floats.AddConst(documents.prior, entries(w))
		normalizeRows(w)
	}
}

// dirichlets is a posterior Dirichlet(prior + counts) for each row, or each column.
type dirichlets struct {
	prior   float64
	counts  *mat.Dense
	weights *mat.Dense // exp E[log p]
	inRows  bool
}

// negligible is the share of the prior below which a count changes nothing.
// Most are, since a word belongs to few topics.
const negligible = 1e-13

// totals returns the sum of the parameters of each distribution.
func (d dirichlets) totals() []float64 {
	if !d.inRows {
		sums := columnSums(d.counts)
		floats.AddConst(d.prior*float64(height(d.counts)), sums)
		return sums
	}
	sums := make([]float64, height(d.counts))
	for row := range sums {
		sums[row] = floats.Sum(d.counts.RawRowView(row)) + d.prior*float64(width(d.counts))
	}
	return sums
}

func (d dirichlets) reweigh() {
	scales := mapped(d.totals(), func(total float64) float64 { return math.Exp(-mathext.Digamma(total)) })
	// With many topics the prior's weight underflows.
	unseen := math.Exp(mathext.Digamma(d.prior)) + tiny
	eachRange(height(d.counts), func(from, to int) {
		for row := from; row < to; row++ {
			weights := d.weights.RawRowView(row)
			for t, count := range d.counts.RawRowView(row) {
				weights[t] = unseen
				if count > negligible*d.prior {
					weights[t] = math.Exp(mathext.Digamma(d.prior+count)) + tiny
				}
			}
			if d.inRows {
				floats.Scale(scales[row], weights)
			} else {
				floats.Mul(weights, scales)
			}
		}
	})
}

// divergence sums the Kullback-Leibler divergences of the posteriors from the prior.
func (d dirichlets) divergence() float64 {
	unseen := logGamma(d.prior)
	sum := sumRows(height(d.counts), func(from, to int) (sum float64) {
		k := width(d.counts)
		for _, count := range entries(d.counts)[from*k : to*k] {
			if count > negligible*d.prior {
				sum += count*mathext.Digamma(d.prior+count) - logGamma(d.prior+count) + unseen
			}
		}
		return sum
	})
	totals := d.totals()
	priorTotal := d.prior * float64(len(entries(d.counts))/len(totals))
	for _, total := range totals {
		sum += logGamma(total) - logGamma(priorTotal) - (total-priorTotal)*mathext.Digamma(total)
	}
	return sum
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}
