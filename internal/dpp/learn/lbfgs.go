package learn

// L-BFGS climbs on a factor V, with L = V Vᵀ or L = diag(a²) + V Vᵀ. Every V gives
// a kernel, so there is no constraint. An item's curvature is its frequency over
// the squared length of its row, which is about 1 for rare and common items alike.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"dppsum/internal/linalg"
)

// climbing is what a climb needs beside its start.
type climbing struct {
	limit     int     // the most steps
	tolerance float64 // the least gain over the last patience steps that is worth going on for
	progress  func(steps int, objective float64)
}

// settled reports whether a climb with this objective after each step should end.
func (c climbing) settled(trace []float64) bool {
	steps := len(trace) - 1
	return steps >= c.limit || steps >= patience && trace[steps]-trace[steps-patience] < c.tolerance
}

// history is how many steps L-BFGS remembers. Each takes twice the memory of the factor.
const history = 8

// lbfgs raises a function from x, and returns the point it reached and the
// objective at the start and after each step. The function sets its gradient.
func (c climbing) lbfgs(x []float64, function func(x, gradient []float64) float64) ([]float64, []float64) {
	at, gradient := slices.Clone(x), make([]float64, len(x))
	value := function(at, gradient)
	moveTo := func(x []float64) {
		if !slices.Equal(x, at) {
			copy(at, x)
			value = function(at, gradient)
		}
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			moveTo(x)
			return -value
		},
		Grad: func(descent, x []float64) {
			moveTo(x)
			floats.ScaleTo(descent, -1, gradient)
		},
	}
	watcher := &stepWatcher{climbing: c}
	first := value
	// An error means that the line search met rounding. The best point is still returned.
	result, _ := optimize.Minimize(problem, x, &optimize.Settings{Converger: watcher}, &optimize.LBFGS{Store: history})
	if result == nil || !(-result.F > first) {
		return x, []float64{first}
	}
	return result.X, watcher.trace
}

// stepWatcher is the optimizer's test of convergence.
type stepWatcher struct {
	climbing
	trace []float64
}

func (w *stepWatcher) Init(int) {}

func (w *stepWatcher) Converged(at *optimize.Location) optimize.Status {
	w.trace = append(w.trace, -at.F)
	w.progress(len(w.trace)-1, -at.F)
	if w.settled(w.trace) {
		return optimize.FunctionConvergence
	}
	return optimize.NotTerminated
}

// climbFull learns every entry of a positive definite kernel.
func (s *sample) climbFull(start linalg.Matrix, how climbing) (linalg.Matrix, []float64) {
	factor := start.Clone()
	if !factor.Cholesky() {
		return start, []float64{math.Inf(-1)}
	}
	for i := range s.n {
		clear(factor.Row(i)[:i])
	}
	x, trace := how.lbfgs(factor.Transposed().Data, s.fullObjective)
	return linalg.View(s.n, s.n, x).RowGram(), trace
}

func (s *sample) fullObjective(x, gradient []float64) float64 {
	v := linalg.View(s.n, s.n, x)
	p := s.evaluate(v.RowGram())
	clear(gradient)
	if !math.IsInf(p.objective, 0) {
		linalg.Axpy(-1, p.expected.Data, p.observed.Data)
		linalg.View(s.n, s.n, gradient).AddProduct(2*p.draws, blas.NoTrans, p.observed, blas.NoTrans, v)
	}
	return p.objective
}
