package dpp

import (
	"math"
	"sync"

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

// The least values of noise and snap: a few thousand times the rounding of float64.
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

// derivedFrom gives k the reading and the precision of the kernel that it was derived from.
func (k *kernel) derivedFrom(parent *kernel, marginal bool) *kernel {
	k.marginal, k.snap = marginal, max(k.snap, parent.snap)
	return k
}

// derive returns the kernel of other rows, dense if k's own rank made that worthwhile.
func (k *kernel) derive(rows linalg.Matrix, marginal bool) *kernel {
	if k.highRank() {
		return newExactKernel(rows.RowGram()).derivedFrom(k, marginal)
	}
	return newFeatureKernel(rows).derivedFrom(k, marginal)
}

// smallerForm returns k as a dense kernel if that is smaller than its dual.
func (k *kernel) smallerForm() *kernel {
	if k.isDense() || k.rows().Cols <= k.Len() {
		return k
	}
	return newExactKernel(k.rows().RowGram()).derivedFrom(k, k.marginal)
}

func (k *kernel) isDense() bool  { return k.dense.Rows > 0 }
func (k *kernel) fullRank() bool { return k.isDense() && k.root.Rows == k.Len() }

// highRank reports whether the eigenvectors cost more than a Cholesky factorization.
func (k *kernel) highRank() bool { return k.isDense() && 8*k.root.Rows > k.Len() }

// suitsCholesky reports whether I + scale·dense is fit for Cholesky: what rounding put
// outside the kernel's range stays small beside the identity.
func (k *kernel) suitsCholesky(scale float64) bool {
	const slackPerItem = 1e-5
	return k.isDense() && scale*k.slack < slackPerItem*float64(k.Len())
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
	if !k.suitsCholesky(scale) {
		return linalg.Matrix{}, false
	}
	factor := k.dense.Shifted(scale, 1)
	return factor, factor.Cholesky()
}

// eigenvaluesBelow reports whether every eigenvalue is below the bound.
func (k *kernel) eigenvaluesBelow(bound float64) bool {
	if k.isDense() && 2*k.root.Rows > k.Len() {
		return k.dense.Shifted(-1, bound).Cholesky()
	}
	return k.rows().ColumnGram().Shifted(-1, bound).Cholesky()
}

// isClearOfOne reports whether a marginal kernel is well clear of an eigenvalue of 1.
func (k *kernel) isClearOfOne() bool { return k.eigenvaluesBelow(1 - 2*linalg.MaxNoise) }
