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
	"slices"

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
	switch {
	case how.Size > k.rank():
		return nil, sizeError{size: how.Size, rank: k.rank()}
	case how.Size == k.Len():
		return func(*rand.Rand) []int { return linalg.UpTo(k.Len()) }, nil
	case how.Size != AnySize:
		return fixSize(how, k.roughEigenvalues(how.Size), prepare)
	case k.blockedIsQuicker(how.Count):
		m, ok := k.denseMarginal()
		if ok {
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
	return newExactKernel(k.rows().RowGram()).derivedFrom(k, k.marginal), nil
}

// roughEigenvalues stands in for those of a dense kernel, well enough to tell which
// scale gives sets of about the size. The first rows of the pivoted factor hold most of
// the large eigenvalues. The small ones count only by their sum, which the other rows keep.
func (k *kernel) roughEigenvalues(size int) []float64 {
	// The head is several times the size, but stays cheap beside the factorization.
	const leastRows, rowsPerItem, itemsPerRow = 24, 5, 3
	head := min(k.root.Rows, leastRows+rowsPerItem*max(0, size), leastRows+k.Len()/itemsPerRow)
	rough := k.root.SquaredNorms()
	values, _ := k.root.Slice(0, 0, head, k.Len()).RowGram().Eigen(false)
	for j, value := range values {
		if value > 1e-10*values[0] { // below that, the row's length is the better guess
			rough[j] = value
		}
	}
	return rough
}

// thinned counts positions from the last item, so that a draw reads memory forwards.
type thinned struct {
	columns linalg.Matrix // row s is U[:, s], reversed
	// hazard is log U_ii² at each position. A Poisson process of unit rate hits a
	// stretch of that length with chance 1 − 1/U_ii².
	hazard weights
}

func newThinned(factor linalg.Matrix) *thinned {
	hazard := factor.Diagonal()
	slices.Reverse(hazard)
	for at, pivot := range hazard {
		hazard[at] = max(0, 2*math.Log(pivot))
	}
	factor.Mirror()
	factor.EachRow(func(s int, row []float64) { slices.Reverse(row[:s+1]) })
	return &thinned{columns: factor, hazard: newWeights(hazard)}
}

// candidates returns the positions whose coins fall below their bounds.
func (t *thinned) candidates(rng *rand.Rand) []int {
	positions := make([]int, 0, 8+int(min(t.hazard.total(), float64(t.columns.Rows))))
	for x, next := rng.ExpFloat64(), 0; x <= t.hazard.total(); x += rng.ExpFloat64() {
		at := t.hazard.at(x)
		if at >= next { // not so if a tiny step was rounded away
			positions = append(positions, at)
			x = t.hazard.cumulative[at]
			next = at + 1
		}
	}
	return positions
}

func (t *thinned) draw(rng *rand.Rand, least, most int) []int {
	var (
		last    = t.columns.Rows - 1
		picks   []int
		g       = linalg.NewMatrix(0, 0) // the Cholesky factor of G
		summed  int                      // G holds the rows of U before this position
		scratch []float64
	)
	// rows returns, as columns, the rows of U at these positions, on the picks.
	rows := func(from, to int) linalg.Matrix {
		scratch = scratch[:0]
		for _, pick := range picks {
			scratch = append(scratch, t.columns.Row(pick)[from+pick-last:to+pick-last]...)
		}
		return linalg.Matrix{Rows: len(picks), Cols: to - from, Stride: to - from, Data: scratch}
	}
	candidates := t.candidates(rng)
	for seen, at := range candidates {
		if len(picks) > most || len(picks)+len(candidates)-seen < least {
			break
		}
		g.UpdateFactor(rows(summed, at))
		summed = at
		u, pivot := g.SolveVector(rows(at, at+1).Data), t.columns.At(last-at, 0)
		odds := pivot*pivot/(1+linalg.Dot(u, u)) - 1
		coin := rng.Float64() * (1 - 1/(pivot*pivot))
		if !(coin < odds/(1+odds)) {
			continue
		}
		g.UpdateFactor(rows(at, at+1))
		column := g.SolveVector(rows(at, at+1).Data)
		linalg.Scale(pivot, column)
		g = g.ExtendFactor(column, math.Sqrt(odds))
		picks = append(picks, last-at)
		summed = at + 1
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
	const block = 96 // items that are decided between two matrix products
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
		chance := row[0]
		if chance > snap(i) && (coin < chance || chance >= 1-snap(i)) {
			in = append(in, i)
		} else {
			out = append(out, i)
			sign = -1
			row[0] = chance - 1
		}
		linalg.Scale(sign/math.Sqrt(math.Abs(row[0])), row)
		for j := 1; j < len(row); j++ {
			linalg.Axpy(-sign*row[j], row[j:], m.Row(i + j)[i+j:])
		}
	}
	return in, out
}
