package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"dppsum/internal/linalg"
)

// Parameter is an estimate with its central 95% posterior interval, stretched if
// need be to hold the estimate.
type Parameter struct {
	Name             string
	Value, Low, High float64
	// Undetermined is set if very different values fit the data about as well.
	Undetermined bool
}

// widestSpan is the span of an interval from which a parameter counts as
// undetermined: a factor of ten for a scale, and 2.3 times the points' radius for a place.
const widestSpan = math.Ln10

// parameters returns the estimates at the mode, with intervals from a chain of
// the given length, and the share of the chain's steps that were accepted.
func (p posterior) parameters(mode []float64, draws int, random *rand.Rand, progress func(draw int)) ([]Parameter, float64) {
	curvatures, axes := p.principalAxes(mode)
	chains, accepted := p.metropolis(mode, curvatures, axes, draws, random, progress)
	spans := p.normalSpans(mode, curvatures, axes)
	parameters := make([]Parameter, len(mode))
	for k, value := range p.values(mode) {
		low, high := value, value
		if draws > 0 {
			slices.Sort(chains[k])
			low = min(value, stat.Quantile(0.025, stat.Empirical, chains[k], nil))
			high = max(value, stat.Quantile(0.975, stat.Empirical, chains[k], nil))
		}
		// The curvature misses a flat stretch beside the mode, and a short chain may not cross one.
		span := max(spans[k], p.span(k, low, high))
		parameters[k] = Parameter{p.names[k], value, low, high, !(span < widestSpan)}
	}
	return parameters, accepted
}

// principalAxes returns the curvatures of the log density at the mode, and their unit axes as rows.
func (p posterior) principalAxes(mode []float64) ([]float64, linalg.Matrix) {
	var hessian mat.SymDense
	fd.Hessian(&hessian, p.logDensity, mode, &fd.Settings{Formula: fd.Central, Step: differenceStep})
	curvature := mapped(linalg.Square(&hessian), func(_, _ int, value float64) float64 {
		if !linalg.Finite(value) {
			return 0
		}
		return -value
	})
	return curvature.Eigen(true)
}

// differenceStep is small beside any posterior width, and large beside rounding.
const differenceStep = 1e-3

// normalSpans returns the span of each parameter's 95% interval under the normal approximation.
func (p posterior) normalSpans(mode, curvatures []float64, axes linalg.Matrix) []float64 {
	const deviations = 2 * 1.96
	spans, values := make([]float64, len(mode)), p.values(mode)
	for a, curvature := range curvatures {
		moved := slices.Clone(mode)
		linalg.Axpy(differenceStep, axes.Row(a), moved)
		deviation := 1 / math.Sqrt(max(curvature, 1.0/(priorWidth*priorWidth)))
		for k, value := range p.values(moved) {
			spans[k] = math.Hypot(spans[k], deviations*deviation*p.span(k, values[k], value)/differenceStep)
		}
	}
	return spans
}

// metropolis runs a random walk from the mode, and returns the draws of each
// parameter and the share of steps accepted. Its steps are shaped by the
// curvatures, and sized during a warm-up.
func (p posterior) metropolis(mode, curvatures []float64, axes linalg.Matrix, draws int, random *rand.Rand, progress func(draw int)) ([][]float64, float64) {
	const (
		drawsPerWarmUpStep = 5
		// These two are about the best for a normal density.
		firstSize, wantedAcceptance = 2.38, 0.3
		adaptationRate              = 0.1
	)
	size := firstSize / math.Sqrt(float64(len(mode)))
	θ, density, accepted := mode, p.logDensity(mode), 0.0
	chains := make([][]float64, len(mode))
	for draw := -draws / drawsPerWarmUpStep; draw < draws; draw++ {
		proposal := slices.Clone(θ)
		for a, curvature := range curvatures {
			linalg.Axpy(size*random.NormFloat64()/math.Sqrt(max(curvature, 1)), axes.Row(a), proposal)
		}
		moved, proposed := 0.0, p.logDensity(proposal)
		if math.Log(random.Float64()) < proposed-density {
			θ, density, moved = proposal, proposed, 1
		}
		if draw < 0 {
			size *= math.Exp(adaptationRate * (moved - wantedAcceptance))
			continue
		}
		accepted += moved
		for k, value := range p.values(θ) {
			chains[k] = append(chains[k], value)
		}
		progress(draw)
	}
	return chains, accepted / float64(max(1, draws))
}
