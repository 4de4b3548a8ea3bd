package linalg

//go:generate go run -C generate ./rows -out ../rows_avx2_amd64.s -stubs ../rows_avx2_amd64.go -pkg linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/parallel"
)

// rowsPerTask is enough rows of a sparse product to pay for handing them to a core.
const rowsPerTask = 256

// Mul sets dst to the product of m and b, in O(non-zeros × columns of b).
func (m *Sparse) Mul(dst, b *mat.Dense) {
	rows, width := dst.Dims()
	inner, columns := b.Dims()
	if rows != m.Rows || inner != m.Cols || width != columns {
		panic(mat.ErrShape)
	}
	parallel.Chunks(m.Rows, rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			columns, values := m.Row(i)
			CombineRows(dst.RawRowView(i), b, columns, values)
		}
	})
}

// GramMul sets dst, which may be b, to mᵀ m b. It reads m once where two
// products would read it and its transpose, and memory is what limits them.
// Each of parts sums a range of m's rows; they are scratch, and shaped like b.
func (m *Sparse) GramMul(dst, b *mat.Dense, parts []*mat.Dense) {
	edge := func(part int) int {
		row, _ := slices.BinarySearch(m.Start, int32(int(m.Start[m.Rows])*part/len(parts)))
		return row
	}
	parallel.For(len(parts), func(i int) {
		parts[i].Zero()
		if m.gramFast(parts[i], b, edge(i), edge(i+1)) {
			return
		}
		between := make([]float64, b.RawMatrix().Cols)
		for row, end := edge(i), edge(i+1); row < end; row++ {
			columns, values := m.Row(row)
			CombineRows(between, b, columns, values)
			for k, column := range columns {
				Axpy(values[k], between, parts[i].RawRowView(int(column)))
			}
		}
	})
	dst.Copy(parts[0])
	for _, part := range parts[1:] {
		dst.Add(dst, part)
	}
}

// CombineRows sets dst to the sum over n of weights[n] times row rows[n] of b.
func CombineRows(dst []float64, b *mat.Dense, rows []int32, weights []float64) {
	if !combineRowsFast(dst, b, rows, weights) {
		clear(dst)
		for n, row := range rows {
			Axpy(weights[n], b.RawRowView(int(row)), dst)
		}
	}
}

// DotRows sets dst[n] to the product of x with row rows[n] of b.
func DotRows(dst []float64, b *mat.Dense, rows []int32, x []float64) {
	if !dotRowsFast(dst, b, rows, x) {
		for n, row := range rows {
			dst[n] = Dot(b.RawRowView(int(row)), x)
		}
	}
}

// ExpBelow replaces each x, which is at most peak, by exp(x − peak), or by
// exp(−700) if that is more.
func ExpBelow(x []float64, peak float64) {
	for i := expBelowFast(x, peak); i < len(x); i++ {
		x[i] = math.Exp(max(x[i]-peak, -700))
	}
}
