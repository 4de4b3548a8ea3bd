package topics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// The bounds on a singular triplet's residual. A value's error is about their square.
const (
	roughTolerance = 1e-2
	usualTolerance = 1e-3
	fineTolerance  = 1e-8
	// Below smallMatrix non-zeros, fineTolerance costs next to nothing.
	smallMatrix = 1 << 18
)

// The Lanczos basis stops growing at these sizes, converged or not.
const (
	mostBasisPerTopic, mostSpareBasis   = 6, 400
	roughBasisPerTopic, roughSpareBasis = 2, 32
)

// svd is a truncated singular value decomposition u diag(values) vᵀ.
type svd struct {
	u, v      *mat.Dense
	values    []float64
	converged bool
}

// truncate returns up to k singular triplets of a, without those that are
// zero: below 1e-6 of the largest, since they come from the smaller Gram matrix.
func (p *problem) truncate(a shifted, k int, rough bool) svd {
	if a.x.Rows > a.x.Cols {
		s := p.truncate(a.transposed(), k, rough)
		s.u, s.v = s.v, s.u
		return s
	}
	op := a.gram()
	tolerance, maxBasis := usualTolerance, min(mostBasisPerTopic*k+mostSpareBasis, maxEntries/op.n)
	switch {
	case rough:
		tolerance, maxBasis = roughTolerance, roughBasisPerTopic*k+roughSpareBasis
	case len(a.x.Value) < smallMatrix:
		tolerance = fineTolerance
	}
	pairs := op.largest(min(k, op.n), tolerance, maxBasis, p.random)
	// Centring equal rows leaves rounding noise, with no larger value to compare it with.
	noise := rankTolerance * rankTolerance * linalg.Dot(a.x.Value, a.x.Value)
	s := svd{converged: pairs.converged}
	for _, value := range pairs.values {
		if value > max(noise, rankTolerance*pairs.values[0]) {
			s.values = append(s.values, math.Sqrt(value))
		}
	}
	if len(s.values) == 0 {
		return s
	}
	s.u = firstColumns(pairs.vectors, len(s.values))
	s.v = mat.NewDense(a.x.Cols, len(s.values), nil)
	a.transposed().mul(s.v, s.u)
	scaleColumns(s.v, mapped(s.values, inverse))
	return s
}

// model keeps a triplet for each scale, with W = u diag(scales) and H = v.
func (s svd) model(scales []float64) *Model {
	k := len(scales)
	m := &Model{Documents: firstColumns(s.u, k), Words: firstColumns(s.v, k), SingularValues: s.values[:k], Converged: s.converged}
	if !slices.Equal(scales, m.SingularValues) {
		m.projections = mat.DenseCopyOf(m.Documents)
		scaleColumns(m.projections, m.SingularValues)
		m.Rescale = mat.NewDense(k, k, nil)
		for t, scale := range scales {
			m.Rescale.Set(t, t, scale/s.values[t])
		}
	}
	scaleColumns(m.Documents, scales)
	return m
}

// leftOver is the part of sumOfSquares that the singular values do not account for.
func leftOver(sumOfSquares float64, values []float64) float64 {
	return max(0, sumOfSquares-linalg.Dot(values, values))
}

// fitLSI minimizes ‖X − W Hᵀ‖ (Deerwester et al., 1990).
func fitLSI(p *problem) *Model {
	s := p.truncate(shifted{x: p.x, xt: p.xt}, p.K, p.rough)
	m := s.model(s.values)
	m.Objective = math.Sqrt(leftOver(p.sumOfSquares, s.values))
	return m
}

// fitNuclear minimizes ½‖X − Θ‖² + λ‖Θ‖_* over Θ of rank at most K, by lowering
// each singular value by λ. The default λ is the least that leaves rank K.
func fitNuclear(p *problem) *Model {
	// A given λ may leave far fewer than K values, so the rank is sought in growing steps.
	const firstRank, growth = 16, 4
	// A value this near λ, relatively, equals it.
	const tie = 1e-9
	var s svd
	for k := firstRank; ; k *= growth {
		if p.Lambda == 0 || k > p.K {
			k = p.K + 1
		}
		s = p.truncate(shifted{x: p.x, xt: p.xt}, k, p.rough)
		if k > p.K || len(s.values) < k || s.values[k-1] <= p.Lambda {
			break
		}
	}
	lambda := p.Lambda
	if lambda == 0 && len(s.values) > p.K {
		lambda = s.values[p.K]
	}
	var shrunk []float64
	for _, value := range s.values[:min(p.K, len(s.values))] {
		if value > lambda*(1+tie) {
			shrunk = append(shrunk, value-lambda)
		}
	}
	if len(shrunk) == 0 {
		return nil
	}
	m := s.model(shrunk)
	m.Lambda = lambda
	m.Objective = (leftOver(p.sumOfSquares, m.SingularValues)+float64(len(shrunk))*lambda*lambda)/2 + lambda*floats.Sum(shrunk)
	return m
}

// fitPPCA is the maximum-likelihood fit of x ~ N(μ + H w, σ² I), w ~ N(0, I)
// (Tipping and Bishop, 1999). W holds the posterior means of w.
func fitPPCA(p *problem) *Model {
	rows, cols := float64(p.x.Rows), float64(p.x.Cols)
	mean, ones := p.x.ColumnSums(), make([]float64, p.x.Rows)
	floats.Scale(1/rows, mean)
	floats.AddConst(1, ones)
	s := p.truncate(shifted{p.x, p.xt, ones, mean}, p.K, p.rough)
	if len(s.values) == 0 {
		return nil
	}
	k := float64(len(s.values))
	discarded := leftOver(scatter(p.xt, mean), s.values) / rows
	// With no variance left over the likelihood has no maximum, hence the floor.
	noise := max(discarded*inverse(cols-k), rankTolerance*s.values[0]*s.values[0]/rows)
	loadings, scales := make([]float64, len(s.values)), make([]float64, len(s.values))
	deviance := cols*math.Log(2*math.Pi) + (cols-k)*math.Log(noise) + discarded/noise + k
	for t, value := range s.values {
		variance := value * value / rows
		loadings[t] = math.Sqrt(max(0, variance-noise))
		scales[t] = value * loadings[t] / variance
		deviance += math.Log(variance)
	}
	m := s.model(scales)
	scaleColumns(m.Words, loadings)
	m.Objective, m.NoiseVariance, m.WordOffsets = deviance/2, noise, mean
	return m
}

// scatter sums the squared distances of each row of xt from its mean, term by
// term, since ‖X‖² − n‖μ‖² cancels when the means are large.
func scatter(xt *linalg.Sparse, means []float64) float64 {
	sum := 0.0
	for row, mean := range means {
		_, values := xt.Row(row)
		sum += float64(xt.Cols-len(values)) * mean * mean
		for _, value := range values {
			sum += (value - mean) * (value - mean)
		}
	}
	return sum
}

// projectionEncoder projects a document, less the mean if there is one, on the topics' subspace.
func projectionEncoder(m *Model) encoder {
	axes := orthonormal(m.Words)
	center := weighRows(m.WordOffsets, axes)
	return func(x *linalg.Sparse, w *mat.Dense) {
		x.Mul(w, axes)
		for row := range x.Rows {
			floats.Sub(w.RawRowView(row), center)
		}
	}
}
