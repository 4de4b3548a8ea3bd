package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"dppsum/internal/linalg"
)

// Example is a row of features with a target probability for each output.
type Example struct {
	Row, Target []float64
	Weight      float64
}

// New returns an untrained network over the named features, less those in
// without, scaled to the examples. A feature that never varies serves as a bias.
func New(names, without []string, hidden int, examples []Example, random *rand.Rand) *Net {
	outputs := len(examples[0].Target)
	noise := func(scale float64) Numbers {
		weights := make(Numbers, hidden)
		for h := range weights {
			weights[h] = scale * random.NormFloat64()
		}
		return weights
	}
	n := &Net{}
	values := make([]float64, len(examples))
	for column, name := range names {
		if slices.Contains(without, name) {
			continue
		}
		for i, example := range examples {
			values[i] = example.Row[column]
		}
		input := Input{
			Name: name, Low: Round(floats.Min(values)), High: Round(floats.Max(values)), Scale: 1,
			Direct: make(Numbers, outputs), Hidden: noise(1 / math.Sqrt(float64(len(names)))),
		}
		if input.High > input.Low {
			mean, deviation := stat.PopMeanStdDev(values, nil)
			input.Mean, input.Scale = Round(mean), Round(1/deviation)
		}
		n.Inputs = append(n.Inputs, input)
	}
	for range outputs {
		n.Output = append(n.Output, noise(0.1))
	}
	return n
}

// Round keeps five significant digits, which is all that training determines.
func Round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 5, 64), 64)
	return rounded
}

// BatchSize is how many examples Fit draws for a step.
const BatchSize = 256

// Fit returns a copy of n trained by Adam on the weighted cross-entropy.
func (n *Net) Fit(names []string, examples []Example, schedule Schedule, random *rand.Rand) (*Net, error) {
	net := &Net{Inputs: slices.Clone(n.Inputs), Output: slices.Clone(n.Output)}
	if err := net.Bind(names, len(n.Output)); err != nil {
		return nil, err
	}
	weights := net.gather()
	adam, gradient := NewAdam(weights, schedule), make([]float64, len(weights))
	batch, scratch := make([]Example, BatchSize), net.newScratch(BatchSize)
	for range schedule.Steps {
		for i := range batch {
			batch[i] = examples[random.IntN(len(examples))]
		}
		net.gradient(gradient, batch, scratch)
		adam.Step(gradient)
	}
	for k, weight := range weights {
		weights[k] = Round(math.Round(weight*1e4) / 1e4)
	}
	return net, nil
}

// gather moves all the weights into one slice, which the network then reads.
func (n *Net) gather() []float64 {
	weights := slices.Concat(n.first, slices.Concat(n.Output...))
	outputs, hidden, width := len(n.Output), n.Hidden(), n.width()
	n.first = weights[:len(n.first)]
	for k := range n.Inputs {
		n.Inputs[k].Direct, n.Inputs[k].Hidden = weights[k*width:][:outputs], weights[k*width+outputs:][:hidden]
	}
	for o := range n.Output {
		n.Output[o] = weights[len(n.first)+o*hidden:][:hidden]
	}
	return weights
}

type scratch struct{ x, z, back, probabilities []float64 }

func (n *Net) newScratch(rows int) scratch {
	return scratch{
		x: make([]float64, rows*len(n.Inputs)), z: make([]float64, rows*n.width()),
		back: make([]float64, rows*n.width()), probabilities: make([]float64, rows*len(n.Output)),
	}
}

// gradient writes the derivative of the batch's mean loss, laid out as by gather.
func (n *Net) gradient(gradient []float64, batch []Example, s scratch) {
	inputs, outputs, hidden, width := len(n.Inputs), len(n.Output), n.Hidden(), n.width()
	for i, example := range batch {
		n.standardize(s.x[i*inputs:(i+1)*inputs], example.Row)
	}
	n.forward(len(batch), s.x, s.z, s.probabilities)
	clear(gradient)
	clear(s.back)
	for i, example := range batch {
		active, back := s.z[i*width+outputs:(i+1)*width], s.back[i*width+outputs:(i+1)*width]
		for o, weights := range n.Output {
			miss := example.Weight * (s.probabilities[i*outputs+o] - example.Target[o]) / float64(len(batch))
			s.back[i*width+o] = miss
			floats.AddScaled(gradient[len(n.first)+o*hidden:][:hidden], miss, active)
			floats.AddScaled(back, miss, weights)
		}
		for h, activation := range active {
			if activation == 0 {
				back[h] = 0
			}
		}
	}
	linalg.View(inputs, width, gradient).SetProduct(blas.Trans, linalg.View(len(batch), inputs, s.x), blas.NoTrans, linalg.View(len(batch), width, s.back))
}
