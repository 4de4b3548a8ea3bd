package linalg

import (
	"math"

	"gonum.org/v1/gonum/blas"
)

// Pivoted is a rank-revealing Cholesky factorization A = RᵀR + E.
type Pivoted struct {
	// R has a row for each pivot, and A's columns in their own order.
	R Matrix
	// Left lists the indexes that were no pivots. Rest holds the upper triangle
	// of E on them; elsewhere E is zero.
	Left []int
	Rest Matrix
	// Floor is the share of its weight below which a diagonal entry counted as noise.
	Floor float64
}

const (
	// pivotThreshold lets the largest entry be the pivot if, as a share of its
	// weight, it is within this factor of the best. The rows of R then fall in
	// size, at little cost in stability.
	pivotThreshold = 0.1
	// MaxNoise is the highest Floor.
	MaxNoise   = 1e-4
	pivotPanel = 2 * leafOrder
)

// PivotedCholesky factors the symmetric matrix whose upper triangle m holds, in
// m's memory and in O(N² rank) time. It measures each diagonal entry against its
// weight, and stops when all are below floor. Rounding noise has either sign, so
// an entry that falls below zero raises the floor to a few times its size.
func (m Matrix) PivotedCholesky(weights []float64, floor float64) Pivoted {
	n := m.Rows
	p := pivoting{m: m, order: make([]int, n), diagonal: make([]float64, n), perWeight: make([]float64, n), floor: floor}
	for i, weight := range weights {
		p.order[i], p.diagonal[i] = i, m.At(i, i)
		if weight > 0 && Finite(1/weight) {
			p.perWeight[i] = 1 / weight
		}
	}
	rank, buffer := 0, make([]float64, n)
	for stopped := false; rank < n && !stopped; {
		start := rank
		for ; rank < min(n, start+pivotPanel); rank++ {
			pivot := p.choose(rank)
			stopped = pivot < 0
			if stopped {
				break
			}
			p.swap(start, rank, pivot)
			p.eliminate(start, rank, buffer)
		}
		m.Slice(rank, rank, n-rank, n-rank).AddGram(-1, blas.Trans, m.Slice(start, rank, rank-start, n-rank))
		for i := start; i < rank; i++ {
			row := m.Row(i)
			copy(buffer[i:], row[i:])
			clear(row)
			for j := i; j < n; j++ {
				row[p.order[j]] = buffer[j]
			}
		}
	}
	return Pivoted{R: m.Slice(0, 0, rank, n), Left: p.order[rank:], Rest: m.Slice(rank, rank, n-rank, n-rank), Floor: p.floor}
}

type pivoting struct {
	m                   Matrix
	order               []int
	diagonal, perWeight []float64 // in pivot order
	floor               float64
}

// choose returns the next pivot, or -1 when only noise is left.
func (p *pivoting) choose(from int) int {
	diagonal, perWeight := p.diagonal[from:], p.perWeight[from:]
	best, worst := 0.0, 0.0
	for i, d := range diagonal {
		share := d * perWeight[i]
		if share > best {
			best = share
		} else if share < worst {
			worst = share
		}
	}
	p.floor = max(p.floor, min(MaxNoise, -4*worst))
	if best <= p.floor {
		return -1
	}
	enough, pivot, largest := max(p.floor, pivotThreshold*best), 0, 0.0
	for i, d := range diagonal {
		// A swap is slow, so a later entry has to be clearly larger than the first.
		if d > largest && d*perWeight[i] >= enough {
			pivot, largest = i, d
			if i == 0 {
				largest *= 2
			}
		}
	}
	return from + pivot
}

// swap exchanges indexes i ≤ j in the panel that begins at row start, and below it.
func (p *pivoting) swap(start, i, j int) {
	if i == j {
		return
	}
	data, stride := p.m.Data, p.m.Stride
	exchange := func(a, b int) { data[a], data[b] = data[b], data[a] }
	for k := start; k < i; k++ {
		exchange(k*stride+i, k*stride+j)
	}
	exchange(i*stride+i, j*stride+j)
	for k := i + 1; k < j; k++ {
		exchange(i*stride+k, k*stride+j)
	}
	for k := j + 1; k < p.m.Rows; k++ {
		exchange(i*stride+k, j*stride+k)
	}
	p.order[i], p.order[j] = p.order[j], p.order[i]
	p.diagonal[i], p.diagonal[j] = p.diagonal[j], p.diagonal[i]
	p.perWeight[i], p.perWeight[j] = p.perWeight[j], p.perWeight[i]
}

// eliminate turns row i into a row of the factor.
func (p *pivoting) eliminate(start, i int, column []float64) {
	row, above := p.m.Row(i)[i:], p.m.Slice(start, i, i-start, p.m.Cols-i)
	for k := range above.Rows {
		column[k] = above.At(k, 0)
	}
	above.AddRows(row, -1, column)
	root, diagonal := math.Sqrt(p.diagonal[i]), p.diagonal[i:]
	scale := 1 / root
	for j := range row {
		row[j] *= scale
		diagonal[j] -= row[j] * row[j]
	}
	row[0] = root
}
