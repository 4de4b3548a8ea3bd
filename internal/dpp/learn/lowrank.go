package learn

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// lowRankStart gives each item its own odds, half on the diagonal and half in a
// random direction. With no such half the gradient by V would be zero.
func (s *sample) lowRankStart(rank int, random *rand.Rand) dpp.Factored {
	start := dpp.Factored{Diagonal: s.rates(), Factor: linalg.NewMatrix(s.n, min(rank, s.n))}
	for i, rate := range start.Diagonal {
		start.Diagonal[i] = rate / (1 - rate) / 2
		row := start.Factor.Row(i)
		for j := range row {
			row[j] = random.NormFloat64()
		}
		linalg.Scale(math.Sqrt(start.Diagonal[i]/linalg.Dot(row, row)), row)
	}
	return start
}

// climbLowRank learns a diagonal plus a low rank. Without the diagonal, a subset
// larger than the rank could never be drawn.
func (s *sample) climbLowRank(start dpp.Factored, how climbing) (dpp.Factored, []float64) {
	x := make([]float64, s.n)
	for i, d := range start.Diagonal {
		x[i] = math.Sqrt(d)
	}
	x, trace := how.lbfgs(append(x, start.Factor.Data...), s.lowRankObjective)
	return s.unpack(x), trace
}

// unpack reads the roots of the diagonal, and then V.
func (s *sample) unpack(x []float64) dpp.Factored {
	roots := x[:s.n]
	return dpp.Factored{Diagonal: floats.MulTo(make([]float64, s.n), roots, roots), Factor: linalg.View(s.n, len(x)/s.n-1, x[s.n:])}
}

// slopes gathers derivatives by a kernel's diagonal, and half of those by its factor.
type slopes struct {
	byDiagonal []float64
	byFactor   linalg.Matrix
}

// add adds weight times the slopes of one matrix, whose rows are the given items.
func (g slopes) add(weight float64, items []int, w dpp.Woodbury) {
	byDiagonal, byFactor := w.Slopes()
	for a, i := range items {
		g.byDiagonal[i] += weight * byDiagonal[a]
		linalg.Axpy(weight, byFactor.Row(a), g.byFactor.Row(i))
	}
}

// addSmall adds the slopes of log det L_Y by inverting L_Y itself, and returns it.
func (g slopes) addSmall(weight float64, subset []int, l dpp.Factored, minor linalg.Matrix) float64 {
	for a, i := range subset {
		for b, j := range subset[:a+1] {
			minor.Row(a)[b] = l.At(i, j)
			minor.Row(b)[a] = minor.At(a, b)
		}
	}
	logDet := eliminate(minor, true)
	for a, i := range subset {
		g.byDiagonal[i] += weight * minor.At(a, a)
		for b, j := range subset {
			linalg.Axpy(weight*minor.At(a, b), l.Factor.Row(j), g.byFactor.Row(i))
		}
	}
	return logDet
}

// lowRankObjective takes O(r²) time for each item and for each member of a distinct subset.
func (s *sample) lowRankObjective(x, gradient []float64) float64 {
	l := s.unpack(x)
	rank, dataShare := l.Factor.Cols, 1-s.pseudoShare()
	slopesIn := func(sum []float64) slopes { return slopes{sum[:s.n], linalg.View(s.n, rank, sum[s.n:])} }
	whole, shifted := l.Woodbury(0, 1), l.Woodbury(1, 1)
	clear(gradient)
	if math.IsNaN(whole.LogDet + shifted.LogDet) {
		return math.Inf(-1)
	}
	small := max(rank, smallOrder)
	var sums [parts][]float64
	logDets := make([]float64, len(s.subsets))
	parallel.For(parts, func(p int) {
		sums[p] = make([]float64, len(x))
		g, buffer := slopesIn(sums[p]), make([]float64, small*small)
		for k := p; k < len(s.subsets); k += parts {
			subset, weight := s.subsets[k], dataShare*s.shares[k]
			if len(subset) <= small {
				logDets[k] = g.addSmall(weight, subset, l, linalg.View(len(subset), len(subset), buffer))
				continue
			}
			w := l.Pick(subset).Woodbury(0, 1)
			logDets[k] = w.LogDet
			g.add(weight, subset, w)
		}
	})
	objective := s.objective(linalg.Dot(s.shares, logDets), whole.LogDet, shifted.LogDet)
	if math.IsInf(objective, 0) {
		return objective
	}
	for _, sum := range sums {
		floats.Add(gradient, sum)
	}
	all := linalg.UpTo(s.n)
	slopesIn(gradient).add(s.pseudoShare()*s.fullness, all, whole)
	slopesIn(gradient).add(-s.drawsPerSubset(shifted.LogDet), all, shifted)
	floats.Mul(gradient[:s.n], x[:s.n])
	linalg.Scale(2, gradient)
	return objective
}
