package dpp

// A diagonal plus a matrix of low rank keeps that shape when it is inverted (the
// Woodbury identity). So L and K both have it, and most questions about N items
// at rank r take O(N r²) time and no N × N matrix.

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// Factored is the kernel diag(Diagonal) + Factor Factorᵀ, with a positive Diagonal.
type Factored struct {
	Diagonal []float64
	Factor   linalg.Matrix // a row for each item; it may have no columns
}

// newFactored reads a matrix in the LowRank form.
func newFactored(m linalg.Matrix) (Factored, error) {
	f := Factored{Diagonal: m.Slice(0, 0, m.Rows, 1).Transposed().Row(0), Factor: m.Slice(0, 1, m.Rows, m.Cols-1).Clone()}
	lowest := floats.MinIdx(f.Diagonal)
	if !(f.Diagonal[lowest] > 0) {
		return f, FormError{fmt.Errorf("the first column of a low-rank kernel is its positive diagonal part, but entry (%d, 0) is %g", lowest, f.Diagonal[lowest]), Features}
	}
	if err := checkMagnitude(f.entriesOnDiagonal()); err != nil {
		return f, err
	}
	if math.IsNaN(f.LogNormalizer()) {
		return f, errOverflow
	}
	return f, nil
}

// Matrix returns the kernel in the LowRank form.
func (f Factored) Matrix() linalg.Matrix {
	m := linalg.NewMatrix(f.Len(), 1+f.Factor.Cols)
	m.EachRow(func(i int, row []float64) {
		row[0] = f.Diagonal[i]
		copy(row[1:], f.Factor.Row(i))
	})
	return m
}

// Dense returns the N × N kernel.
func (f Factored) Dense() linalg.Matrix {
	m := f.Factor.RowGram()
	for i, d := range f.Diagonal {
		m.Row(i)[i] += d
	}
	return m
}

// Len is the number of items.
func (f Factored) Len() int { return len(f.Diagonal) }

// At returns one entry.
func (f Factored) At(i, j int) float64 {
	entry := linalg.Dot(f.Factor.Row(i), f.Factor.Row(j))
	if i == j {
		entry += f.Diagonal[i]
	}
	return entry
}

func (f Factored) entriesOnDiagonal() []float64 {
	entries := f.Factor.SquaredNorms()
	floats.Add(entries, f.Diagonal)
	return entries
}

// Pick returns the kernel on the given items.
func (f Factored) Pick(items []int) Factored {
	picked := Factored{make([]float64, len(items)), f.Factor.PickRows(items)}
	for k, item := range items {
		picked.Diagonal[k] = f.Diagonal[item]
	}
	return picked
}

// Scaled returns the kernel times a factor.
func (f Factored) Scaled(factor float64) Factored {
	return Factored{floats.ScaleTo(make([]float64, f.Len()), factor, f.Diagonal), f.Factor.Shifted(math.Sqrt(factor), 0)}
}

// Woodbury is the small part of inverting M = shift I + sign (D + V Vᵀ), for a sign of 1 or −1.
// With E = shift + sign D, it holds the Cholesky factor of C = I + sign Vᵀ E⁻¹ V.
type Woodbury struct {
	// LogDet is log det M. It is NaN unless M is positive definite.
	LogDet   float64
	diagonal []float64     // E
	scaled   linalg.Matrix // E^−½ V
	factor   linalg.Matrix
}

// Woodbury prepares to invert shift I + sign f.
func (f Factored) Woodbury(shift, sign float64) Woodbury {
	w := Woodbury{diagonal: make([]float64, f.Len()), scaled: f.Factor.Clone()}
	for i, d := range f.Diagonal {
		w.diagonal[i] = shift + sign*d
		linalg.Scale(1/math.Sqrt(w.diagonal[i]), w.scaled.Row(i))
		if shift == 1 {
			w.LogDet += math.Log1p(sign * d) // keeps the digits of a tiny d
		} else {
			w.LogDet += math.Log(w.diagonal[i])
		}
	}
	w.factor = w.scaled.ColumnGram().Shifted(sign, 1)
	if !w.factor.Cholesky() {
		w.LogDet = math.NaN()
	}
	w.LogDet += w.factor.FactorLogDet()
	return w
}

// whitened returns rows U⁻¹, for the factor U of C. Their inner products are those under C⁻¹.
func (w Woodbury) whitened(rows linalg.Matrix) linalg.Matrix {
	inverse := linalg.Identity(w.factor.Rows)
	w.factor.SolveTransposed(inverse)
	return linalg.RowProducts(rows, inverse)
}

// inverseFactor returns W such that M⁻¹ = E⁻¹ − sign W Wᵀ.
func (w Woodbury) inverseFactor() linalg.Matrix {
	rows := w.whitened(w.scaled)
	rows.EachRow(func(i int, row []float64) { linalg.Scale(1/math.Sqrt(w.diagonal[i]), row) })
	return rows
}

// Slopes returns the derivatives of LogDet, for a sign of 1: by D, and half of that by V.
func (w Woodbury) Slopes() (byDiagonal []float64, byFactor linalg.Matrix) {
	inverse := w.factor.Clone()
	inverse.InvertFactor()
	byDiagonal = make([]float64, len(w.diagonal))
	byFactor = linalg.NewMatrix(w.scaled.Rows, w.scaled.Cols)
	byFactor.SetProduct(blas.NoTrans, w.scaled, blas.NoTrans, inverse)
	byFactor.EachRow(func(i int, row []float64) {
		byDiagonal[i] = (1 - linalg.Dot(row, w.scaled.Row(i))) / w.diagonal[i]
		linalg.Scale(1/math.Sqrt(w.diagonal[i]), row)
	})
	return byDiagonal, byFactor
}

// Marginal reads f as L, and returns K = I − (I + L)⁻¹.
func (f Factored) Marginal() Factored { return f.converted(1) }

// Likelihood reads f as K, and returns L = (I − K)⁻¹ − I.
func (f Factored) Likelihood() Factored { return f.converted(-1) }

func (f Factored) converted(sign float64) Factored {
	w := f.Woodbury(1, sign)
	return Factored{floats.DivTo(make([]float64, f.Len()), f.Diagonal, w.diagonal), w.inverseFactor()}
}

// LogNormalizer returns log det(L + I).
func (f Factored) LogNormalizer() float64 { return f.Woodbury(1, 1).LogDet }

// LogDet returns log det L_Y.
func (f Factored) LogDet(items []int) float64 {
	picked := f.Pick(items)
	if len(items) > f.Factor.Cols {
		return picked.Woodbury(0, 1).LogDet
	}
	minor := picked.Dense()
	if !minor.Cholesky() {
		return math.Inf(-1)
	}
	return minor.FactorLogDet()
}

// given returns L on the others, for sets that hold the included items.
func (f Factored) given(included, others []int) (Factored, error) {
	w := f.Pick(included).Woodbury(0, 1)
	if math.IsNaN(w.LogDet) {
		return f, errNeverIncluded
	}
	rest := f.Pick(others)
	rest.Factor = w.whitened(rest.Factor)
	return rest, nil
}

// sampler decides the items one by one. For a fixed size it scales L so that the
// expected size is near it, and draws until the size is right.
func (f Factored) sampler(size int) (drawer, error) {
	switch {
	case size > f.Len():
		return nil, sizeError{size: size, rank: f.Len()}
	case size == AnySize:
		return f.Marginal().draw, nil
	case size == 0 || size == f.Len():
		return func(*rand.Rand) []int { return linalg.UpTo(size) }, nil
	}
	// At the lower bound tr L is the size, and at the upper one the diagonal part alone exceeds it.
	low := math.Log(float64(size) / floats.Sum(f.entriesOnDiagonal()))
	high := math.Log(float64(f.Len())) - math.Log(slices.Min(f.Diagonal))
	const halvings = 60 // enough for any range of float64
	for range halvings {
		middle := (low + high) / 2
		k := f.Scaled(math.Exp(middle)).Marginal()
		excess := floats.Sum(k.entriesOnDiagonal()) - float64(size)
		switch {
		case math.Abs(excess) < 0.25:
			return func(rng *rand.Rand) []int { return k.drawSize(size, rng) }, nil
		case excess < 0:
			low = middle
		default:
			high = middle
		}
	}
	return nil, errors.New("the diagonal part is too small beside the rest to draw sets of that size")
}

func (f Factored) drawSize(size int, rng *rand.Rand) []int {
	for {
		items := f.draw(rng)
		if len(items) == size {
			return items
		}
	}
}

// draw reads f as K. Given the decisions so far, K off its diagonal is W Q Wᵀ.
func (f Factored) draw(rng *rand.Rand) (items []int) {
	q, image := linalg.Identity(f.Factor.Cols), make([]float64, f.Factor.Cols)
	for i, own := range f.Diagonal {
		pivot := own + linalg.Dot(q.Apply(image, f.Factor.Row(i)), f.Factor.Row(i))
		if rng.Float64() < pivot {
			items = append(items, i)
		} else {
			pivot--
		}
		for a, entry := range image {
			linalg.Axpy(-entry/pivot, image, q.Row(a))
		}
	}
	return items
}
