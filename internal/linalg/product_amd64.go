//go:build !noasm

package linalg

// A product is cut into blocks of C, one per task. A task copies its part of B
// into panels eight columns wide, which stay in the second-level cache, and
// runs six rows of A at a time along them. Each entry of C is summed by one task
// in an order fixed by blockDepth alone, so the number of cores cannot change it.

import (
	"sync"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/parallel"
)

const (
	tileRows, tileCols   = 6, 8
	blockRows, blockCols = 384, 192
	blockDepth           = 256
	// threadedWork is the number of multiplications that repays waking another core.
	threadedWork = 1 << 22
)

// operand is a matrix, or its transpose, as a product sees it.
type operand struct {
	Matrix
	transposed bool
}

// newOperand takes the shape after transposition, as BLAS does.
func newOperand(t blas.Transpose, rows, cols int, data []float64, stride int) operand {
	if t != blas.NoTrans {
		return operand{checked(cols, rows, data, stride), true}
	}
	return operand{checked(rows, cols, data, stride), false}
}

func (o operand) t() operand { return operand{o.Matrix, !o.transposed} }

// strides returns the distances between rows and between columns.
func (o operand) strides() (int, int) {
	if o.transposed {
		return 1, o.Stride
	}
	return o.Stride, 1
}

func (o operand) slice(i, j, rows, cols int) operand {
	if o.transposed {
		return operand{o.Slice(j, i, cols, rows), true}
	}
	return operand{o.Slice(i, j, rows, cols), false}
}

// pack copies o, of at most eight columns, into a panel.
func (o operand) pack(panel []float64) {
	rows, cols := o.Rows, o.Cols
	if o.transposed {
		rows, cols = cols, rows
	}
	if cols < tileCols {
		clear(panel[:rows*tileCols]) // stale values could be slow denormals
	}
	switch {
	case o.transposed:
		transpose(Matrix{Rows: rows, Cols: cols, Stride: tileCols, Data: panel}, o.Matrix)
	case cols == tileCols:
		for p := range rows {
			row := [tileCols]float64(o.Data[p*o.Stride:])
			*(*[tileCols]float64)(panel[p*tileCols:]) = row
		}
	default:
		for p := range rows {
			copy(panel[p*tileCols:], o.Row(p))
		}
	}
}

// product is C = alpha A B + beta C on one triangle of C, or on all of it.
type product struct {
	part        blas.Uplo
	depth       int
	alpha, beta float64
	a, b        operand
	c           Matrix
}

// columns clips the range [from, to) of row i to the part of C that is computed.
func (p *product) columns(i, from, to int) (int, int) {
	switch p.part {
	case blas.Upper:
		return min(to, max(from, i)), to
	case blas.Lower:
		return from, max(from, min(to, i+1))
	default:
		return from, to
	}
}

func (p product) run() {
	m, n := p.c.Rows, p.c.Cols
	if m == 0 || n == 0 {
		return
	}
	if m*n*p.depth < threadedWork {
		for j := 0; j < n; j += blockCols {
			p.block(0, m, j, min(n, j+blockCols))
		}
		return
	}
	height, width := blockRows, blockCols
	if m <= 2*blockRows && n <= 2*blockCols {
		height, width = height/2, width/2
	}
	across, shared := (n+width-1)/width, p
	parallel.For((m+height-1)/height*across, func(task int) {
		i, j := task/across*height, task%across*width
		shared.block(i, min(m, i+height), j, min(n, j+width))
	})
}

type panels struct {
	a [blockDepth * tileCols]float64
	b [blockDepth * blockCols]float64
}

var panelPool = sync.Pool{New: func() any { return new(panels) }}

func (p *product) block(top, bottom, left, right int) {
	switch p.part {
	case blas.Upper:
		bottom = min(bottom, right)
	case blas.Lower:
		top = max(top, left)
	}
	for i := top; i < bottom && p.beta != 1; i++ {
		from, to := p.columns(i, left, right)
		rescale(p.beta, p.c.Row(i)[from:to])
	}
	if top >= bottom || p.alpha == 0 {
		return
	}
	packed := panelPool.Get().(*panels)
	defer panelPool.Put(packed)
	for k := 0; k < p.depth; k += blockDepth {
		depth := min(blockDepth, p.depth-k)
		for j := left; j < right; j += tileCols {
			p.b.slice(k, j, depth, min(tileCols, right-j)).pack(packed.b[(j-left)*depth:])
		}
		for i := top; i < bottom; i += tileRows {
			rows := min(tileRows, bottom-i)
			a := p.a.slice(i, k, rows, depth)
			if a.transposed || rows < tileRows {
				// A full panel is quicker to copy; the tile ignores its last two columns.
				p.a.slice(i, k, min(tileCols, p.c.Rows-i), depth).t().pack(packed.a[:])
				a = operand{Matrix{Stride: tileCols, Data: packed.a[:]}, true}
			}
			p.tiles(i, rows, left, right, depth, a, packed.b[:])
		}
	}
}

// tiles updates a strip of rows. A tile that the edge or the diagonal cuts is computed on a copy.
func (p *product) tiles(i, rows, left, right, depth int, a operand, b []float64) {
	rowA, stepA := a.strides()
	firstFrom, firstTo := p.columns(i, left, right)
	lastFrom, lastTo := p.columns(i+rows-1, left, right)
	for j := left + (firstFrom-left)/tileCols*tileCols; j < lastTo; j += tileCols {
		panel := &b[(j-left)*depth]
		if rows == tileRows && j >= lastFrom && j+tileCols <= firstTo {
			tileAVX2(depth, p.alpha, &a.Data[0], rowA, stepA, panel, &p.c.Data[i*p.c.Stride+j], p.c.Stride)
			continue
		}
		var tile [tileRows * tileCols]float64
		var parts [tileRows][2][]float64
		for r := range rows {
			from, to := p.columns(i+r, j, min(right, j+tileCols))
			parts[r] = [2][]float64{p.c.Row(i + r)[from:to], tile[r*tileCols+from-j:]}
			copy(parts[r][1], parts[r][0])
		}
		tileAVX2(depth, p.alpha, &a.Data[0], rowA, stepA, panel, &tile[0], tileCols)
		for r := range rows {
			copy(parts[r][0], parts[r][1])
		}
	}
}

func (avx2) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	product{blas.All, k, alpha, beta, newOperand(tA, m, k, a, lda), newOperand(tB, k, n, b, ldb), checked(m, n, c, ldc)}.run()
}

func (avx2) Dsyrk(ul blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, beta float64, c []float64, ldc int) {
	left := newOperand(t, n, k, a, lda)
	product{ul, k, alpha, beta, left, left.t(), checked(n, n, c, ldc)}.run()
}

func (avx2) Dsyr2k(ul blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	left := newOperand(t, n, k, a, lda)
	right := newOperand(t, n, k, b, ldb)
	result := checked(n, n, c, ldc)
	product{ul, k, alpha, beta, left, right.t(), result}.run()
	product{ul, k, alpha, 1, right, left.t(), result}.run()
}
