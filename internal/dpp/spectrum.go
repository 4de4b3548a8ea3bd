package dpp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// spectrum is the eigendecomposition of B Bᵀ, found through the dual BᵀB. A DPP
// is a mixture of projections: each eigenvector is kept on a coin flip of its own.
type spectrum struct {
	values []float64     // those above rounding, largest first
	basis  linalg.Matrix // B times row j is the j-th unit eigenvector
	// keep is each eigenvector's chance, an eigenvalue of K; odds is keep / (1 − keep), one of L.
	keep, odds []float64
	// certain counts the first eigenvectors, which are always kept. Their odds are infinite.
	certain int
}

// gradedRange is the ratio of squared scales from which small eigenvalues need care.
const gradedRange = 1e6

// cheapJacobi is the order up to which that care costs a few milliseconds at most.
const cheapJacobi = 64

func (k *kernel) decompose(withVectors bool) *spectrum {
	s := &spectrum{}
	gram := k.rows().ColumnGram()
	switch {
	case k.isDense() && (gram.Rows <= cheapJacobi || isGraded(k.diagonal)):
		s.values, s.basis = gradedEigen(gram, 0)
	case k.isDense():
		s.values, s.basis = plainEigen(gram, withVectors)
	default:
		s.values, s.basis = dualEigen(k.rows(), gram, k.diagonal)
	}
	for j := range s.basis.Rows {
		linalg.Scale(1/math.Sqrt(s.values[j]), s.basis.Row(j))
	}
	snap := k.snap
	if k.marginal && len(s.values) > 0 {
		snap = max(snap, 4*(s.values[0]-1)) // rounding goes as far below 1 as above
	}
	for _, value := range s.values {
		keep, odds := value/(1+value), value
		if k.marginal {
			keep, odds = value, value/(1-value)
			if value >= 1-snap {
				keep, odds = 1, math.Inf(1)
				s.certain++
			}
		}
		s.keep = append(s.keep, keep)
		s.odds = append(s.odds, odds)
	}
	return s
}

func isGraded(squares []float64) bool {
	if len(squares) == 0 {
		return false
	}
	small := slices.Max(squares) / gradedRange
	return slices.ContainsFunc(squares, func(v float64) bool { return v > 0 && v < small })
}

// leading keeps at most limit eigenpairs, of those above a share of the largest.
func leading(values []float64, vectors linalg.Matrix, share float64, limit int) ([]float64, linalg.Matrix) {
	n := 0
	for n < min(limit, len(values)) && values[n] > share*values[0] {
		n++
	}
	return values[:n], vectors.Slice(0, 0, min(n, vectors.Rows), vectors.Cols)
}

func plainEigen(gram linalg.Matrix, withVectors bool) ([]float64, linalg.Matrix) {
	values, vectors := gram.Eigen(withVectors)
	return leading(values, vectors, 64*linalg.Epsilon, len(values))
}

func gradedEigen(gram linalg.Matrix, share float64) ([]float64, linalg.Matrix) {
	values, vectors := gram.PivotedCholesky(gram.Diagonal(), denseNoise).R.GradedEigen()
	return leading(values, vectors, share, len(values))
}

// dualEigen decomposes the Gram matrix of feature rows, whose columns may be in
// very different units and whose rows may differ as much in quality.
func dualEigen(rows, gram linalg.Matrix, norms []float64) ([]float64, linalg.Matrix) {
	const residue = 1e-28 // what is left of a direction that was projected out
	solve := func(gram linalg.Matrix) ([]float64, linalg.Matrix) {
		if isGraded(gram.Diagonal()) {
			return gradedEigen(gram, residue)
		}
		return plainEigen(gram, true)
	}
	values, vectors := solve(gram.Clone())
	n := len(values)
	if n == 0 || values[n-1] > 1e-9*values[0] && (n == gram.Rows || !isGraded(norms)) {
		return values, vectors
	}
	// The Gram matrix has drowned short rows or small angles. Rows of unit length show
	// the rank, and in the basis of the rough eigenvectors the columns differ in scale instead.
	unit := rows.Clone()
	unit.EachRow(func(i int, row []float64) { linalg.Scale(1/math.Sqrt(max(norms[i], 1e-300)), row) })
	directions, _ := solve(unit.ColumnGram())
	_, rough := gram.Eigen(true)
	values, turned := gradedEigen(linalg.RowProducts(rows, rough).ColumnGram(), residue)
	vectors = linalg.NewMatrix(turned.Rows, rough.Cols)
	vectors.AddProduct(1, blas.NoTrans, turned, blas.NoTrans, rough)
	return leading(values, vectors, 0, len(directions))
}

// weighted returns W such that (B Wᵀ)(B Wᵀ)ᵀ has the same eigenvectors with the given eigenvalues.
func (s *spectrum) weighted(values []float64) linalg.Matrix {
	w := s.basis.Clone()
	for j, value := range values {
		linalg.Scale(math.Sqrt(value), w.Row(j))
	}
	return w
}

// imageNorms returns |W b|² for each row b, without holding B Wᵀ.
func imageNorms(rows, w linalg.Matrix) []float64 {
	norms := make([]float64, rows.Rows)
	const rowsPerTask = 768 // their images stay in the cache
	parallel.Chunks(rows.Rows, rowsPerTask, func(from, to int) {
		copy(norms[from:], linalg.RowProducts(rows.Slice(from, 0, to-from, rows.Cols), w).SquaredNorms())
	})
	return norms
}
