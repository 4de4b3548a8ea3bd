package learn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"dppsum/internal/linalg"
)

// family is a set of kernels on given points (Affandi et al.,
// 2014). Its coordinates θ are free of bounds and of the points' scale, and are
// near 0 for an ordinary kernel. θ[0] is the log of a factor on all of L, and
// θ[1] the log of a width or an offset.
type family struct {
	names  []string
	kernel func(θ []float64) linalg.Matrix
	values func(θ []float64) []float64 // the parameters in the points' own units
	radius float64                     // of the points, if there is a centre
}

// firstCentre is the index of the first parameter that is a place. Those before it are scales.
const firstCentre = 3

// span measures how far apart two values of parameter k are, free of the points' units.
func (f family) span(k int, a, b float64) float64 {
	if k < firstCentre {
		return math.Abs(math.Log(b / a))
	}
	return math.Abs(b-a) / f.radius
}

// mapped returns the symmetric matrix of entry(i, j, m_ij).
func mapped(m linalg.Matrix, entry func(i, j int, value float64) float64) linalg.Matrix {
	result := linalg.NewMatrix(m.Rows, m.Cols)
	result.EachRow(func(i int, row []float64) {
		for j := i; j < len(row); j++ {
			row[j] = entry(i, j, m.At(i, j))
		}
	})
	result.Mirror()
	return result
}

// maxCentreSize is the most dimensions in which the centre of quality is
// learned. In more, a simplex is lost, and the centre is the points' mean.
const maxCentreSize = 6

// gaussian is L_ij = α q_i q_j exp(−|x_i − x_j|²/2σ²). The quality q_i is 1, or
// if graded exp(−|x_i − c|²/2γ²).
func gaussian(points linalg.Matrix, graded bool) (family, error) {
	n, mean := points.Rows, make([]float64, points.Cols)
	for i := range n {
		linalg.Axpy(1/float64(n), points.Row(i), mean)
	}
	x := points.Clone()
	x.EachRow(func(_ int, row []float64) { floats.Sub(row, mean) })
	radius := floats.Norm(x.Data, 2) / math.Sqrt(float64(n))
	if !(radius > 1e-300) || math.IsInf(radius, 0) {
		return family{}, errors.New("the points are all the same")
	}
	linalg.Scale(1/radius, x.Data)
	gram := x.RowGram()
	squared := mapped(gram, func(i, j int, dot float64) float64 { return max(0, gram.At(i, i)+gram.At(j, j)-2*dot) })

	names := []string{"alpha", "sigma"}
	if graded {
		names = append(names, "gamma")
		for d := 0; d < x.Cols && x.Cols <= maxCentreSize; d++ {
			names = append(names, fmt.Sprintf("centre[%d]", d))
		}
	}
	kernel := func(θ []float64) linalg.Matrix {
		logQuality, centre := make([]float64, n), make([]float64, x.Cols)
		if graded {
			copy(centre, θ[firstCentre:])
			for i := range logQuality {
				distance := floats.Distance(x.Row(i), centre, 2) / math.Exp(θ[2])
				logQuality[i] = -distance * distance / 2
			}
		}
		rate := math.Exp(-2*θ[1]) / 2
		return mapped(squared, func(i, j int, d float64) float64 {
			const farthest = 80 // keeps far pairs out of the slow subnormal numbers
			return math.Exp(θ[0] + logQuality[i] + logQuality[j] - min(rate*d, farthest))
		})
	}
	values := func(θ []float64) []float64 {
		v := []float64{math.Exp(θ[0])}
		for k := 1; k < len(θ); k++ {
			if k < firstCentre {
				v = append(v, radius*math.Exp(θ[k]))
			} else {
				v = append(v, mean[k-firstCentre]+radius*θ[k])
			}
		}
		return v
	}
	return family{names, kernel, values, radius}, nil
}

// polynomial is L_ij = α (x_i·x_j + p)^degree.
func polynomial(points linalg.Matrix, degree int) (family, error) {
	gram := points.RowGram()
	unit := linalg.Dot(points.Data, points.Data) / float64(points.Rows)
	if !(unit > 1e-300) || math.IsInf(unit, 0) {
		return family{}, errors.New("the points are all zero, or too large to multiply")
	}
	power := float64(degree)
	kernel := func(θ []float64) linalg.Matrix {
		scale, offset := math.Exp(θ[0]), math.Exp(θ[1])
		return mapped(gram, func(_, _ int, dot float64) float64 { return scale * math.Pow((dot/unit+offset)/(1+offset), power) })
	}
	values := func(θ []float64) []float64 {
		offset := unit * math.Exp(θ[1])
		return []float64{math.Exp(θ[0]) / math.Pow(unit+offset, power), offset}
	}
	return family{names: []string{"alpha", "offset"}, kernel: kernel, values: values}, nil
}

// polynomialRank is the number of monomials up to the degree, which no subset's size can exceed.
func polynomialRank(dimensions, degree int) float64 {
	return math.Round(combin.GeneralizedBinomial(float64(dimensions+degree), float64(degree)))
}

// checkDistinct refuses a subset that has one point twice, which no kernel on the points can draw.
func checkDistinct(points linalg.Matrix, subsets [][]int) error {
	for t, subset := range subsets {
		for a, i := range subset {
			for _, j := range subset[:a] {
				if slices.Equal(points.Row(i), points.Row(j)) {
					return fmt.Errorf("items %d and %d are the same point, so no kernel of this family can draw them together as on line %d", j, i, t+1)
				}
			}
		}
	}
	return nil
}
