package learn

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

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
	density := float64(len(p.all))*p.logLikelihood(p.kernel(θ)) - linalg.Dot(θ, θ)/(2*priorWidth*priorWidth)
	if math.IsNaN(density) {
		return math.Inf(-1)
	}
	return density
}

// roughStart scans the factor and the width.
func (p posterior) roughStart() []float64 {
	few := posterior{p.family, newSample(p.n, p.all[:min(len(p.all), 200)])}
	best, highest := make([]float64, len(p.names)), math.Inf(-1)
	for _, factor := range []float64{-5, -2, 1, 4} {
		for _, width := range []float64{-5, -3.5, -2.5, -1.5, -0.5, 1} {
			θ := make([]float64, len(p.names))
			θ[0], θ[1] = factor, width
			if density := few.logDensity(θ); density > highest && !math.IsInf(p.logDensity(θ), 0) {
				best, highest = θ, density
			}
		}
	}
	return best
}

// mode climbs by Nelder-Mead from θ, and again from a fresh simplex while that
// helps, since a simplex can collapse short of the top.
func (p posterior) mode(θ []float64) ([]float64, float64, error) {
	density := p.logDensity(θ)
	if math.IsInf(density, 0) {
		return nil, density, errors.New("every kernel tried gives some subset no chance: it is larger than the kernel's rank, or holds points that nearly coincide")
	}
	problem := optimize.Problem{Func: func(θ []float64) float64 { return -p.logDensity(θ) }}
	for range 10 {
		settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-3, Iterations: 10 * len(θ)}, FuncEvaluations: 500 * len(θ)}
		result, err := optimize.Minimize(problem, θ, settings, &optimize.NelderMead{SimplexSize: 0.3})
		if err != nil {
			return nil, density, err
		}
		gain := -result.F - density
		if θ, density = result.X, -result.F; gain < 0.05 {
			break
		}
	}
	return θ, density, nil
}

// Parameter is an estimate with its central 95% posterior interval.
type Parameter struct {
	Name             string
	Value, Low, High float64
}

// intervals runs a random-walk Metropolis chain from the mode. Its steps are
// shaped by the curvature there, and sized during a warm-up of a fifth as many
// draws. It also returns the share of steps accepted.
func (p posterior) intervals(mode []float64, draws int, random *rand.Rand, progress func(draw int)) ([]Parameter, float64) {
	parameters := make([]Parameter, len(mode))
	for k, value := range p.values(mode) {
		parameters[k] = Parameter{Name: p.names[k], Value: value}
	}
	if draws == 0 {
		return parameters, 0
	}
	axes, size := p.axes(mode), 2.38/math.Sqrt(float64(len(mode)))
	θ, density, accepted := mode, p.logDensity(mode), 0.0
	chains := make([][]float64, len(mode))
	for draw := -draws / 5; draw < draws; draw++ {
		proposal := slices.Clone(θ)
		for k := range mode {
			linalg.Axpy(size*random.NormFloat64(), axes.Row(k), proposal)
		}
		moved := 0.0
		if proposed := p.logDensity(proposal); math.Log(random.Float64()) < proposed-density {
			θ, density, moved = proposal, proposed, 1
		}
		if draw < 0 {
			size *= math.Exp(0.1 * (moved - 0.3))
			continue
		}
		accepted += moved
		for k, value := range p.values(θ) {
			chains[k] = append(chains[k], value)
		}
		progress(draw)
	}
	for k, chain := range chains {
		slices.Sort(chain)
		parameters[k].Low, parameters[k].High = stat.Quantile(0.025, stat.Empirical, chain, nil), stat.Quantile(0.975, stat.Empirical, chain, nil)
	}
	return parameters, accepted / float64(draws)
}

// axes returns the principal axes of the normal approximation as rows, each one deviation long and at most 1.
func (p posterior) axes(mode []float64) linalg.Matrix {
	var hessian mat.SymDense
	fd.Hessian(&hessian, p.logDensity, mode, &fd.Settings{Formula: fd.Central, Step: 1e-3})
	curvature := mapped(linalg.Square(&hessian), func(_, _ int, value float64) float64 {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return 0
		}
		return -value
	})
	values, vectors := curvature.Eigen(true)
	for k, value := range values {
		linalg.Scale(1/math.Sqrt(max(value, 1)), vectors.Row(k))
	}
	return vectors
}
