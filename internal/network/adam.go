package network

import "math"

// Adam descends a loss (Kingma and Ba, 2015) at a rate that falls linearly to zero.
type Adam struct {
	weights, prior, mean, square []float64
	schedule                     Schedule
	step                         int
}

// Schedule says how long and how boldly Adam learns.
type Schedule struct {
	Steps int
	Rate  float64
	// Decay weighs half the squared distance from the prior against the mean loss.
	Decay float64
	// Anchored makes the starting weights the prior; otherwise it is zero.
	Anchored bool
}

// NewAdam returns an optimizer that changes weights in place.
func NewAdam(weights []float64, schedule Schedule) *Adam {
	n := len(weights)
	a := &Adam{weights: weights, prior: make([]float64, n), mean: make([]float64, n), square: make([]float64, n), schedule: schedule}
	if schedule.Anchored {
		copy(a.prior, weights)
	}
	return a
}

// Step takes the schedule's next step, given the gradient of the mean loss.
func (a *Adam) Step(gradient []float64) {
	const keepMean, keepSquare = 0.9, 0.999
	rate := a.schedule.Rate * (1 - float64(a.step)/float64(a.schedule.Steps)) *
		math.Sqrt(1-math.Pow(keepSquare, float64(a.step+1))) / (1 - math.Pow(keepMean, float64(a.step+1)))
	a.step++
	weights, mean, square := a.weights, a.mean, a.square
	for k, g := range gradient {
		g += a.schedule.Decay * (weights[k] - a.prior[k])
		mean[k] += (1 - keepMean) * (g - mean[k])
		square[k] += (1 - keepSquare) * (g*g - square[k])
		weights[k] -= rate * mean[k] / (math.Sqrt(square[k]) + 1e-8)
		if math.Abs(weights[k]) < 1e-12 {
			weights[k], mean[k] = 0, 0 // decaying further would reach slow subnormal numbers
		}
	}
}
