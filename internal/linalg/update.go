package linalg

import (
	"math"
)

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

// UpdateFactor makes U the factor of UᵀU + X Xᵀ, and spoils x. Rotations run
// along U's rows and reflections along X's, so it takes whichever are longer.
func (m Matrix) UpdateFactor(x Matrix) {
	if 4*x.Cols > m.Rows+4 {
		m.reflectIn(x)
		return
	}
	withScratch(x.Cols, x.Rows, func(vectors Matrix) {
		transposePlain(vectors, x)
		impl := fastest()
		for j := range m.Rows {
			row := m.Row(j)[j:]
			for r := range vectors.Rows {
				v := vectors.Row(r)[j:]
				norm := math.Sqrt(row[0]*row[0] + v[0]*v[0])
				impl.Drot(len(row), row, 1, v, 1, row[0]/norm, v[0]/norm)
			}
		}
	})
}

func (m Matrix) reflectIn(x Matrix) {
	for j := range m.Rows {
		row, v := m.Row(j), x.Row(j)
		norm := math.Sqrt(row[j]*row[j] + Dot(v, v))
		keep, take, mix := row[j]/norm, 1/norm, 1/(row[j]+norm)
		row[j] = norm
		for c := j + 1; c < len(row); c++ {
			old, other := row[c], x.Row(c)
			row[c] = keep*old + take*Dot(v, other)
			Axpy(-(old+row[c])*mix, v, other)
		}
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
