package rerank

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// input is one coordinate of a sparse vector.
type input struct {
	index int
	value float64
}

// Net is x·Direct + tanh(x·Hidden + bias)·Output + bias. Unlike the summarizer's
// network it reads sparse inputs, has linear outputs and
// takes the gradient of any loss.
type Net struct {
	Inputs  int `json:"inputs"`
	Hidden  int `json:"hidden"`
	Outputs int `json:"outputs"`
	// Weights holds a row for each input and one for the bias, each its Direct
	// then its Hidden weights; then Output, a row for each hidden unit.
	Weights []float64 `json:"weights"`
}

// newNet starts near a random linear map, which keeps the inputs' cosines.
func newNet(inputs, hidden, outputs int, direct float64, random *rand.Rand) Net {
	n := Net{Inputs: inputs, Hidden: hidden, Outputs: outputs}
	n.Weights = make([]float64, n.size())
	for k := range n.Weights {
		switch row, column := k/n.width(), k%n.width(); {
		case row > inputs:
			n.Weights[k] = 0.02 * random.NormFloat64()
		case row < inputs && column < outputs:
			n.Weights[k] = direct * random.NormFloat64()
		case row < inputs:
			n.Weights[k] = 0.5 * random.NormFloat64()
		}
	}
	return n
}

func (n *Net) width() int { return n.Outputs + n.Hidden }
func (n *Net) size() int  { return (n.Inputs+1)*n.width() + n.Hidden*n.Outputs }

func (n *Net) valid() bool {
	return min(n.Inputs, n.Hidden, n.Outputs) > 0 && max(n.Inputs, n.Hidden, n.Outputs) <= len(n.Weights) &&
		len(n.Weights) == n.size() && floats.Norm(n.Weights, math.Inf(1)) <= 1e6
}

// inputRow and outputRow cut a row from the weights or from their gradient.
func (n *Net) inputRow(all []float64, index int) []float64 { return all[index*n.width():][:n.width()] }
func (n *Net) outputRow(all []float64, unit int) []float64 {
	return all[(n.Inputs+1)*n.width()+unit*n.Outputs:][:n.Outputs]
}

// forward fills state with the outputs, then the hidden activations.
func (n *Net) forward(state []float64, x []input) {
	copy(state, n.inputRow(n.Weights, n.Inputs))
	for _, in := range x {
		linalg.Axpy(in.value, n.inputRow(n.Weights, in.index), state)
	}
	outputs, hidden := state[:n.Outputs], state[n.Outputs:]
	for unit := range hidden {
		hidden[unit] = math.Tanh(hidden[unit])
		linalg.Axpy(hidden[unit], n.outputRow(n.Weights, unit), outputs)
	}
}

// backward adds to gradient. The slope's first Outputs entries are the
// objective's derivatives by the outputs; the rest is scratch.
func (n *Net) backward(gradient []float64, x []input, state, slope []float64) {
	for unit, active := range state[n.Outputs:] {
		linalg.Axpy(active, slope[:n.Outputs], n.outputRow(gradient, unit))
		slope[n.Outputs+unit] = (1 - active*active) * linalg.Dot(slope[:n.Outputs], n.outputRow(n.Weights, unit))
	}
	floats.Add(n.inputRow(gradient, n.Inputs), slope)
	for _, in := range x {
		linalg.Axpy(in.value, slope, n.inputRow(gradient, in.index))
	}
}
