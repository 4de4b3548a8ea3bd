package topics

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestEmptyRowsAndColumnsChangeNothing(t *testing.T) {
	const k, gap = 3, 3
	tight := planted(30, k, 1)
	rows, cols := tight.Dims()
	loose := mat.NewDense(gap*rows, gap*cols, nil)
	for i := range rows {
		for j := range cols {
			loose.Set(gap*i+1, gap*j+2, tight.At(i, j))
		}
	}
	for _, method := range family {
		if !method.has(skipsEmpty) {
			continue
		}
		want, got := mustFit(t, method.name, tight, Options{K: k}), mustFit(t, method.name, loose, Options{K: k})
		checkClose(t, method.name, got.Objective, want.Objective, 1e-9)
		wantProduct, gotProduct := product(want.Documents, want.Words.T()), product(got.Documents, got.Words.T())
		checkClose(t, method.name+" norm", mat.Norm(gotProduct, 2), mat.Norm(wantProduct, 2), 1e-6)
		for i := range rows {
			checkClose(t, method.name+" entry", gotProduct.At(gap*i+1, gap*i+2), wantProduct.At(i, i), 1e-6)
			if got.Main[gap*i] != -1 || got.Main[gap*i+1] != want.Main[i] {
				t.Fatalf("%s: the main topics are %v", method.name, got.Main)
			}
		}
	}
}
