package network

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestListGradientAgreesWithFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"a", "b", "c"}
	var examples []Example
	for _, target := range []float64{0.75, 0, 0.25, 0, 0} {
		examples = append(examples, Example{Row: []float64{random.Float64(), random.Float64(), random.Float64()}, Target: []float64{target}})
	}
	net := New(names, nil, 4, examples, random)
	if err := net.Bind(names, 1); err != nil {
		t.Fatal(err)
	}
	loss := func() (sum float64) {
		shares := net.Predict(len(examples), len(names), func(i int, row []float64) { copy(row, examples[i].Row) })
		Softmax(shares)
		for i, share := range shares {
			sum -= examples[i].Target[0] * math.Log(share)
		}
		return sum
	}
	weights := net.gather()
	gradient := make([]float64, len(weights))
	net.listGradient(gradient, examples, net.newScratch(2*len(examples)))
	const step = 1e-6
	for k := range weights {
		before := loss()
		weights[k] += step
		if slope := (loss() - before) / step; math.Abs(slope-gradient[k]) > 1e-4 {
			t.Errorf("weight %d: gradient %g, slope %g", k, gradient[k], slope)
		}
		weights[k] -= step
	}
}
