//go:build !noasm

package linalg

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The kernels hold a row in one to eight registers.
const narrowestRow, widestRow = 4, 32

// combineRowsFast reports false for what it leaves to the plain loop, which
// includes a row out of range. So does dotRowsFast.
func combineRowsFast(dst []float64, b *mat.Dense, rows []int32, weights []float64) bool {
	raw := b.RawMatrix()
	if !hasAVX2 || raw.Cols < narrowestRow || len(rows) == 0 || len(weights) < len(rows) {
		return false
	}
	for from := 0; from < raw.Cols; from += widestRow {
		from, to := min(from, raw.Cols-narrowestRow), min(from+widestRow, raw.Cols)
		if !combineRowsAVX2(dst[from:to], &raw.Data[from], raw.Stride, raw.Rows, rows, &weights[0]) {
			return false
		}
	}
	return true
}

func dotRowsFast(dst []float64, b *mat.Dense, rows []int32, x []float64) bool {
	raw := b.RawMatrix()
	return hasAVX2 && raw.Cols >= narrowestRow && raw.Cols <= widestRow && len(rows) > 0 && len(dst) >= len(rows) &&
		dotRowsAVX2(x[:raw.Cols], &raw.Data[0], raw.Stride, raw.Rows, rows, &dst[0])
}

// gramFast adds the terms of rows [from, to) to dst, if it has a kernel for b.
func (m *Sparse) gramFast(dst, b *mat.Dense, from, to int) bool {
	out, in, starts := dst.RawMatrix(), b.RawMatrix(), m.Start[from:to+1]
	if !hasAVX2 || in.Cols != narrowestRow || in.Stride != in.Cols || out.Stride != in.Cols || len(m.Value) == 0 {
		return false
	}
	if int(slices.Max(starts)) > min(len(m.Index), len(m.Value)) || starts[0] < 0 ||
		!gramAVX2(&out.Data[0], &in.Data[0], min(in.Rows, out.Rows), starts, &m.Index[0], &m.Value[0]) {
		panic(mat.ErrIndexOutOfRange)
	}
	return true
}

// expBelowFast returns how many of the first numbers it has done.
func expBelowFast(x []float64, peak float64) int {
	done := len(x) &^ 3
	if !hasAVX2 || done == 0 {
		return 0
	}
	expAVX2(x[:done], peak)
	return done
}
