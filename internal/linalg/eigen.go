package linalg

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Epsilon is the spacing of float64 at 1.
const Epsilon = 0x1p-52

// Eigen returns the eigenvalues of the symmetric matrix m, largest first, and if
// asked its unit eigenvectors as rows. It spoils m. The error of every value is a
// few Epsilon times the largest.
// It takes about 5 N³ operations, or a quarter of that without the vectors.
func (m Matrix) Eigen(withVectors bool) (values []float64, vectors Matrix) {
	n, size := m.Rows, 0.0
	for i := range n {
		size = max(size, floats.Norm(m.Row(i), math.Inf(1)))
	}
	if n == 0 {
		return nil, m
	}
	_, exponent := math.Frexp(size)
	unit := math.Ldexp(1, min(max(exponent, -1000), 1000))
	m.EachRow(func(_ int, row []float64) { Scale(1/unit, row) })

	values, beside, tau := m.tridiagonalize()
	if withVectors {
		vectors = Identity(n)
		divideAndConquer(values, beside, vectors)
		m.reflectBack(tau, vectors)
	} else {
		diagonalize(values, beside, Matrix{})
	}
	Scale(unit, values)
	return sortSpectrum(values, vectors)
}

// ascending returns the indexes of values, from the least value to the greatest.
func ascending(values []float64) []int {
	order := UpTo(len(values))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return order
}

func sortSpectrum(values []float64, vectors Matrix) ([]float64, Matrix) {
	order, sorted := ascending(values), make([]float64, len(values))
	slices.Reverse(order)
	for i, from := range order {
		sorted[i] = values[from]
	}
	if vectors.Rows > 0 {
		vectors = vectors.PickRows(order)
	}
	return sorted, vectors
}

// diagonalize runs the implicit QL iteration with Wilkinson's shift on a
// tridiagonal matrix whose entries are about 1 at most, and turns the rows of vectors with it.
func diagonalize(d, e []float64, vectors Matrix) {
	n, impl := len(d), fastest()
	for top := 0; top < n; {
		end := top
		for end < n-1 && math.Abs(e[end]) > Epsilon*(math.Abs(d[end])+math.Abs(d[end+1])+0x1p-4)/2 {
			end++
		}
		if end == top {
			top++
			continue
		}
		ratio := (d[top+1] - d[top]) / (2 * e[top])
		shift := d[top] - e[top]/(ratio+math.Copysign(math.Hypot(ratio, 1), ratio))
		// Chase the bulge from the bottom of the block to its top.
		x, bulge := d[end]-shift, e[end-1]
		for i := end - 1; i >= top; i-- {
			c, s, r := 1.0, 0.0, math.Sqrt(x*x+bulge*bulge)
			if r > 1e-150 {
				c, s = x/r, bulge/r
			}
			if i < end-1 {
				e[i+1] = r
			}
			t := s*(d[i]-d[i+1]) + 2*c*e[i]
			d[i], d[i+1], e[i] = d[i]-s*t, d[i+1]+s*t, c*t-e[i]
			if i > top {
				x, bulge, e[i-1] = e[i], s*e[i-1], c*e[i-1]
			}
			if vectors.Rows > 0 {
				impl.Drot(vectors.Cols, vectors.Row(i), 1, vectors.Row(i+1), 1, c, -s)
			}
		}
	}
}

// GradedEigen returns the eigenvalues of mᵀm and their unit eigenvectors, for m
// with independent rows, which it spoils. It is one-sided Jacobi: slower than Eigen,
// but small eigenvalues keep their digits when the columns differ greatly in scale.
func (m Matrix) GradedEigen() (values []float64, vectors Matrix) {
	impl, values := fastest(), make([]float64, m.Rows)
	measure := func(i int) { values[i] = Dot(m.Row(i), m.Row(i)) }
	for i := range values {
		measure(i)
	}
	tolerance := 4 * Epsilon * math.Sqrt(float64(m.Cols))
	const maxSweeps = 40 // convergence is quadratic and takes about six
	for sweep, turned := 0, true; turned && sweep < maxSweeps; sweep++ {
		turned = false
		for i := range m.Rows {
			for j := i + 1; j < m.Rows; j++ {
				overlap := Dot(m.Row(i), m.Row(j))
				if math.Abs(overlap) <= tolerance*math.Sqrt(values[i])*math.Sqrt(values[j]) {
					continue
				}
				ratio := (values[i] - values[j]) / (2 * overlap)
				t := 1 / (ratio + math.Copysign(math.Hypot(ratio, 1), ratio))
				c := 1 / math.Sqrt(1+t*t)
				impl.Drot(m.Cols, m.Row(i), 1, m.Row(j), 1, c, c*t)
				measure(i)
				measure(j)
				turned = true
			}
		}
	}
	for i, value := range values {
		Scale(1/math.Sqrt(value), m.Row(i))
	}
	return sortSpectrum(values, m)
}
