package dpp

// A conditional DPP (Kulesza and Taskar, 2011) has L = diag(q) S diag(q) with
// q = exp(θ·f / 2) and S fixed. Its log-likelihood is concave in θ. With
// K = I − (L+I)⁻¹ the gradient is Σ_Y f − Σ K_ii f and the Hessian is
// −Fᵀ(diag K − K∘K)F, so one Cholesky inverse gives all three.

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// Conditional is one training example: a ground set and the subset that was chosen.
type Conditional struct {
	features   *mat.Dense
	similarity *mat.SymDense
	chosenSum  []float64 // Σ_Y f
	diversity  float64   // log det S_Y
}

// NewConditional takes a row of features for each item. A chosen item in the
// span of those before it is left out, since no θ could make it possible.
func NewConditional(features *mat.Dense, similarity *mat.SymDense, chosen []int) *Conditional {
	_, width := features.Dims()
	c := &Conditional{features: features, similarity: similarity, chosenSum: make([]float64, width)}
	selection := NewSelection(symmetricEntries{similarity})
	for _, item := range chosen {
		gain := selection.Gain(item)
		if selection.Add(item) {
			c.diversity += math.Log(gain)
			floats.Add(c.chosenSum, features.RawRowView(item))
		}
	}
	return c
}

type symmetricEntries struct{ *mat.SymDense }

func (s symmetricEntries) Len() int { return s.SymmetricDim() }

// Slope is a log-likelihood with its derivatives at one θ.
type Slope struct {
	Value    float64
	Gradient []float64
	Hessian  *mat.Dense // nil unless it was asked for
}

// LogLikelihood evaluates log P(Y) in O(N³). Where θ is so large that L
// overflows, the value is −∞ and the derivatives are zero.
func (c *Conditional) LogLikelihood(theta []float64, withHessian bool) Slope {
	n, width := c.features.Dims()
	slope := Slope{Value: math.Inf(-1), Gradient: make([]float64, width)}
	if withHessian {
		slope.Hessian = mat.NewDense(width, width, nil)
	}
	quality := make([]float64, n)
	for i := range quality {
		quality[i] = math.Exp(floats.Dot(theta, c.features.RawRowView(i)) / 2)
	}
	work, similarity := make([]float64, n*n), c.similarity.RawSymmetric()
	for i := range n {
		for j := i; j < n; j++ {
			work[i*n+j] = quality[i] * quality[j] * similarity.Data[i*similarity.Stride+j]
		}
		work[i*n+i]++
	}
	logNormalizer := linalg.View(n, n, work).Invert()
	if !linalg.Finite(logNormalizer) {
		return slope
	}
	slope.Value = floats.Dot(theta, c.chosenSum) + c.diversity - logNormalizer
	copy(slope.Gradient, c.chosenSum)
	for i := range n {
		floats.AddScaled(slope.Gradient, work[i*n+i]-1, c.features.RawRowView(i))
	}
	if withHessian {
		// K∘K − diag K equals M∘M − diag M for M = I − K, the inverse at hand.
		for i := range n {
			diagonal := work[i*n+i]
			floats.Mul(work[i*n:(i+1)*n], work[i*n:(i+1)*n])
			work[i*n+i] -= diagonal
		}
		features, half := linalg.Matrix(c.features.RawMatrix()), linalg.NewMatrix(n, width)
		half.SetProduct(blas.NoTrans, linalg.View(n, n, work), blas.NoTrans, features)
		linalg.Matrix(slope.Hessian.RawMatrix()).SetProduct(blas.Trans, features, blas.NoTrans, half)
	}
	return slope
}
