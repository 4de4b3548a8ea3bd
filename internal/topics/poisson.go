package topics

// poisson takes each value as a count with the rate exp Θ, and minimizes
//
//	Σ X log(X / exp Θ) − X + exp Θ + λ/2 (‖W‖² + ‖H‖²)
//
// The best a has a closed form, so the optimizer's own a stays 0.

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// poissonRidge is the default λ in units of the mean non-zero, so that the values' scale does not matter.
const poissonRidge = 4

func fitPoisson(p *problem) *Model { return p.poisson(p.ownWords()) }

func (p *problem) poisson(ownWords int) *Model {
	loss := p.newLoss(poissonPartition, ownWords)
	loss.lambda = p.ridgeOr(poissonRidge)
	// A pooled word's offset differs from its column's by how frequent it is among the pool.
	shifts := make([]float64, p.x.Cols)
	totals := p.x.ColumnSums()
	for word, column := range loss.column {
		if column >= 0 {
			shifts[word] = math.Log(totals[word]*loss.sizes[column]) - math.Log(loss.totals[column])
		}
	}
	loss.constant = floats.Sum(mapped(p.x.Value, xLogX)) - floats.Sum(mapped(loss.lengths, xLogX)) - linalg.Dot(totals, shifts)
	offsets := make([]float64, len(loss.totals))
	for column, total := range loss.totals {
		offsets[column] = math.Log(total/loss.sizes[column]) - math.Log(p.sum)
	}

	m := p.minimize(loss, offsets)
	floats.Add(m.WordOffsets, shifts)
	for row, length := range loss.lengths {
		m.DocumentOffsets[row] += math.Log(length+tiny) - loss.partitions[row]*inverse(length)
	}
	return m
}

// ridgeOr returns λ, given its default in units of the mean non-zero.
func (p *problem) ridgeOr(units float64) float64 {
	// A default above this part of a typical singular value would flatten a small matrix to nothing.
	const mostOfSingularValue = 0.25
	return p.lambdaOr(min(units*p.meanValue(), mostOfSingularValue*math.Sqrt(p.sumOfSquares/float64(p.K))))
}

// poissonPartition is the logPartition at the best a, where the rates sum to length.
func poissonPartition(cells, _ []float64, pooled, length float64) float64 {
	peak := floats.Max(cells)
	linalg.ExpBelow(cells, peak)
	cells[len(cells)-1] *= pooled
	sum := floats.Sum(cells)
	floats.Scale(length/sum, cells)
	return length * (peak + math.Log(sum))
}

func poissonEncoder(m *Model) encoder { return exponentialEncoder(m, poissonPartition) }
