package learn

// Two methods learn a full kernel by repeating a step that cannot lower the
// likelihood: Picard's (Mariet and Sra, 2015) and EM's (Gillenwater et al., 2014).
// Both crawl near the top, so each step is first tried with momentum, and taken
// plain only if that does not climb.

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// point is a likelihood kernel with what both steps need to know of it.
type point struct {
	l         linalg.Matrix
	objective float64 // −∞ unless l is positive definite
	// The objective's gradient is draws × (observed − expected).
	observed linalg.Matrix // the mean of L_Y⁻¹ over all draws; an unrecorded empty one adds nothing
	expected linalg.Matrix // its expectation under l: (L + I)⁻¹
	draws    float64
}

func (s *sample) evaluate(l linalg.Matrix) point {
	inverse := l.Clone()
	logDet := eliminate(inverse, true)
	if math.IsInf(logDet, 0) {
		return point{objective: math.Inf(-1)}
	}
	p := point{l: l, expected: l.Shifted(1, 1)}
	logNormalizer := eliminate(p.expected, true)
	var logDets []float64
	logDets, p.observed = s.minors(l, true)
	p.objective = s.objective(linalg.Dot(s.shares, logDets), logDet, logNormalizer)
	p.draws = s.drawsPerSubset(logNormalizer)
	linalg.Scale((1-s.pseudoShare())/p.draws, p.observed.Data)
	linalg.Axpy(s.pseudoShare()*s.fullness/p.draws, inverse.Data, p.observed.Data)
	return p
}

// A step proposes the next kernel. With a size of 0 it is sure not to lower the objective.
type step func(p point, size float64) linalg.Matrix

// picard is L + a L (observed − expected) L, which climbs for a = 1.
func picard(p point, size float64) linalg.Matrix {
	gradient, next := p.observed.Clone(), p.l.Clone()
	linalg.Axpy(-1, p.expected.Data, gradient.Data)
	next.AddProduct(1+size/4, blas.NoTrans, linalg.RowProducts(p.l, gradient), blas.NoTrans, p.l)
	next.Mirror()
	return next
}

// em takes the eigenvectors that a draw kept as its hidden variable. Each
// eigenvalue of K becomes the mean chance that its vector was kept, and the
// vectors then turn along the gradient.
func em(p point, size float64) linalg.Matrix {
	const damping = 0.02
	n := p.l.Rows
	values, vectors := p.l.Clone().Eigen(true)
	observed := linalg.RowProducts(linalg.RowProducts(vectors, p.observed), vectors)
	turn := linalg.NewMatrix(n, n)
	for i, x := range values {
		for j, y := range values[:i] {
			// The gradient by this angle is observed·(x − y); the rest divides by its curvature, damped for close values.
			angle := size * observed.At(i, j) * (x - y) * x * y * math.Sqrt((1+x)*(1+y)) / ((x-y)*(x-y) + damping*x*y)
			turn.Row(i)[j], turn.Row(j)[i] = angle, -angle
		}
	}
	var rotation mat.Dense
	rotation.Exp(mat.NewDense(n, n, turn.Data))
	turned := linalg.NewMatrix(n, n)
	turned.AddProduct(1, blas.NoTrans, linalg.Matrix(rotation.RawMatrix()), blas.NoTrans, vectors)
	for i, value := range values {
		kept := min(value*observed.At(i, i), 1-1e-12)
		values[i] = kept / (1 - kept)
	}
	return compose(values, turned)
}

// compose returns the matrix with these eigenvalues, none negative, and these eigenvectors as rows, which it spoils.
func compose(values []float64, vectors linalg.Matrix) linalg.Matrix {
	for i, value := range values {
		linalg.Scale(math.Sqrt(value), vectors.Row(i))
	}
	return vectors.ColumnGram()
}

// A climb ends when the last patience steps gained less than the tolerance.
const patience = 10

// climb returns the kernel it reached, and the objective at the start and after each step.
func (s *sample) climb(start linalg.Matrix, propose step, how climbing) (linalg.Matrix, []float64) {
	current := s.evaluate(start)
	// The momentum is Nesterov's, and grows with the run of steps that it has helped.
	trace, previous, run := []float64{current.objective}, start, 0.0
	for !how.settled(trace) {
		plain := propose(current, 1)
		pushed, momentum := plain.Clone(), run/(run+3)
		linalg.Scale(1+momentum, pushed.Data)
		linalg.Axpy(-momentum, previous.Data, pushed.Data)
		next := s.evaluate(pushed)
		run++
		for _, size := range []float64{0.5, 0.1, 0} {
			if !(next.objective >= current.objective) {
				plain, run = propose(current, size), 0
				next = s.evaluate(plain)
			}
		}
		if !(next.objective >= current.objective) {
			break // only rounding is left
		}
		current = next
		previous = plain
		trace = append(trace, next.objective)
		how.progress(len(trace)-1, current.objective)
	}
	return current.l, trace
}
