package topics

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestPolarUndoesAStretch(t *testing.T) {
	want := mat.NewDense(2, 2, []float64{0.6, -0.8, 0.8, 0.6})
	for _, least := range []float64{0.5, 1e-7} { // the second is too small for the Gram matrix
		stretch := mat.NewDense(2, 2, []float64{1 + least, 1 - least, 1 - least, 1 + least})
		got := mat.NewDense(2, 2, nil)
		checkClose(t, "sum", polar(got, product(want, stretch)), 2+2*least, 1e-12)
		if !mat.EqualApprox(got, want, 1e-8) {
			t.Errorf("%g: got %v", least, got)
		}
	}
}
