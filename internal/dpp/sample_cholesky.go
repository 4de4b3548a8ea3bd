package dpp

// Two samplers that decide the items one at a time and need no eigenvectors.
//
// The thinned pass serves small sets. Let I + L = UᵀU and go from the last item
// to the first. With S the picks so far, u = U[i,S] and G = Σ_{r>i} U[r,S]ᵀU[r,S] − I,
// item i is in with probability 1 − (1 + uᵀG⁻¹u) / U_ii². That is at most
// 1 − 1/U_ii², so a coin with this chance rules out most items at no cost (sequential
// thinning: Launay, Galerne and Desolneux, 2020). One factorization serves all
// draws, and a draw of k items costs O(N k²).
//
// The blocked pass serves large sets (Poulson, 2020). It factors K, and lowers the
// pivot by 1 for each item that it leaves out: N³/3 for each draw.

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
)

var errRounding = unsuitableError{"at this scale its rounding errors would count as items"}

func (k *kernel) cholesky(how Sampling) (drawer, error) {
	k, err := k.densify()
	if err != nil {
		return nil, err
	}
	prepare := func(scale float64) (boundedDrawer, error) {
		factor, ok := k.shiftedFactor(scale)
		if !ok {
			return nil, errRounding
		}
		return newThinned(factor).draw, nil
	}
	n, rough := float64(k.Len()), k.roughEigenvalues()
	switch {
	case how.Size > k.rank():
		return nil, sizeError{size: how.Size, rank: k.rank()}
	case how.Size == k.Len():
		return func(*rand.Rand) []int { return upTo(k.Len()) }, nil
	case how.Size != AnySize:
		return fixSize(how, rough, prepare)
	case n > 64 && thinnedCost(n, expectedSize(rough, 1)) > n*n*n/200+n*n*n/50/float64(max(1, how.Count)):
		if m, ok := k.denseMarginal(); ok {
			return blockedPass(m, leastSnap), nil
		}
	}
	draw, err := prepare(1)
	return draw.unbounded, err
}

// densify returns k as a dense kernel.
func (k *kernel) densify() (*kernel, error) {
	if k.isDense() {
		return k, nil
	}
	if err := checkOrder(k.Len()); err != nil {
		return nil, unsuitableError{err.Error()}
	}
	return newExactKernel(k.rows().RowGram()).like(k, k.marginal), nil
}

// roughEigenvalues stands in for those of a dense kernel. The squared rows of a
// pivoted factor have the same sum and fall off in much the same way.
func (k *kernel) roughEigenvalues() []float64 { return k.root.SquaredNorms() }

// thinnedCost is the rough time of a draw in nanoseconds.
func thinnedCost(n, size float64) float64 {
	return n*(5+2*size+size*size/15) + size*min(4*size*size, 8*n)
}

type thinned struct {
	columns linalg.Matrix // row s is U[:, s], valid up to s
	bound   []float64     // 1 − 1/U_ii²
}

func newThinned(factor linalg.Matrix) *thinned {
	factor.Mirror()
	t := &thinned{columns: factor, bound: factor.Diagonal()}
	for i, pivot := range t.bound {
		t.bound[i] = 1 - 1/(pivot*pivot)
	}
	return t
}

func (t *thinned) draw(rng *rand.Rand, limit int) []int {
	var (
		picks   []int
		g       = linalg.NewMatrix(0, 0) // the Cholesky factor of G
		summed  = len(t.bound)           // G holds the rows of U from here on
		scratch []float64
	)
	// rows returns the transpose of U[from:to, picks].
	rows := func(from, to int) linalg.Matrix {
		scratch = scratch[:0]
		for _, pick := range picks {
			scratch = append(scratch, t.columns.Row(pick)[from:to]...)
		}
		return linalg.Matrix{Rows: len(picks), Cols: to - from, Stride: to - from, Data: scratch}
	}
	for i := len(t.bound) - 1; i >= 0 && len(picks) <= limit; i-- {
		coin := rng.Float64()
		if coin >= t.bound[i] {
			continue
		}
		g.UpdateFactor(rows(i+1, summed))
		summed = i + 1
		u, pivot := g.SolveVector(rows(i, i+1).Data), t.columns.At(i, i)
		odds := pivot*pivot/(1+linalg.Dot(u, u)) - 1
		if coin >= odds/(1+odds) {
			continue
		}
		g.UpdateFactor(rows(i, i+1))
		column := g.SolveVector(rows(i, i+1).Data)
		linalg.Scale(pivot, column)
		g, picks, summed = g.ExtendFactor(column, math.Sqrt(odds)), append(picks, i), i
	}
	return picks
}

func (k *kernel) blockedPass() (drawer, error) {
	k, err := k.densify()
	if err != nil {
		return nil, err
	}
	return blockedPass(k.dense, k.snap), nil
}

// blockedPass samples from a dense marginal kernel. A probability within snap of 0 or 1 is taken as that.
func blockedPass(marginal linalg.Matrix, snap float64) drawer {
	const block = 96
	return func(rng *rand.Rand) (picks []int) {
		m, n := marginal.Clone(), marginal.Rows
		for from := 0; from < n; from += block {
			size := min(block, n-from)
			head, rest := m.Slice(from, from, size, size), n-from-size
			in, out := decideBlock(head, func(i int) float64 { return snap * marginal.At(from+i, from+i) }, rng)
			side, tail := m.Slice(from, from+size, size, rest), m.Slice(from+size, from+size, rest, rest)
			head.SolveTransposed(side)
			tail.AddGram(-1, blas.Trans, side.PickRows(in))
			tail.AddGram(1, blas.Trans, side.PickRows(out))
			for _, i := range in {
				picks = append(picks, from+i)
			}
		}
		return picks
	}
}

// decideBlock flips the coins of a diagonal block, and leaves there U such that
// the block less its lowered pivots is UᵀΣU, with Σ = +1 for an item in and −1 for one out.
func decideBlock(m linalg.Matrix, snap func(i int) float64, rng *rand.Rand) (in, out []int) {
	for i := range m.Rows {
		row, sign, coin := m.Row(i)[i:], 1.0, rng.Float64()
		if chance := row[0]; chance > snap(i) && (coin < chance || chance >= 1-snap(i)) {
			in = append(in, i)
		} else {
			out, sign, row[0] = append(out, i), -1, chance-1
		}
		linalg.Scale(sign/math.Sqrt(math.Abs(row[0])), row)
		for j := 1; j < len(row); j++ {
			linalg.Axpy(-sign*row[j], row[j:], m.Row(i + j)[i+j:])
		}
	}
	return in, out
}
