package topics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// weightTolerance bounds the distance of a new document's weights from the best ones.
const weightTolerance = 1e-3

// exponentialEncoder finds each document's w and a with H and b fixed, which is a convex problem.
func exponentialEncoder(m *Model, partition logPartition) encoder {
	k := width(m.Words)
	pools := poolRare(m.Salience, m.OwnWords)
	// Row t is topic t, and the last row is the ones that a multiplies.
	directions := mat.NewDense(k+1, len(pools.sizes), nil)
	meanRates := make([]float64, len(pools.sizes))
	for word, column := range pools.column {
		if column >= 0 {
			directions.SetCol(int(column), append(slices.Clone(m.Words.RawRowView(word)), 1))
			meanRates[column] += math.Exp(m.WordOffsets[word]) / pools.sizes[column]
		}
	}
	offsets := mapped(meanRates, func(rate float64) float64 { return math.Log(rate + tiny) })
	return func(x *linalg.Sparse, w *mat.Dense) {
		x = pools.apply(x)
		eachRange(x.Rows, func(from, to int) {
			cells, scratch := make([]float64, x.Cols), make([]float64, x.Cols)
			for row := from; row < to; row++ {
				_, values := x.Row(row)
				length := floats.Sum(values)
				best := minimizeConvex(k+1, m.Lambda, func(weights, slope []float64) float64 {
					copy(cells, offsets)
					for t, weight := range weights {
						linalg.Axpy(weight, directions.RawRowView(t), cells)
					}
					value := -x.RowDot(row, cells)
					value += partition(cells, scratch, pools.lastSize(), length)
					x.AddRow(cells, -1, row)
					for t := range slope {
						slope[t] = linalg.Dot(directions.RawRowView(t), cells)
					}
					return value + addRidge(m.Lambda, weights, slope)
				})
				w.SetRow(row, best[:k])
			}
		})
	}
}

// minimizeConvex returns the minimum of f, whose curvature is at least lambda,
// by gradient descent with the steps of Barzilai and Borwein (1988). gonum's
// optimizers take longer to set up than one document takes to solve.
func minimizeConvex(size int, lambda float64, f func(point, slope []float64) float64) []float64 {
	// A step that raises f is tried again at this part of its length.
	const backtrack = 0.25
	point, slope := make([]float64, size), make([]float64, size)
	next, nextSlope := make([]float64, size), make([]float64, size)
	value := f(point, slope)
	step := 1 / (lambda + floats.Norm(slope, 2))
	for range maxSteps {
		squared := linalg.Dot(slope, slope)
		if math.Sqrt(squared) <= weightTolerance*lambda {
			break
		}
		nextValue := f(floats.AddScaledTo(next, point, -step, slope), nextSlope)
		if !(nextValue <= value) {
			step *= backtrack
			continue
		}
		curvature := (squared - linalg.Dot(slope, nextSlope)) / (step * squared)
		step = 1 / max(lambda, curvature)
		point, next = next, point
		slope, nextSlope = nextSlope, slope
		value = nextValue
	}
	return point
}
