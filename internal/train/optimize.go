package train

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"dppsum/internal/dpp"
	"dppsum/internal/parallel"
)

// Optimizer names a way to climb the likelihood. It is concave, so all reach the same θ.
type Optimizer string

// The optimizers.
const (
	Newton   Optimizer = "newton"
	LBFGS    Optimizer = "lbfgs"
	Gradient Optimizer = "gradient"
)

// objective is the weighted log-likelihood less l2/2 · |θ − prior|², over the number of examples.
type objective struct {
	conditionals []*dpp.Conditional
	weights      []float64
	prior        []float64
	l2           float64
}

func (o *objective) at(theta []float64, withHessian bool) dpp.Slope {
	slopes := make([]dpp.Slope, len(o.conditionals))
	parallel.For(len(slopes), func(i int) { slopes[i] = o.conditionals[i].LogLikelihood(theta, withHessian) })
	each := 1 / float64(len(slopes))
	total := dpp.Slope{Gradient: floats.SubTo(make([]float64, len(theta)), o.prior, theta)}
	total.Value = -each * o.l2 / 2 * floats.Dot(total.Gradient, total.Gradient)
	floats.Scale(each*o.l2, total.Gradient)
	if withHessian {
		total.Hessian = mat.NewDense(len(theta), len(theta), nil)
		for k := range theta {
			total.Hessian.Set(k, k, -each*o.l2)
		}
	}
	for i, slope := range slopes {
		total.Value += each * o.weights[i] * slope.Value
		floats.AddScaled(total.Gradient, each*o.weights[i], slope.Gradient)
		if withHessian {
			floats.AddScaled(total.Hessian.RawMatrix().Data, each*o.weights[i], slope.Hessian.RawMatrix().Data)
		}
	}
	return total
}

func (o *objective) meanLogLikelihood(theta []float64) float64 {
	unpenalized := *o
	unpenalized.l2 = 0
	return unpenalized.at(theta, false).Value
}

const (
	gradientTolerance = 1e-5
	maxIterations     = 20_000
)

// maximize climbs from the prior until no slope is steeper than gradientTolerance.
func (o *objective) maximize(optimizer Optimizer, progress func(string)) (theta []float64, iterations int, err error) {
	var last dpp.Slope
	var lastTheta []float64
	evaluations := 0
	// gonum asks for the value, gradient and Hessian apart, but one inverse gives them all.
	at := func(theta []float64) dpp.Slope {
		if !slices.Equal(theta, lastTheta) {
			last, lastTheta = o.at(theta, optimizer == Newton), slices.Clone(theta)
			evaluations++
			progress(fmt.Sprintf("%s step %d: log-likelihood %.4f", optimizer, evaluations, last.Value))
		}
		return last
	}
	if optimizer == Gradient {
		return ascend(slices.Clone(o.prior), at)
	}
	problem := optimize.Problem{
		Func: func(theta []float64) float64 { return -at(theta).Value },
		Grad: func(gradient, theta []float64) { floats.ScaleTo(gradient, -1, at(theta).Gradient) },
	}
	var method optimize.Method = &optimize.LBFGS{Store: len(o.prior), Linesearcher: &optimize.Bisection{}}
	if optimizer == Newton {
		method = &optimize.Newton{Linesearcher: &optimize.Backtracking{}}
		problem.Hess = func(hessian *mat.SymDense, theta []float64) {
			hessian.ScaleSym(-1, mat.NewSymDense(len(theta), at(theta).Hessian.RawMatrix().Data))
		}
	}
	settings := &optimize.Settings{GradientThreshold: gradientTolerance, MajorIterations: maxIterations, Converger: optimize.NeverTerminate{}}
	result, err := optimize.Minimize(problem, o.prior, settings, method)
	if err == nil {
		err = result.Status.Err()
	}
	if err != nil {
		return nil, 0, fmt.Errorf("the %s optimizer did not converge: %w", optimizer, err)
	}
	return result.X, result.MajorIterations, nil
}

// ascend is gradient ascent with the step length of Barzilai and Borwein (1988),
// halved until the value beats the worst of the last few. gonum's gradient descent
// insists on a rise at every step, which is many times slower on collinear features.
func ascend(theta []float64, at func([]float64) dpp.Slope) ([]float64, int, error) {
	const memory = 10
	here := at(theta)
	recent := slices.Repeat([]float64{here.Value}, memory)
	step := 1 / max(1, floats.Norm(here.Gradient, 2))
	for iteration := range maxIterations {
		if floats.Norm(here.Gradient, math.Inf(1)) < gradientTolerance {
			return theta, iteration, nil
		}
		steepness := floats.Dot(here.Gradient, here.Gradient)
		next := make([]float64, len(theta))
		for at(floats.AddScaledTo(next, theta, step, here.Gradient)).Value < floats.Min(recent)+1e-4*step*steepness {
			step /= 2
		}
		there := at(next)
		if bend := steepness - floats.Dot(here.Gradient, there.Gradient); bend > 0 {
			step *= steepness / bend
		}
		theta, here, recent[iteration%memory] = next, there, there.Value
	}
	return nil, 0, fmt.Errorf("the %s optimizer did not converge in %d steps", Gradient, maxIterations)
}
