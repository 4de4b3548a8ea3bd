package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

var names = []string{"constant", "a", "b"}

// signs asks whether two numbers have the same sign, which no linear model can tell.
func signs(count int, random *rand.Rand) []Example {
	examples := make([]Example, count)
	for i := range examples {
		a, b := random.NormFloat64(), random.NormFloat64()
		examples[i] = Example{Row: []float64{1, a, b}, Target: []float64{max(0, math.Copysign(1, a*b)), 0.25}, Weight: 0.5 + random.Float64()}
	}
	return examples
}

func predict(n *Net, examples []Example) []float64 {
	return n.Predict(len(examples), len(names), func(i int, row []float64) { copy(row, examples[i].Row) })
}

func TestGradientAgreesWithFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	examples := signs(20, random)
	net := New(names, nil, 5, examples, random)
	if err := net.Bind(names, 2); err != nil {
		t.Fatal(err)
	}
	weights := net.gather()
	got := make([]float64, len(weights))
	net.gradient(got, examples, net.newScratch(len(examples)))
	want := fd.Gradient(nil, func(moved []float64) (loss float64) {
		copy(weights, moved)
		for k, p := range predict(net, examples) {
			example := examples[k/2]
			loss -= example.Weight * (example.Target[k%2]*math.Log(p) + (1-example.Target[k%2])*math.Log(1-p))
		}
		return loss / float64(len(examples))
	}, slices.Clone(weights), &fd.Settings{Formula: fd.Central})
	if !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("gradient %v, want %v", got, want)
	}
}

func TestFitLearnsAnInteractionAndSurvivesItsFile(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	examples, heldOut := signs(2000, random), signs(500, random)
	net, err := New(names, nil, 8, examples, random).Fit(names, examples, Schedule{Steps: 600, Rate: 0.03}, random)
	if err != nil {
		t.Fatal(err)
	}
	probabilities, right := predict(net, heldOut), 0
	for i, example := range heldOut {
		if math.Abs(probabilities[2*i]-example.Target[0]) < 0.5 && math.Abs(probabilities[2*i+1]-0.25) < 0.05 {
			right++
		}
	}
	if right < 475 {
		t.Errorf("%d of 500 held-out examples are right", right)
	}
	file, _ := json.Marshal(net)
	var read Net
	if err := json.Unmarshal(file, &read); err != nil || read.Bind(names, 2) != nil {
		t.Fatalf("cannot read back %s: %v", file, err)
	}
	if !slices.Equal(predict(&read, heldOut), probabilities) {
		t.Error("the network predicts otherwise after it is read back")
	}
}
