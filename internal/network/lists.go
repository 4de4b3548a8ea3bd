package network

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// List is a set of examples that compete, as the candidates of one question do.
// Their targets sum to 1, and their own weights are not used.
type List struct {
	Examples []Example
	Weight   float64 // how often it is drawn
}

// listsPerStep is how many lists FitLists draws for a step.
const listsPerStep = 16

// Softmax turns the probabilities that a network of one output gives to the
// examples of a list into the softmax of their logits, in place.
func Softmax(probabilities []float64) {
	const margin = 1e-15 // keeps the odds finite and above 0
	for i, p := range probabilities {
		probabilities[i] = (p + margin) / (1 - p + margin)
	}
	floats.Scale(1/floats.Sum(probabilities), probabilities)
}

// FitLists returns a copy of n, which has one output, trained by Adam on the
// cross-entropy of each list's softmax.
func (n *Net) FitLists(names []string, lists []List, schedule Schedule, random *rand.Rand) (*Net, error) {
	net := &Net{Inputs: slices.Clone(n.Inputs), Output: slices.Clone(n.Output)}
	if err := net.Bind(names, 1); err != nil {
		return nil, err
	}
	cumulative, longest, total := make([]float64, len(lists)), 0, 0.0
	for i, list := range lists {
		total += list.Weight
		cumulative[i], longest = total, max(longest, len(list.Examples))
	}
	weights := net.gather()
	adam, scratch := NewAdam(weights, schedule), net.newScratch(longest)
	sum, gradient := make([]float64, len(weights)), make([]float64, len(weights))
	for range schedule.Steps {
		clear(sum)
		for range listsPerStep {
			i, _ := slices.BinarySearch(cumulative, random.Float64()*total)
			net.listGradient(gradient, lists[i].Examples, scratch)
			floats.AddScaled(sum, 1.0/listsPerStep, gradient)
		}
		adam.Step(sum)
	}
	for k, weight := range weights {
		weights[k] = Round(math.Round(weight*1e4) / 1e4)
	}
	return net, nil
}

// listGradient writes the derivative of a list's loss. By a logit it is softmax
// less target, where gradient takes probability less target, so the targets are
// moved by the difference.
func (n *Net) listGradient(gradient []float64, examples []Example, s scratch) {
	inputs := len(n.Inputs)
	for i, example := range examples {
		n.standardize(s.x[i*inputs:(i+1)*inputs], example.Row)
	}
	n.forward(len(examples), s.x, s.z, s.probabilities)
	targets := slices.Clone(s.probabilities[:len(examples)])
	Softmax(targets)
	moved := make([]Example, len(examples))
	for i, example := range examples {
		targets[i] = example.Target[0] + s.probabilities[i] - targets[i]
		moved[i] = Example{Row: example.Row, Target: targets[i : i+1], Weight: float64(len(examples))}
	}
	n.gradient(gradient, moved, s)
}
