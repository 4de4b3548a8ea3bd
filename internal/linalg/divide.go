package linalg

// Cuppen's divide and conquer. A tridiagonal matrix is two halves plus a term of
// rank one. In the halves' eigenvectors it is D + ρ z zᵀ, whose eigenvalues are the
// roots of a secular equation. Following Gu and Eisenstat, z is then recomputed
// from the roots, which keeps the eigenvectors orthogonal. Nearly all the work is
// in matrix products, where the QL iteration would spend it on rotations.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"

	"dppsum/internal/parallel"
)

// divideAndConquer replaces d with the eigenvalues, in no order, and the identity
// in vectors with the eigenvectors as rows. The matrix's entries are about 1 at most.
func divideAndConquer(d, e []float64, vectors Matrix) {
	n := len(d)
	if n <= 32 {
		diagonalize(d, e, vectors)
		return
	}
	h := n / 2
	link := e[h-1]
	d[h-1], d[h] = d[h-1]-math.Abs(link), d[h]-math.Abs(link)
	parallel.For(2, func(half int) {
		from, to := half*h, h+half*(n-h)
		divideAndConquer(d[from:to], e[from:to], vectors.Slice(from, from, to-from, to-from))
	})
	z := make([]float64, n)
	for i := range z { // one of the two entries is zero
		z[i] = (vectors.At(i, h-1) + math.Copysign(1, link)*vectors.At(i, h)) / math.Sqrt2
	}
	merge{d: d, z: z, rho: 2 * math.Abs(link), vectors: vectors, half: h}.run()
}

type merge struct {
	d, z    []float64
	rho     float64
	vectors Matrix
	half    int
}

// Where a row of vectors is not zero.
const (
	inLeft = iota
	inBoth
	inRight
)

// deflate returns, by rising d, the rows that are not eigenvectors already. One is
// if its z is negligible, and a rotation makes that so for one of two close values.
func (m merge) deflate() (kept, support []int) {
	d, z := m.d, m.z
	tolerance := 4 * Epsilon * max(floats.Norm(d, math.Inf(1)), m.rho, 0x1p-4)
	support = make([]int, len(d))
	for _, i := range ascending(d) {
		if i >= m.half {
			support[i] = inRight
		}
		if m.rho*math.Abs(z[i]) <= tolerance {
			continue
		}
		if len(kept) > 0 {
			p := kept[len(kept)-1]
			r := math.Hypot(z[p], z[i])
			c, s := z[i]/r, z[p]/r
			if math.Abs((d[i]-d[p])*c*s) <= tolerance {
				fastest().Drot(m.vectors.Cols, m.vectors.Row(i), 1, m.vectors.Row(p), 1, c, s)
				shift := s * s * (d[i] - d[p])
				d[i], d[p], z[i], kept = d[i]-shift, d[p]+shift, r, kept[:len(kept)-1]
				if support[p] != support[i] {
					support[i] = inBoth
				}
			}
		}
		kept = append(kept, i)
	}
	return kept, support
}

func (m merge) run() {
	kept, support := m.deflate()
	k := len(kept)
	poles, weights := make([]float64, k), make([]float64, k)
	for i, row := range kept {
		poles[i], weights[i] = m.d[row], m.rho*m.z[row]*m.z[row]
	}
	const chunk = 64
	gaps := NewMatrix(k, k) // pole i less root j, at (j, i)
	parallel.Chunks(k, chunk, func(from, to int) {
		for j := from; j < to; j++ {
			m.d[kept[j]] = secularRoot(poles, weights, j, gaps.Row(j))
		}
	})
	// The z of which these are the exact roots, by Löwner's formula.
	exact := gaps.Diagonal()
	parallel.Chunks(k, chunk, func(from, to int) {
		for j := range k {
			for i, gap := range gaps.Row(j)[from:to] {
				i += from
				if i != j {
					exact[i] *= gap / (poles[i] - poles[j])
				}
			}
		}
		for i := from; i < to; i++ {
			exact[i] = math.Copysign(math.Sqrt(math.Abs(exact[i])), m.z[kept[i]])
		}
	})
	// Grouping the old rows by their support lets the products skip the zeros.
	var groups [3][]int
	for i, row := range kept {
		groups[support[row]] = append(groups[support[row]], i)
	}
	order, rows := slices.Concat(groups[:]...), make([]int, k)
	for at, i := range order {
		rows[at] = kept[i]
	}
	parallel.Chunks(k, chunk, func(from, to int) {
		mix := make([]float64, k)
		for j := from; j < to; j++ {
			row := gaps.Row(j)
			for at, i := range order {
				mix[at] = exact[i] / row[i]
			}
			floats.ScaleTo(row, 1/math.Sqrt(Dot(mix, mix)), mix)
		}
	})
	m.combine(gaps, rows, kept, len(groups[inLeft]), len(groups[inRight]))
}

// combine writes mixes of the rows to the targets. The first and last rows lie in one half only.
func (m merge) combine(mixes Matrix, rows, targets []int, onlyLeft, onlyRight int) {
	k, n, h := len(rows), m.vectors.Cols, m.half
	withScratch(2*k, n, func(scratch Matrix) {
		old, fresh := scratch.Slice(0, 0, k, n), scratch.Slice(k, 0, k, n)
		old.EachRow(func(i int, row []float64) {
			copy(row, m.vectors.Row(rows[i]))
			clear(fresh.Row(i))
		})
		fresh.Slice(0, 0, k, h).AddProduct(1, blas.NoTrans, mixes.Slice(0, 0, k, k-onlyRight), blas.NoTrans, old.Slice(0, 0, k-onlyRight, h))
		fresh.Slice(0, h, k, n-h).AddProduct(1, blas.NoTrans, mixes.Slice(0, onlyLeft, k, k-onlyLeft), blas.NoTrans, old.Slice(onlyLeft, h, k-onlyLeft, n-h))
		fresh.EachRow(func(i int, row []float64) { copy(m.vectors.Row(targets[i]), row) })
	})
}

// secularRoot returns the root of 1 + Σ weights[i] / (poles[i] − x) that follows
// pole j, and fills gaps with poles[i] − x. It works with x's distance from the
// nearer pole, so that the smallest gap keeps all its digits.
func secularRoot(poles, weights []float64, j int, gaps []float64) float64 {
	last := j == len(poles)-1
	var low, high float64
	if last {
		high = floats.Sum(weights) * (1 + 8*Epsilon)
	} else {
		high = poles[j+1] - poles[j]
	}
	origin, x := poles[j], high/2
	const maxSteps = 200 // about five are usual
	for step := range maxSteps {
		left, leftSlope := secularTerms(poles[:j+1], weights, gaps, origin, x)
		right, rightSlope := secularTerms(poles[j+1:], weights[j+1:], gaps[j+1:], origin, x)
		f := 1 + left + right
		if math.Abs(f) <= Epsilon*(4*(1-left+right)+math.Abs(x)*(leftSlope+rightSlope)) {
			break
		}
		if step == 0 && !last && f < 0 {
			origin, x, high = poles[j+1], -x, 0
		}
		if f < 0 {
			low = x
		} else {
			high = x
		}
		// Fit a constant and the two neighbouring poles to the value and the slopes, and solve that.
		next := x + gaps[j]*f/(f-leftSlope*gaps[j])
		if !last {
			p, q := gaps[j], gaps[j+1]
			a, b, c := (p+q)*f-p*q*(leftSlope+rightSlope), p*q*f, f-leftSlope*p-rightSlope*q
			root := math.Sqrt(math.Abs(a*a - 4*b*c))
			if a > 0 {
				next = x + 2*b/(a+root)
			} else {
				next = x + (a-root)/(2*c)
			}
		}
		if !(low < next && next < high) {
			next = (low + high) / 2
			if next == low || next == high {
				break
			}
		}
		x = next
	}
	return origin + x
}

func secularTerms(poles, weights, gaps []float64, origin, x float64) (sum, slope float64) {
	weights, gaps = weights[:len(poles)], gaps[:len(poles)]
	for i, pole := range poles {
		gaps[i] = pole - origin - x
		inverse := 1 / gaps[i]
		term := weights[i] * inverse
		sum, slope = sum+term, slope+term*inverse
	}
	return sum, slope
}
