package learn

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/optimize"

	"dppsum/internal/linalg"
)

// priorWidth is the standard deviation of each coordinate's normal prior. It
// only keeps a parameter that the data do not determine from running off.
const priorWidth = 10

// posterior is a family's log density given a sample, up to a constant.
type posterior struct {
	family
	*sample
}

func (p posterior) logDensity(θ []float64) float64 {
	density := float64(len(p.all))*p.logLikelihood(dense{p.kernel(θ)}) - linalg.Dot(θ, θ)/(2*priorWidth*priorWidth)
	if math.IsNaN(density) {
		return math.Inf(-1)
	}
	return density
}

// scanSubsets is enough subsets to compare rough starts.
const scanSubsets = 200

// roughStart scans the factor and the width.
func (p posterior) roughStart() []float64 {
	few := posterior{p.family, p.part(p.all[:min(len(p.all), scanSubsets)])}
	best, highest := make([]float64, len(p.names)), math.Inf(-1)
	for _, factor := range []float64{-5, -2, 1, 4} {
		for _, width := range []float64{-5, -3.5, -2.5, -1.5, -0.5, 1} {
			θ := make([]float64, len(p.names))
			θ[0], θ[1] = factor, width
			density := few.logDensity(θ)
			if density > highest && !math.IsInf(p.logDensity(θ), 0) {
				best, highest = θ, density
			}
		}
	}
	return best
}

const (
	maxRestarts = 10
	// leastRestartGain is a change in log density far too small to move an estimate out of its interval.
	leastRestartGain = 0.05
)

// mode climbs by Nelder-Mead from θ, and again from a fresh simplex while that
// helps, since a simplex can collapse short of the top.
func (p posterior) mode(θ []float64) ([]float64, float64, error) {
	density := p.logDensity(θ)
	if math.IsInf(density, 0) {
		return nil, density, errors.New("every kernel tried gives some subset no chance: it is larger than the kernel's rank, or holds points that nearly coincide")
	}
	problem := optimize.Problem{Func: func(θ []float64) float64 { return -p.logDensity(θ) }}
	for range maxRestarts {
		settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-3, Iterations: 10 * len(θ)}, FuncEvaluations: 500 * len(θ)}
		result, err := optimize.Minimize(problem, θ, settings, &optimize.NelderMead{SimplexSize: 0.3})
		if err != nil {
			return nil, density, err
		}
		gain := -result.F - density
		θ, density = result.X, -result.F
		if gain < leastRestartGain {
			break
		}
	}
	return θ, density, nil
}
