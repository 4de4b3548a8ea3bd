// Package network holds small networks with one hidden layer, and Adam to train
// them. Net turns named features into probabilities, and Sparse turns a sparse
// vector into a dense one. The package knows no text.
package network

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
	"dppsum/internal/memory"
)

// Net is logistic regression with a hidden layer beside it, as a model file holds
// it: logits = x·Direct + relu(x·Hidden)·Output. It may have no hidden units.
type Net struct {
	Inputs []Input   `json:"inputs"`
	Output []Numbers `json:"output"` // for each logit, a weight per hidden unit

	columns []int          // of each input in a row of features; nil if the inputs are the whole row, in order
	scaling linalg.Scaling // of the inputs
	relu    linalg.Scaling // of the hidden units
	first   []float64      // per input: Direct, then Hidden
}

// Input is one named feature. A value is held to the range met in training, so
// that an unusual text cannot push the network where it never learned, and is
// then standardized.
type Input struct {
	Name   string  `json:"name"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Mean   float64 `json:"mean"`
	Scale  float64 `json:"scale"`
	Direct Numbers `json:"direct"`
	Hidden Numbers `json:"hidden"`
}

// Numbers is written as one string, which keeps a model file short and quick to load.
type Numbers []float64

// MarshalText parts the numbers with spaces.
func (n Numbers) MarshalText() ([]byte, error) {
	return []byte(strings.Trim(fmt.Sprint([]float64(n)), "[]")), nil
}

// UnmarshalText accepts finite numbers only.
func (n *Numbers) UnmarshalText(text []byte) error {
	*n = nil
	for field := range strings.FieldsSeq(string(text)) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%q is not a finite number", field)
		}
		*n = append(*n, value)
	}
	return nil
}

// Bind checks the network's shape and finds its inputs among the names of the
// features that rows will hold. It must be called before Predict.
func (n *Net) Bind(names []string, outputs int) error {
	if len(n.Output) != outputs || len(n.Inputs) == 0 {
		return fmt.Errorf("it needs inputs and %d outputs", outputs)
	}
	if slices.ContainsFunc(n.Output, func(weights Numbers) bool { return len(weights) != n.Hidden() }) {
		return errors.New("its outputs differ in size")
	}
	n.columns, n.first = nil, make([]float64, 0, len(n.Inputs)*n.width())
	n.scaling, n.relu = linalg.Scaling{}, linalg.Scaling{}
	for _, input := range n.Inputs {
		column := slices.Index(names, input.Name)
		if column < 0 {
			return fmt.Errorf("unknown feature %q", input.Name)
		}
		if len(input.Direct) != outputs || len(input.Hidden) != n.Hidden() {
			return fmt.Errorf("feature %q has the wrong number of weights", input.Name)
		}
		n.columns = append(n.columns, column)
		n.scaling.Add(input.Low, input.High, input.Mean, input.Scale)
		n.first = append(append(n.first, input.Direct...), input.Hidden...)
	}
	if slices.Equal(n.columns, linalg.UpTo(len(names))) {
		n.columns = nil
	}
	for range n.Hidden() {
		n.relu.Add(0, math.Inf(1), 0, 1)
	}
	return nil
}

// Hidden is the number of hidden units.
func (n *Net) Hidden() int { return len(n.Output[0]) }

func (n *Net) width() int { return len(n.Output) + n.Hidden() }

// block is how many rows pass through at once; they stay in the first-level cache.
// A product is quickest when its rows are a multiple of six.
const block = 48

var blocks memory.Pool[float64]

// Predict returns the probabilities of rows examples, one after another. fill
// writes the features of an example.
func (n *Net) Predict(rows, features int, fill func(example int, row []float64)) []float64 {
	inputs, outputs, width := len(n.Inputs), len(n.Output), n.width()
	space := blocks.Get(block * (inputs + width))
	defer blocks.Put(space)
	row, x, z := make([]float64, features), space[:block*inputs], space[block*inputs:]
	probabilities := make([]float64, rows*outputs)
	for from := 0; from < rows; from += block {
		count := min(block, rows-from)
		for i := range count {
			fill(from+i, row)
			n.standardize(x[i*inputs:(i+1)*inputs], row)
		}
		n.forward(count, x, z, probabilities[from*outputs:])
	}
	return probabilities
}

func (n *Net) standardize(x, row []float64) {
	for k, column := range n.columns {
		x[k] = row[column]
	}
	if n.columns != nil {
		row = x
	}
	n.scaling.Apply(x, row)
}

// forward leaves the hidden activations in z, after each row's direct terms.
func (n *Net) forward(rows int, x, z, probabilities []float64) {
	inputs, outputs, width := len(n.Inputs), len(n.Output), n.width()
	linalg.View(rows, width, z).SetProduct(blas.NoTrans, linalg.View(rows, inputs, x), blas.NoTrans, linalg.View(inputs, width, n.first))
	for i := range rows {
		active := z[i*width+outputs : (i+1)*width]
		n.relu.Apply(active, active)
		for o, weights := range n.Output {
			probabilities[i*outputs+o] = z[i*width+o] + linalg.Dot(weights, active)
		}
	}
	for k, logit := range probabilities[:rows*outputs] {
		probabilities[k] = 1 / (1 + math.Exp(-logit))
	}
}
