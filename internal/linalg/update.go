package linalg

import "math"

// These methods take the upper triangle of m as a Cholesky factor U.

// SolveVector overwrites x with U⁻ᵀ x and returns it.
func (m Matrix) SolveVector(x []float64) []float64 {
	for i := range m.Rows {
		row := m.Row(i)
		x[i] /= row[i]
		Axpy(-x[i], row[i+1:], x[i+1:])
	}
	return x
}

// UpdateFactor makes U the factor of UᵀU + XᵀX, by one Householder reflection
// for each column. It spoils x.
func (m Matrix) UpdateFactor(x Matrix) {
	if x.Rows == 0 || x.Cols == 0 {
		return
	}
	withScratch(1, x.Rows+x.Cols, func(scratch Matrix) {
		column, shared := scratch.Data[:x.Rows], scratch.Data[x.Rows:]
		for j := range m.Rows {
			for r := range column {
				column[r] = x.At(r, j)
			}
			row, rest := m.Row(j)[j+1:], Matrix{Rows: x.Rows, Cols: x.Cols - j - 1, Stride: x.Stride, Data: x.Data[j+1:]}
			pivot := m.At(j, j)
			norm := math.Sqrt(pivot*pivot + Dot(column, column))
			if m.Row(j)[j] = norm; len(row) == 0 {
				return
			}
			shared = shared[:len(row)]
			clear(shared)
			rest.AddRows(shared, 1/norm, column)
			keep, mix := pivot/norm, 1/(pivot+norm)
			for c, old := range row {
				row[c] = keep*old + shared[c]
				shared[c] = (old + row[c]) * mix
			}
			rest.subtractOuter(column, shared)
		}
	})
}

// subtractOuter subtracts x yᵀ from m.
func (m Matrix) subtractOuter(x, y []float64) {
	for i, v := range x {
		Axpy(-v, y, m.Row(i))
	}
}

// ExtendFactor returns U with one more column, in m's memory while there is room.
func (m Matrix) ExtendFactor(column []float64, pivot float64) Matrix {
	n := m.Rows
	if len(m.Data) < (n+1)*m.Stride {
		wider := NewMatrix(2*n+8, 2*n+8)
		for i := range n {
			copy(wider.Row(i), m.Row(i))
		}
		m = wider
	}
	m.Rows, m.Cols = n+1, n+1
	for i, v := range column {
		m.Row(i)[n] = v
	}
	m.Row(n)[n] = pivot
	return m
}
