//go:build !noasm

package linalg

import (
	"gonum.org/v1/gonum/blas"

	"dppsum/internal/parallel"
)

// Dtrsm solves for strips of right-hand sides independently.
func (impl avx2) Dtrsm(side blas.Side, ul blas.Uplo, t blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	if m == 0 || n == 0 || alpha != 1 || side != blas.Left {
		impl.Implementation.Dtrsm(side, ul, t, diag, m, n, alpha, a, lda, b, ldb)
		return
	}
	x := checked(m, n, b, ldb)
	lower := (ul == blas.Lower) == (t == blas.NoTrans)
	system := triangle{newOperand(t, m, m, a, lda), lower, diag == blas.Unit}
	if m*m*n < threadedWork {
		system.solve(x)
		return
	}
	parallel.Chunks(n, blockCols, func(from, to int) { system.solve(x.Slice(0, from, m, to-from)) })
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
