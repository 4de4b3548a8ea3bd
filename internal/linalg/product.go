package linalg

import (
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
	clear(dst)
	for n, row := range rows {
		Axpy(weights[n], b.RawRowView(int(row)), dst)
	}
}

// DotRows sets dst[n] to the product of x with row rows[n] of b.
func DotRows(dst []float64, b *mat.Dense, rows []int32, x []float64) {
	for n, row := range rows {
		dst[n] = Dot(b.RawRowView(int(row)), x)
	}
}
