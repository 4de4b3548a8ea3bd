package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/parallel"
)

// leafOrder is the size at which recursion gives way to row operations. It is a
// whole number of register tiles in both directions.
const leafOrder = 24

// split returns where to halve an order above leafOrder.
func split(n int) int { return max(1, (n/2+leafOrder/2)/leafOrder) * leafOrder }

// Cholesky overwrites the upper triangle of m with U such that UᵀU = m. It
// reports false, and leaves m spoiled, unless m is positive definite.
func (m Matrix) Cholesky() bool {
	n := m.Rows
	if n > 2*leafOrder {
		h := min(split(n), 8*leafOrder)
		head, side, rest := m.Slice(0, 0, h, h), m.Slice(0, h, h, n-h), m.Slice(h, h, n-h, n-h)
		if !head.Cholesky() {
			return false
		}
		head.SolveTransposed(side)
		rest.AddGram(-1, blas.Trans, side)
		return rest.Cholesky()
	}
	impl := fastest()
	for i := range n {
		row := m.Row(i)[i:]
		impl.Dgemv(blas.Trans, i, n-i, -1, m.Data[i:], m.Stride, m.Data[i:], m.Stride, 1, row, 1)
		if !(row[0] > 0) || math.IsInf(row[0], 1) {
			return false
		}
		row[0] = math.Sqrt(row[0])
		Scale(1/row[0], row[1:])
	}
	return true
}

// SolveTransposed overwrites x with U⁻ᵀ x, for U the upper triangle of m.
func (m Matrix) SolveTransposed(x Matrix) {
	fastest().Dtrsm(blas.Left, blas.Upper, blas.Trans, blas.NonUnit, x.Rows, x.Cols, 1, m.Data, max(1, m.Stride), x.Data, x.Stride)
}

// FactorLogDet returns log det UᵀU, for U the upper triangle of m.
func (m Matrix) FactorLogDet() float64 {
	sum := 0.0
	for i := range m.Rows {
		sum += 2 * math.Log(m.At(i, i))
	}
	return sum
}

// InvertFactor replaces a Cholesky factor U with both triangles of (UᵀU)⁻¹ = VᵀV.
// V = U⁻ᵀ is triangular, and working in bands skips its zeros.
func (m Matrix) InvertFactor() {
	n, band := m.Rows, 2*leafOrder
	const largeOrder = 400 // from here on, wider bands make faster products
	if n > largeOrder {
		band *= 2
	}
	withScratch(n, n, func(v Matrix) {
		parallel.Chunks(n, band, func(from, to int) {
			columns := v.Slice(from, from, n-from, to-from)
			for i := range columns.Rows {
				clear(columns.Row(i))
			}
			columns.AddDiagonal(1)
			m.Slice(from, from, n-from, n-from).SolveTransposed(columns)
		})
		for i := range n {
			clear(m.Row(i)[i:])
		}
		for from := 0; from < n; from += band {
			to := min(n, from+band)
			m.Slice(0, 0, to, to).AddGram(1, blas.Trans, v.Slice(from, 0, to-from, to))
		}
	})
	m.Mirror()
}

// Square returns the storage of a, of which the upper triangle counts.
func Square(a *mat.SymDense) Matrix {
	s := a.RawSymmetric()
	return Matrix{Rows: s.N, Cols: s.N, Stride: s.Stride, Data: s.Data}
}

// Invert replaces m, of which it reads the upper triangle, with both triangles of
// its inverse, and returns the log determinant of the original. Unless m is
// positive definite it returns −∞ and leaves m spoiled.
func (m Matrix) Invert() (logDet float64) {
	if !m.Cholesky() {
		return math.Inf(-1)
	}
	logDet = m.FactorLogDet()
	m.InvertFactor()
	return logDet
}
