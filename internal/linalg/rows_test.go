package linalg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func scatteredSparse(random *rand.Rand, rows, cols int) *Sparse {
	m := &Sparse{Rows: rows, Cols: cols, Start: []int32{0}}
	for range rows {
		for _, column := range random.Perm(cols)[:random.IntN(cols+1)] {
			m.Index, m.Value = append(m.Index, int32(column)), append(m.Value, random.NormFloat64())
		}
		m.Start = append(m.Start, int32(len(m.Index)))
	}
	return m
}

func denseOfSparse(m *Sparse) *mat.Dense {
	dense := mat.NewDense(m.Rows, m.Cols, nil)
	for row := range m.Rows {
		m.AddRow(dense.RawRowView(row), 1, row)
	}
	return dense
}

func TestSparseProductsMatchDenseAtEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for width := 1; width <= 70; width++ {
		m := scatteredSparse(random, 300, 11)
		b := denseOfSparse(scatteredSparse(random, 11, width+3)).Slice(0, 11, 1, width+1).(*mat.Dense)
		got := denseOfSparse(scatteredSparse(random, 300, width))
		var want mat.Dense
		m.Mul(got, b)
		want.Mul(denseOfSparse(m), b)
		if !mat.EqualApprox(got, &want, 1e-12) {
			t.Fatalf("Mul is wrong at width %d", width)
		}
		var gram mat.Dense
		gram.Mul(denseOfSparse(m).T(), &want)
		inPlace := mat.DenseCopyOf(b)
		if m.GramMul(inPlace, inPlace, []*mat.Dense{mat.DenseCopyOf(b), mat.DenseCopyOf(b), mat.DenseCopyOf(b)}); !mat.EqualApprox(inPlace, &gram, 1e-10) {
			t.Fatalf("GramMul is wrong at width %d", width)
		}
		rows, dots := []int32{10, 0, 3, 3, 7}, make([]float64, 5)
		DotRows(dots, b, rows, b.RawRowView(5))
		for n, row := range rows {
			if want := mat.Dot(b.RowView(int(row)), b.RowView(5)); math.Abs(dots[n]-want) > 1e-12 {
				t.Fatalf("DotRows at width %d gives %g, want %g", width, dots[n], want)
			}
		}
	}
}

func TestRowsOutOfRangePanic(t *testing.T) {
	b, numbers := mat.NewDense(3, 8, nil), make([]float64, 8)
	for _, row := range []int32{3, -1} {
		for _, call := range []func([]float64, *mat.Dense, []int32, []float64){CombineRows, DotRows} {
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("row %d was read", row)
					}
				}()
				call(make([]float64, 8), b, []int32{0, row}, numbers)
			}()
		}
	}
}

func TestExpBelow(t *testing.T) {
	exponents := []float64{math.Inf(-1), -1e300}
	for x := 3.0; x > -720; x -= 0.137 {
		exponents = append(exponents, x)
	}
	got := append([]float64(nil), exponents...)
	ExpBelow(got, 3)
	for i, x := range exponents {
		if want := math.Exp(max(x-3, -700)); !(math.Abs(got[i]/want-1) < 2e-15) {
			t.Fatalf("exp(%g) = %g, want %g", x-3, got[i], want)
		}
	}
}

func TestTransposeAndMapColumns(t *testing.T) {
	m := scatteredSparse(rand.New(rand.NewPCG(3, 4)), 9, 4)
	if !mat.Equal(denseOfSparse(m.Transpose()), denseOfSparse(m).T()) {
		t.Error("Transpose is wrong")
	}
	large := scatteredSparse(rand.New(rand.NewPCG(5, 6)), 500, 400)
	if columns, _ := large.Transpose().Row(7); !slices.IsSorted(columns) || !mat.Equal(denseOfSparse(large.Transpose()), denseOfSparse(large).T()) {
		t.Error("Transpose is wrong on two cores")
	}
	var want mat.Dense
	want.Mul(denseOfSparse(m), mat.NewDense(4, 2, []float64{0, 1, 0, 0, 1, 0, 0, 1}))
	if got := m.MapColumns([]int32{1, -1, 0, 1}, 2); !mat.EqualApprox(denseOfSparse(got), &want, 1e-14) || len(got.Index) > 18 {
		t.Errorf("MapColumns gives %v", got)
	}
}
