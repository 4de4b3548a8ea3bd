package topics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// rotate turns both factors so that each document leans on few topics.
// Singular vectors contrast one theme with another; turned, each is one theme.
func (m *Model) rotate() {
	turn := varimax(m.affinities(), 40)
	m.Documents, m.Words = product(m.Documents, turn), product(m.Words, turn)
	if m.projections != nil {
		m.projections = product(m.projections, turn)
	}
}

// varimax returns the orthogonal R that maximizes the variance of the squares
// in each column of a R (Kaiser, 1958), with each column's heavy tail positive.
func varimax(a *mat.Dense, steps int) *mat.Dense {
	rows, k := a.Dims()
	turn := mat.NewDense(k, k, nil)
	for t := range k {
		turn.Set(t, t, 1)
	}
	// Left as they are, the longest rows would each claim a topic.
	unit := mat.DenseCopyOf(a)
	for row := range rows {
		normalize(unit.RawRowView(row))
	}
	turned, squares := mat.NewDense(rows, k, nil), make([]float64, k)
	var polar mat.SVD
	var left, right mat.Dense
	for previous := 0.0; steps > 0; steps-- {
		turned.Mul(unit, turn)
		clear(squares)
		for row := range rows {
			for t, value := range turned.RawRowView(row) {
				squares[t] += value * value
			}
		}
		floats.Scale(1/float64(rows), squares)
		for row := range rows {
			values := turned.RawRowView(row)
			for t, value := range values {
				values[t] = value * (value*value - squares[t])
			}
		}
		if !polar.Factorize(product(unit.T(), turned), mat.SVDThin) {
			break
		}
		polar.UTo(&left)
		polar.VTo(&right)
		turn.Mul(&left, right.T())
		criterion := floats.Sum(polar.Values(nil))
		if math.Abs(criterion-previous) <= 1e-4*criterion {
			break
		}
		previous = criterion
	}
	turned.Mul(a, turn)
	skew := make([]float64, k)
	for row := range rows {
		for t, value := range turned.RawRowView(row) {
			skew[t] += value * value * value
		}
	}
	scaleColumns(turn, mapped(skew, func(s float64) float64 { return math.Copysign(1, s) }))
	return turn
}

// start returns a first W for the iterative methods: the rotated LSI of the
// weighted matrix with rows of unit length, with a column for each topic that
// its rank allows. It depends little on the seed, so neither do the topics.
func (p *problem) start() *mat.Dense {
	unit := p.weighted.CloneValues()
	for row := range unit.Rows {
		_, values := unit.Row(row)
		normalize(values)
	}
	s := p.truncate(shifted{x: unit, xt: unit.Transpose()}, p.K, true)
	scaleColumns(s.u, s.values)
	steps := 40
	if p.rough {
		steps = 4
	}
	return product(s.u, varimax(s.u, steps))
}

// positiveStart is start with rows that are distributions. None has a zero,
// which a multiplicative update could never leave.
func (p *problem) positiveStart() *mat.Dense {
	const spread = 0.05
	w := p.start()
	for row := range height(w) {
		weights := w.RawRowView(row)
		for t, weight := range weights {
			weights[t] = max(0, weight) * weight
		}
		floats.Scale(inverse(floats.Sum(weights)), weights)
		floats.AddConst(spread/float64(len(weights)), weights)
		floats.Scale(1/floats.Sum(weights), weights)
	}
	return w
}
