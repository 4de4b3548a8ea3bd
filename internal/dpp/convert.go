package dpp

import (
	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
)

// asMarginal returns K = L (L + I)⁻¹.
func (k *kernel) asMarginal() *kernel {
	if k.marginal {
		return k
	}
	m, ok := k.denseMarginal()
	if ok {
		// Rounding in L is still there, so the rank is sought as it was for L.
		factor, _ := factorNoisy(m, k.noise)
		return newDenseKernel(m, factor).derivedFrom(k, true)
	}
	s := k.spectrum()
	return k.derive(linalg.RowProducts(k.rows(), s.weighted(s.keep)), true)
}

// denseMarginal returns K = I − (L + I)⁻¹ if the dense route is open and the quicker.
func (k *kernel) denseMarginal() (linalg.Matrix, bool) {
	// Below largeKernel items the spectrum is cheap, so less rounding is accepted.
	const largeKernel = 1000
	if !k.highRank() || !k.suitsCholesky(largeKernel/float64(k.Len())) {
		return linalg.Matrix{}, false
	}
	m, ok := k.shiftedFactor(1)
	if !ok {
		return m, false
	}
	m.InvertFactor()
	m.EachRow(func(i int, row []float64) {
		inclusion := 1 - row[i]
		if k.diagonal[i] < 1 { // the subtraction would lose a small probability
			inclusion = linalg.Dot(k.dense.Row(i), row)
		}
		for j, v := range row {
			row[j] = 0 - v // not -v, which prints a zero as -0
		}
		row[i] = inclusion
	})
	return m, true
}

// asLikelihood returns L = K (I − K)⁻¹, which exists unless K has an eigenvalue of 1.
func (k *kernel) asLikelihood() (*kernel, bool) {
	if !k.marginal {
		return k, true
	}
	if k.isDense() && k.isClearOfOne() {
		// L = B (I − BᵀB)⁻¹ Bᵀ
		factor, root := linalg.Identity(k.root.Rows), k.root.Clone()
		factor.AddGram(-1, blas.NoTrans, root)
		if factor.Cholesky() {
			factor.SolveTransposed(root)
			return k.derive(root.Transposed(), false), true
		}
	}
	s := k.spectrum()
	if s.certain > 0 {
		return nil, false
	}
	return k.derive(linalg.RowProducts(k.rows(), s.weighted(s.odds)), false), true
}

// preferLikelihood returns L if it exists, and otherwise K.
func (k *kernel) preferLikelihood() *kernel {
	l, ok := k.asLikelihood()
	if ok {
		return l
	}
	return k
}
