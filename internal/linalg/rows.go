package linalg

//go:generate go run -C generate ./rows -out ../rows_avx2_amd64.s -stubs ../rows_avx2_amd64.go -pkg linalg

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/parallel"
)

// rowsPerTask is enough rows of a sparse product to pay for handing them to a core.
const rowsPerTask = 256

// Mul sets dst to the product of m and b, in O(non-zeros × columns of b).
func (m *Sparse) Mul(dst, b *mat.Dense) {
	rows, width := dst.Dims()
	if inner, columns := b.Dims(); rows != m.Rows || inner != m.Cols || width != columns {
		panic(mat.ErrShape)
	}
	parallel.Chunks(m.Rows, rowsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			columns, values := m.Row(i)
			CombineRows(dst.RawRowView(i), b, columns, values)
		}
	})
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
