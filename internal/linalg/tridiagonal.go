package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
)

// tridiagonalize reduces the symmetric matrix m by Householder reflections
// I − τ v vᵀ, and returns the diagonal, the entries beside it, and each τ. Row i is
// left holding its v from column i+1 on. This is LAPACK's blocked reduction,
// turned to run along rows; gonum's runs down columns.
func (m Matrix) tridiagonalize() (d, e, tau []float64) {
	const panel = 32
	n, impl := m.Rows, fastest()
	d, e, tau = make([]float64, n), make([]float64, n), make([]float64, n)
	// Within a panel the matrix stands for m − VᵀW − WᵀV.
	all, weights := NewMatrix(panel, n), make([]float64, panel)
	for start := 0; start < n; start += panel {
		end := min(n, start+panel)
		for i := start; i < end; i++ {
			row, done := m.Row(i)[i:], i-start
			pairs := [2]Matrix{m.Slice(start, i, done, n-i), all.Slice(0, i, done, n-i)}
			for side, pair := range pairs {
				for k := range done {
					weights[k] = pairs[1-side].At(k, 0)
				}
				pair.AddRows(row, -1, weights)
			}
			d[i] = row[0]
			if i == n-1 {
				break
			}
			v, w := row[1:], all.Row(done)[i+1:]
			e[i], tau[i] = householder(v)
			impl.Dsymv(blas.Upper, len(v), tau[i], m.Data[(i+1)*(m.Stride+1):], m.Stride, v, 1, 0, w, 1)
			for side, pair := range pairs {
				pair.Slice(0, 1, done, len(v)).AddRows(w, -tau[i], pairs[1-side].Slice(0, 1, done, len(v)).Apply(weights, v))
			}
			Axpy(-tau[i]/2*Dot(w, v), v, w)
		}
		if end < n {
			impl.Dsyr2k(blas.Upper, blas.Trans, n-end, panel, -1, m.Data[start*m.Stride+end:], m.Stride, all.Data[end:], all.Stride, 1, m.Data[end*(m.Stride+1):], m.Stride)
		}
	}
	return d, e, tau
}

// householder overwrites x, whose entries are about 1 at most, with the v that reflects it onto beta e₁.
func householder(x []float64) (beta, tau float64) {
	rest := Dot(x[1:], x[1:])
	if rest < 1e-100 {
		beta = x[0]
		clear(x)
		return beta, 0
	}
	beta = -math.Copysign(math.Sqrt(x[0]*x[0]+rest), x[0])
	tau = (beta - x[0]) / beta
	Scale(1/(x[0]-beta), x)
	x[0] = 1
	return beta, tau
}

// reflectBack turns rows that are eigenvectors of the tridiagonal matrix into
// those of the original. A block of reflections V acts as I − Vᵀ T V, where T⁻¹ is
// the upper triangle of V Vᵀ with 1/τ on its diagonal.
func (m Matrix) reflectBack(tau []float64, vectors Matrix) {
	const block = 4 * leafOrder
	n := m.Rows
	for end := n - 1; end > 0; end -= block {
		start := max(0, end-block)
		v := m.Slice(start, start+1, end-start, n-start-1)
		part := vectors.Slice(0, start+1, vectors.Rows, n-start-1)
		for k := range v.Rows {
			clear(v.Row(k)[:k])
		}
		inverse := v.RowGram()
		for k, t := range tau[start:end] {
			inverse.Row(k)[k] = 1 / max(t, 1) // τ is from 1 to 2, or 0 along with its v
		}
		weights := RowProducts(v, part)
		fastest().Dtrsm(blas.Left, blas.Upper, blas.NoTrans, blas.NonUnit, weights.Rows, weights.Cols, 1, inverse.Data, inverse.Stride, weights.Data, weights.Stride)
		part.AddProduct(-1, blas.Trans, weights, blas.NoTrans, v)
	}
}
