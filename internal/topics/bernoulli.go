package topics

// bernoulli, or logistic PCA, reads only whether a document has a word. With B
// the pattern of non-zeros and Θ the log odds, it minimizes
//
//	Σ log(1 + exp Θ) − B Θ + λ/2 (‖W‖² + ‖H‖² + ‖a‖²)
//
// The penalty on a keeps it finite for a document with no word, or with all.

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// bernoulliRidge is the default λ, chosen by how well topics match the
// clusters of news articles and of review sentences.
const bernoulliRidge = 8

func fitBernoulli(p *problem) *Model { return p.bernoulli(p.ownWords()) }

func (p *problem) bernoulli(ownWords int) *Model {
	weighted := p.weighted
	if weighted == p.x {
		weighted = presence(weighted) // a matrix that came ready made: its values must not steer the start
	}
	p = newProblem(presence(p.x), weighted, p.Options)
	loss := p.newLoss(bernoulliPartition, ownWords)
	loss.lambda = p.ridgeOr(bernoulliRidge)
	// Half a document on each side keeps the first odds finite.
	const half = 0.5
	offsets := make([]float64, len(loss.totals))
	for column, present := range loss.totals {
		absent := float64(p.x.Rows)*loss.sizes[column] - present
		offsets[column] = math.Log((present + half) / (absent + half))
	}
	return p.minimize(loss, offsets)
}

// presence returns x with 1 for each value above 0.
func presence(x *linalg.Sparse) *linalg.Sparse {
	pattern := x.CloneValues()
	for i, value := range pattern.Value {
		if value > 0 {
			pattern.Value[i] = 1
		}
	}
	return pattern
}

// bernoulliPartition sums log(1 + exp θ), as max(θ, 0) + log(1 + exp −|θ|), which cannot overflow.
func bernoulliPartition(cells, scratch []float64, pooled, _ float64) float64 {
	// A logarithm is slow, so it is taken of a product of this many factors, each at most 2.
	const factorsPerLog = 512
	for i, theta := range cells {
		scratch[i] = -math.Abs(theta)
	}
	linalg.ExpBelow(scratch, 0)
	last := len(cells) - 1
	sum := (pooled - 1) * (max(0, cells[last]) + math.Log1p(scratch[last]))
	for from := 0; from <= last; from += factorsPerLog {
		product := 1.0
		for i := from; i < min(len(cells), from+factorsPerLog); i++ {
			odds := scratch[i]
			product *= 1 + odds
			if cells[i] > 0 {
				sum += cells[i]
				cells[i] = 1 / (1 + odds)
			} else {
				cells[i] = odds / (1 + odds)
			}
		}
		sum += math.Log(product)
	}
	cells[last] *= pooled
	return sum
}

func bernoulliEncoder(m *Model) encoder {
	encode := exponentialEncoder(m, bernoulliPartition)
	return func(x *linalg.Sparse, w *mat.Dense) { encode(presence(x), w) }
}
