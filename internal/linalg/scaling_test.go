package linalg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestScalingAtEveryLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var s Scaling
	var x, want []float64
	for k := range 40 {
		low, high, mean, scale := -random.Float64(), random.Float64(), random.NormFloat64(), random.NormFloat64()
		value := random.NormFloat64()
		held := min(high, max(low, value))
		if k%7 == 6 {
			value, held = math.NaN(), high
		}
		s.Add(low, high, mean, scale)
		x, want = append(x, value), append(want, (held-mean)*scale)
		for _, apply := range []func(dst, x []float64){s.Apply, s.applyPlain} {
			got := append(slices.Clone(x), 7)
			apply(got, got[:len(x)])
			if !slices.Equal(got, append(want, 7)) {
				t.Fatalf("%d elements: got %v, want %v and then 7", len(x), got, want)
			}
		}
	}
}
