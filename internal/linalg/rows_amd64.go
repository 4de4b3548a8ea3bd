//go:build !noasm

package linalg

import "gonum.org/v1/gonum/mat"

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

// expBelowFast returns how many of the first numbers it has done.
func expBelowFast(x []float64, peak float64) int {
	done := len(x) &^ 3
	if !hasAVX2 || done == 0 {
		return 0
	}
	expAVX2(x[:done], peak)
	return done
}
