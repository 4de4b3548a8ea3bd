package network

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// Entry is one coordinate of a sparse vector.
type Entry struct {
	Index int
	Value float64
}

// Sparse is x·Direct + tanh(x·Hidden + bias)·Output + bias, for a sparse x. Its
// outputs are linear, and its caller supplies the gradient of the loss.
type Sparse struct {
	Inputs  int `json:"inputs"`
	Hidden  int `json:"hidden"`
	Outputs int `json:"outputs"`
	// Weights holds a row for each input and one for the bias, each its Direct
	// then its Hidden weights; then Output, a row for each hidden unit.
	Weights []float64 `json:"weights"`
}

const (
	// hiddenSpread starts the hidden units of a unit input where tanh is nearly linear.
	hiddenSpread = 0.5
	// outputSpread is small, so that the hidden layer starts with almost no effect.
	outputSpread = 0.02
	// MaxWeight is far above any trained weight, and low enough that no sum overflows.
	MaxWeight = 1e6
)

// NewSparse starts near a random linear map, which keeps the inputs' cosines.
// The weights of that map have the standard deviation directSpread.
func NewSparse(inputs, hidden, outputs int, directSpread float64, random *rand.Rand) Sparse {
	n := Sparse{Inputs: inputs, Hidden: hidden, Outputs: outputs}
	n.Weights = make([]float64, n.Size())
	for k := range n.Weights {
		row, column := k/n.Width(), k%n.Width()
		switch {
		case row > inputs:
			n.Weights[k] = outputSpread * random.NormFloat64()
		case row < inputs && column < outputs:
			n.Weights[k] = directSpread * random.NormFloat64()
		case row < inputs:
			n.Weights[k] = hiddenSpread * random.NormFloat64()
		}
	}
	return n
}

// Width is the length of a state: the outputs, then the hidden activations.
func (n *Sparse) Width() int { return n.Outputs + n.Hidden }

// Size is the number of weights.
func (n *Sparse) Size() int { return (n.Inputs+1)*n.Width() + n.Hidden*n.Outputs }

// Valid reports whether the weights fit the sizes, and none is above MaxWeight.
func (n *Sparse) Valid() bool {
	return min(n.Inputs, n.Hidden, n.Outputs) > 0 && max(n.Inputs, n.Hidden, n.Outputs) <= len(n.Weights) &&
		len(n.Weights) == n.Size() && floats.Norm(n.Weights, math.Inf(1)) <= MaxWeight
}

// Direct returns the weights from one input straight to the outputs. The input
// after the last one is the bias.
func (n *Sparse) Direct(input int) []float64 { return n.inputRow(n.Weights, input)[:n.Outputs] }

// inputRow and outputRow cut a row from the weights or from their gradient.
func (n *Sparse) inputRow(all []float64, index int) []float64 {
	return all[index*n.Width():][:n.Width()]
}

func (n *Sparse) outputRow(all []float64, unit int) []float64 {
	return all[(n.Inputs+1)*n.Width()+unit*n.Outputs:][:n.Outputs]
}

// Forward fills state with the outputs, then the hidden activations.
func (n *Sparse) Forward(state []float64, x []Entry) {
	copy(state, n.inputRow(n.Weights, n.Inputs))
	for _, entry := range x {
		linalg.Axpy(entry.Value, n.inputRow(n.Weights, entry.Index), state)
	}
	outputs, hidden := state[:n.Outputs], state[n.Outputs:]
	for unit := range hidden {
		hidden[unit] = math.Tanh(hidden[unit])
		linalg.Axpy(hidden[unit], n.outputRow(n.Weights, unit), outputs)
	}
}

// Backward adds to gradient. The slope's first Outputs entries are the
// objective's derivatives by the outputs; the rest is scratch.
func (n *Sparse) Backward(gradient []float64, x []Entry, state, slope []float64) {
	for unit, active := range state[n.Outputs:] {
		linalg.Axpy(active, slope[:n.Outputs], n.outputRow(gradient, unit))
		slope[n.Outputs+unit] = (1 - active*active) * linalg.Dot(slope[:n.Outputs], n.outputRow(n.Weights, unit))
	}
	floats.Add(n.inputRow(gradient, n.Inputs), slope)
	for _, entry := range x {
		linalg.Axpy(entry.Value, slope, n.inputRow(gradient, entry.Index))
	}
}
