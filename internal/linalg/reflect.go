package linalg

import "math"

// Deflate returns the orthonormal combinations of m's rows whose coefficients
// are orthogonal to v: one row fewer, in m's memory. It is a Householder
// reflection, and it spoils v, which must not be zero.
func (m Matrix) Deflate(v []float64) Matrix {
	pivot := 0
	for i, x := range v {
		if math.Abs(x) > math.Abs(v[pivot]) {
			pivot = i
		}
	}
	Scale(1/v[pivot], v)
	norm := math.Sqrt(Dot(v, v))
	v[pivot] += norm
	shared := make([]float64, m.Cols)
	m.AddRows(shared, 1/(norm*v[pivot]), v)
	for i, x := range v {
		Axpy(-x, shared, m.Row(i))
	}
	m.Rows--
	copy(m.Row(pivot), m.Row(m.Rows))
	return m
}

// Orthonormalize returns an orthonormal basis of m's rows, in m's memory.
func (m Matrix) Orthonormalize() Matrix {
	basis, overlaps := m, make([]float64, m.Rows)
	basis.Rows = 0
	for i := range m.Rows {
		row := m.Row(i)
		before := Dot(row, row)
		for range 2 { // a second pass of Gram-Schmidt removes the first one's rounding
			basis.AddRows(row, -1, basis.Apply(overlaps, row))
		}
		after := Dot(row, row)
		if after > 1e-24*before {
			Scale(1/math.Sqrt(after), row)
			copy(m.Row(basis.Rows), row)
			basis.Rows++
		}
	}
	return basis
}

// Apply returns m x, in the memory of dst.
func (m Matrix) Apply(dst, x []float64) []float64 {
	dst = dst[:m.Rows]
	for i := range dst {
		dst[i] = Dot(m.Row(i), x)
	}
	return dst
}
