//go:build !noasm

package linalg

import (
	"gonum.org/v1/gonum/blas"

	"dppsum/internal/parallel"
)

// Dtrsm solves for strips of right-hand sides independently. A system on the
// right is transposed into one on the left, whose steps run along rows.
func (impl avx2) Dtrsm(side blas.Side, ul blas.Uplo, t blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	if m == 0 || n == 0 || alpha == 0 {
		impl.Implementation.Dtrsm(side, ul, t, diag, m, n, alpha, a, lda, b, ldb)
		return
	}
	x := checked(m, n, b, ldb)
	for i := 0; i < m && alpha != 1; i++ {
		Scale(alpha, x.Row(i))
	}
	lower, unit := (ul == blas.Lower) == (t == blas.NoTrans), diag == blas.Unit
	if side == blas.Left {
		system := triangle{newOperand(t, m, m, a, lda), lower, unit}
		eachStrip(m, n, func(from, to int) { system.solve(x.Slice(0, from, m, to-from)) })
		return
	}
	system := triangle{newOperand(t, n, n, a, lda).t(), !lower, unit}
	eachStrip(n, m, func(from, to int) {
		withScratch(n, to-from, func(flipped Matrix) {
			rows := x.Slice(from, 0, to-from, n)
			transpose(flipped, rows)
			system.solve(flipped)
			transpose(rows, flipped)
		})
	})
}

func eachStrip(order, sides int, solve func(from, to int)) {
	if order*order*sides < threadedWork {
		solve(0, sides)
		return
	}
	parallel.Chunks(sides, blockCols, solve)
}

type triangle struct {
	operand
	lower, unit bool
}

func (t triangle) diagonalBlock(from, size int) triangle {
	return triangle{t.slice(from, from, size, size), t.lower, t.unit}
}

// solve overwrites x with T⁻¹ x, halving T so that nearly all the work is in products.
func (t triangle) solve(x Matrix) {
	n := x.Rows
	if n <= leafOrder {
		t.substitute(x)
		return
	}
	first, firstSize := 0, split(n)
	second, secondSize := firstSize, n-firstSize
	if !t.lower {
		first, firstSize, second, secondSize = second, secondSize, first, firstSize
	}
	known, rest := x.Slice(first, 0, firstSize, x.Cols), x.Slice(second, 0, secondSize, x.Cols)
	t.diagonalBlock(first, firstSize).solve(known)
	product{blas.All, firstSize, -1, 1, t.slice(second, first, secondSize, firstSize), operand{known, false}, rest}.run()
	t.diagonalBlock(second, secondSize).solve(rest)
}

func (t triangle) substitute(x Matrix) {
	down, across := t.strides()
	for known := range x.Rows {
		i, from := known, 0
		if !t.lower {
			i, from = x.Rows-1-known, x.Rows-known
		}
		row, scale := x.Row(i), 1.0
		if !t.unit {
			scale = 1 / t.At(i, i)
		}
		if known > 0 {
			combineAVX2(row, known, -1, &t.Data[i*down+from*across], across, &x.Data[from*x.Stride], x.Stride)
		}
		Scale(scale, row)
	}
}
