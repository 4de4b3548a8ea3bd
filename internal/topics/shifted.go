package topics

import (
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// shifted is the matrix x − left rightᵀ, which centres x and keeps it sparse.
// Without the two vectors it is x.
type shifted struct {
	x, xt       *linalg.Sparse
	left, right []float64
}

func (a shifted) transposed() shifted { return shifted{a.xt, a.x, a.right, a.left} }

func (a shifted) mul(dst, b *mat.Dense) {
	a.x.Mul(dst, b)
	subtractOuter(dst, a.left, weighRows(a.right, b))
}

// weighRows returns weightsᵀ b.
func weighRows(weights []float64, b *mat.Dense) []float64 {
	sum := make([]float64, width(b))
	for row, weight := range weights {
		linalg.Axpy(weight, b.RawRowView(row), sum)
	}
	return sum
}

func subtractOuter(dst *mat.Dense, column, row []float64) {
	for i, weight := range column {
		linalg.Axpy(-weight, row, dst.RawRowView(i))
	}
}

// gram returns a aᵀ as an operator: two products, or where it pays, one pass.
func (a shifted) gram() symmetric {
	fused := a.fusedGram()
	var between *mat.Dense
	return symmetric{n: a.x.Rows, apply: func(block *mat.Dense) {
		if fused != nil && width(block) == firstBlock {
			fused(block)
			return
		}
		if between == nil || width(between) != width(block) {
			between = mat.NewDense(a.x.Cols, width(block), nil)
		}
		a.transposed().mul(between, block)
		a.mul(block, between)
	}}
}

// fusedGram expands a aᵀ around x xᵀ, which saves a sixth of a whole run of lsi. It
// returns nil if the rows are too short to repay summing in parts, or the shift so
// large that the terms would cancel.
func (a shifted) fusedGram() func(block *mat.Dense) {
	const parts, leastPerRow, leastNonZeros = 4, 64, 1 << 16
	rightSquared := linalg.Dot(a.right, a.right)
	if len(a.x.Value) < max(leastNonZeros, leastPerRow*a.x.Rows) || 2*rightSquared*linalg.Dot(a.left, a.left) > linalg.Dot(a.x.Value, a.x.Value) {
		return nil
	}
	sums, xRight := make([]*mat.Dense, parts), make([]float64, len(a.left))
	for i := range sums {
		sums[i] = mat.NewDense(a.x.Rows, firstBlock, nil)
	}
	for row := range xRight {
		xRight[row] = a.x.RowDot(row, a.right)
	}
	return func(block *mat.Dense) {
		alongLeft, alongRight := weighRows(a.left, block), weighRows(xRight, block)
		linalg.Axpy(-rightSquared, alongLeft, alongRight)
		a.xt.GramMul(block, block, sums)
		subtractOuter(block, xRight, alongLeft)
		subtractOuter(block, a.left, alongRight)
	}
}
