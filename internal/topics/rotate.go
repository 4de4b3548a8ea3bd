package topics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

const (
	// align stops after alignSteps, or once a step changes its criterion by under alignTolerance of it.
	alignSteps, roughAlignSteps = 40, 4
	alignTolerance              = 1e-4
	// A row whose squared length is under noiseShare of the mean holds only rounding error.
	noiseShare = 1e-8
	// Eigenvalues of aᵀa that span more than this ratio have lost too many digits.
	worstCondition = 1e6
)

// rotate turns both factors so that each document leans on few topics.
// Singular vectors contrast one theme with another; turned, each is one theme.
func (m *Model) rotate() {
	turn := align(m.affinities(), alignSteps)
	m.Documents, m.Words = product(m.Documents, turn), product(m.Words, turn)
	if m.Rescale != nil {
		m.projections = product(m.projections, turn)
		m.Rescale = product(turn.T(), product(m.Rescale, turn))
	}
}

// align turns a, with rows of unit length, towards the largest sum of cubes, by
// moving to the polar factor of that sum's gradient, and returns the orthogonal
// matrix that does it. This is Kaiser's varimax with skewness for kurtosis, since
// a theme and its negative are not alike.
func align(a *mat.Dense, steps int) *mat.Dense {
	rows, k := a.Dims()
	unit, skew := mat.DenseCopyOf(a), make([]float64, k)
	// Rounding error must not be scaled up into a direction.
	noise := noiseShare * linalg.Dot(entries(a), entries(a)) / float64(rows)
	for row := range rows {
		values := unit.RawRowView(row)
		floats.Scale(inverse(math.Sqrt(linalg.Dot(values, values)+noise)), values)
		for t, value := range values {
			skew[t] += value * value * value
		}
	}
	turn, turned := mat.NewDense(k, k, nil), mat.NewDense(rows, k, nil)
	for t := range k {
		turn.Set(t, t, math.Copysign(1, skew[t]))
	}
	for previous := 0.0; steps > 0; steps-- {
		turned.Mul(unit, turn)
		values := entries(turned)
		for i, value := range values {
			values[i] = value * value
		}
		criterion := polar(turn, product(unit.T(), turned))
		if math.Abs(criterion-previous) <= alignTolerance*criterion {
			break
		}
		previous = criterion
	}
	return turn
}

// polar sets dst to the orthogonal matrix nearest a, and returns the sum of a's
// singular values. It is a (aᵀa)^(−½) unless that would lose digits; gonum's SVD,
// which never does, takes many times as long.
func polar(dst, a *mat.Dense) float64 {
	root, values := inverseRoot(gram(a))
	if values[len(values)-1]*worstCondition > values[0] {
		dst.Mul(a, root)
		return floats.Sum(mapped(values, math.Sqrt))
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDThin) {
		return 0
	}
	var left, right mat.Dense
	svd.UTo(&left)
	svd.VTo(&right)
	dst.Mul(&left, right.T())
	return floats.Sum(svd.Values(nil))
}

// start returns a first W for the iterative methods: a rough, rotated LSI of x,
// with a column for each topic that its rank allows. It depends little on the
// seed, so neither do the topics.
func (p *problem) start(x, xt *linalg.Sparse) *mat.Dense {
	s := p.truncate(shifted{x: x, xt: xt}, p.K, true)
	scaleColumns(s.u, s.values)
	steps := alignSteps
	if p.rough {
		steps = roughAlignSteps
	}
	return product(s.u, align(s.u, steps))
}

// positiveStart is a start whose rows are distributions. None has a zero, which
// a multiplicative update could never leave. It comes from the weighted matrix
// with rows of unit length, or each of the longest documents would claim a topic.
func (p *problem) positiveStart() *mat.Dense {
	const spread = 0.05 // the part of each row that is shared evenly among the topics
	unit := p.weighted.CloneValues()
	for row := range unit.Rows {
		_, values := unit.Row(row)
		normalize(values)
	}
	w := p.start(unit, unit.Transpose())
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
