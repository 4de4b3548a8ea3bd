package dpp

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
)

// kernel is a positive semidefinite matrix B Bᵀ, read as a likelihood kernel L
// or as a marginal kernel K. It never changes.
//
// Most questions have two routes. The spectral one needs only B, and always
// applies. Cholesky on the dense matrix is many times faster at high rank.
type kernel struct {
	marginal bool
	diagonal []float64
	// rows returns B, a row for each item.
	rows func() linalg.Matrix
	// dense is the matrix itself, and root is Bᵀ with independent rows. A kernel
	// made of feature rows has neither.
	dense, root linalg.Matrix
	// noise is the share of an item's diagonal entry that rounding may account for.
	noise float64
	// slack estimates the trace of dense − B Bᵀ.
	slack float64
	// snap is how near an eigenvalue of K must be to 1 to count as 1.
	snap float64

	spectrum func() *spectrum
}

const (
	denseNoise   = 1e-12
	featureNoise = 1e-24 // features hold the square roots, so twice the digits
	leastSnap    = 1e-11
)

func newFeatureKernel(rows linalg.Matrix) *kernel {
	k := &kernel{diagonal: rows.SquaredNorms(), rows: func() linalg.Matrix { return rows }, noise: featureNoise, snap: leastSnap}
	k.spectrum = sync.OnceValue(func() *spectrum { return k.decompose(true) })
	return k
}

func newDenseKernel(m linalg.Matrix, factor linalg.Pivoted) *kernel {
	k := &kernel{diagonal: m.Diagonal(), dense: m, root: factor.R, noise: factor.Floor, snap: max(leastSnap, factor.Floor)}
	for i, item := range factor.Left {
		k.slack += math.Abs(factor.Rest.At(i, i)) + linalg.Epsilon*math.Abs(k.diagonal[item])
	}
	for i, d := range k.diagonal {
		k.diagonal[i] = max(0, d)
	}
	if 2*k.root.Rows < m.Rows {
		k.root = k.root.Clone() // frees the N × N workspace
	}
	k.rows = sync.OnceValue(k.root.Transposed)
	k.spectrum = sync.OnceValue(func() *spectrum { return k.decompose(true) })
	return k
}

// newExactKernel wraps a matrix that is positive semidefinite by construction.
func newExactKernel(m linalg.Matrix) *kernel {
	return newDenseKernel(m, m.Clone().PivotedCholesky(m.Diagonal(), denseNoise))
}

// like gives k the reading and the precision of the kernel that it was derived from.
func (k *kernel) like(parent *kernel, marginal bool) *kernel {
	k.marginal, k.snap = marginal, max(k.snap, parent.snap)
	return k
}

// derive returns the kernel of other rows, dense if k's own rank made that worthwhile.
func (k *kernel) derive(rows linalg.Matrix, marginal bool) *kernel {
	if k.highRank() {
		return newExactKernel(rows.RowGram()).like(k, marginal)
	}
	return newFeatureKernel(rows).like(k, marginal)
}

// narrow returns k as a dense kernel if that is smaller than its dual.
func (k *kernel) narrow() *kernel {
	if k.isDense() || k.rows().Cols <= k.Len() {
		return k
	}
	return newExactKernel(k.rows().RowGram()).like(k, k.marginal)
}

func (k *kernel) isDense() bool  { return k.dense.Rows > 0 }
func (k *kernel) fullRank() bool { return k.isDense() && k.root.Rows == k.Len() }

// highRank reports whether the eigenvectors cost more than a Cholesky factorization.
func (k *kernel) highRank() bool { return k.isDense() && 8*k.root.Rows > k.Len() }

// trusted reports whether I + scale·dense is fit for Cholesky: what rounding put
// outside the kernel's range stays small beside the identity.
func (k *kernel) trusted(scale float64) bool {
	return k.isDense() && scale*k.slack < 1e-5*float64(k.Len())
}

func (k *kernel) rank() int {
	if k.isDense() {
		return k.root.Rows
	}
	return len(k.spectrum().values)
}

// Len is the number of items.
func (k *kernel) Len() int { return len(k.diagonal) }

// At returns an entry of B Bᵀ.
func (k *kernel) At(i, j int) float64 {
	if k.fullRank() {
		return k.dense.At(i, j)
	}
	rows := k.rows()
	return linalg.Dot(rows.Row(i), rows.Row(j))
}

// submatrix returns a copy of B Bᵀ on the given items.
func (k *kernel) submatrix(items []int) linalg.Matrix {
	if k.fullRank() {
		return k.dense.Principal(items)
	}
	return k.rows().PickRows(items).RowGram()
}

// shiftedFactor returns the Cholesky factor of I + scale·L, if the dense route is open.
func (k *kernel) shiftedFactor(scale float64) (linalg.Matrix, bool) {
	if !k.trusted(scale) {
		return linalg.Matrix{}, false
	}
	factor := k.dense.Shifted(scale, 1)
	return factor, factor.Cholesky()
}

// below reports whether every eigenvalue is below the bound.
func (k *kernel) below(bound float64) bool {
	if k.isDense() && 2*k.root.Rows > k.Len() {
		return k.dense.Shifted(-1, bound).Cholesky()
	}
	return k.rows().ColumnGram().Shifted(-1, bound).Cholesky()
}

// interior reports whether a marginal kernel is well clear of an eigenvalue of 1.
func (k *kernel) interior() bool { return k.below(1 - 2*linalg.MaxNoise) }

// asMarginal returns K = L (L + I)⁻¹.
func (k *kernel) asMarginal() *kernel {
	if k.marginal {
		return k
	}
	if m, ok := k.denseMarginal(); ok {
		// Rounding in L is still there, so the rank is sought as it was for L.
		factor, _ := factorNoisy(m, k.noise)
		return newDenseKernel(m, factor).like(k, true)
	}
	s := k.spectrum()
	return k.derive(linalg.RowProducts(k.rows(), s.weighted(s.keep)), true)
}

// denseMarginal returns K = I − (L + I)⁻¹ if the dense route is open and the quicker.
func (k *kernel) denseMarginal() (linalg.Matrix, bool) {
	// A small kernel's spectrum is cheap, so less rounding is put up with.
	if !k.highRank() || !k.trusted(1000/float64(k.Len())) {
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
	if k.isDense() && k.interior() {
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
	if l, ok := k.asLikelihood(); ok {
		return l
	}
	return k
}
