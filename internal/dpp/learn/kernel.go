package learn

import (
	"math"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// kernel is a likelihood kernel L, held whole or as a diagonal plus a low rank.
type kernel interface {
	// logNormalizer is log det(L + I), or −∞ if L is no kernel.
	logNormalizer() float64
	// logDets returns log det L_Y for each of a sample's distinct subsets.
	logDets(s *sample) []float64
	// shrunk multiplies K by keep off its diagonal. Each item keeps its marginal,
	// and at 0 the items are independent. The function that it returns then
	// multiplies all of K by a share, and gives the L of that.
	shrunk(keep float64) func(share float64) kernel
	// widened returns a kernel on more items. The listed ones are this kernel's,
	// and each other one is independent, with its own odds.
	widened(items []int, odds []float64) kernel
}

type dense struct{ linalg.Matrix }

func (l dense) logNormalizer() float64 { return eliminate(l.Shifted(1, 1), false) }

func (l dense) logDets(s *sample) []float64 {
	logDets, _ := s.minors(l.Matrix, false)
	return logDets
}

func (l dense) shrunk(keep float64) func(float64) kernel {
	inverse := l.Shifted(1, 1)
	eliminate(inverse, true)
	k := inverse.Shifted(-keep, 0)
	for i := range k.Rows {
		k.Row(i)[i] = 1 - inverse.At(i, i)
	}
	return func(share float64) kernel {
		m := k.Shifted(-share, 1)
		eliminate(m, true)
		m.Mirror()
		m.AddDiagonal(-1)
		return dense{m}
	}
}

func (l dense) widened(items []int, odds []float64) kernel {
	whole := linalg.NewMatrix(len(odds), len(odds))
	for i, value := range odds {
		whole.Row(i)[i] = value
	}
	for a, i := range items {
		for b, j := range items {
			whole.Row(i)[j] = l.At(a, b)
		}
	}
	return dense{whole}
}

type factored struct{ dpp.Factored }

func (l factored) logNormalizer() float64 { return l.LogNormalizer() }

func (l factored) logDets(s *sample) []float64 {
	logDets := make([]float64, len(s.subsets))
	parallel.For(len(logDets), func(k int) {
		if l.Factor.Cols > 0 {
			logDets[k] = l.LogDet(s.subsets[k])
			return
		}
		for _, i := range s.subsets[k] {
			logDets[k] += math.Log(l.Diagonal[i])
		}
	})
	return logDets
}

func (l factored) shrunk(keep float64) func(float64) kernel {
	k := l.Marginal()
	k.Factor.EachRow(func(i int, row []float64) {
		k.Diagonal[i] += (1 - keep) * linalg.Dot(row, row)
		linalg.Scale(math.Sqrt(keep), row)
	})
	return thinning(k)
}

func thinning(k dpp.Factored) func(share float64) kernel {
	return func(share float64) kernel { return factored{k.Scaled(share).Likelihood()} }
}

func (l factored) widened(items []int, odds []float64) kernel {
	whole := dpp.Factored{Diagonal: odds, Factor: linalg.NewMatrix(len(odds), l.Factor.Cols)}
	for a, i := range items {
		whole.Diagonal[i] = l.Diagonal[a]
		copy(whole.Factor.Row(i), l.Factor.Row(a))
	}
	return factored{whole}
}
