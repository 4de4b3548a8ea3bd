package dpp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// maxOrder is the most items in a dense kernel. Work on one takes three to five copies of its 3 GiB.
const maxOrder = 20_000

// The tolerances are relative, and leave room for float32 or six printed digits.
const (
	asymmetryTolerance = 1e-5 // of √(L_ii L_jj)
	negativeTolerance  = 4e-6 // of the Frobenius norm, for an eigenvalue
	aboveOneTolerance  = 2e-5 // for an eigenvalue of K
	float32Noise       = 2e-6
)

var errOverflow = errors.New("the entries are too large to compute with; scale the matrix down")

func checkOrder(n int) error {
	if n > maxOrder {
		return fmt.Errorf("%d items are more than the limit of %d for a dense kernel", n, maxOrder)
	}
	return nil
}

// FormError is a matrix that does not fit its form, and may be in the Likely one.
type FormError struct {
	error
	Likely Form
}

// IsSquare reports whether a matrix in this form has a column for each item.
func (f Form) IsSquare() bool { return f == Likelihood || f == Marginal }

// CheckWidth refuses a matrix with too many columns for its form, so that it need not be read.
func (f Form) CheckWidth(columns int) error {
	if err := checkOrder(columns); err != nil && f.IsSquare() {
		return FormError{err, Features}
	}
	return nil
}

func checkFeatures(rows linalg.Matrix) (*kernel, error) {
	k := newFeatureKernel(rows)
	return k, checkMagnitude(k.diagonal)
}

func checkMagnitude(diagonal []float64) error {
	sum := floats.Norm(diagonal, 1)
	switch {
	case math.IsNaN(sum):
		return errors.New("the matrix holds NaN")
	case sum > 1e290:
		return errOverflow
	case sum > 0 && sum < 1e-280:
		return errors.New("the entries are too small to compute with; scale the matrix up")
	}
	return nil
}

// checkDense factors m and makes it exactly symmetric, or says why it is no kernel.
func checkDense(m linalg.Matrix, marginal bool) (*kernel, error) {
	if m.Rows != m.Cols {
		return nil, FormError{fmt.Errorf("a kernel is square and this matrix is %d × %d", m.Rows, m.Cols), Features}
	}
	diagonal := m.Diagonal()
	if err := errors.Join(checkOrder(m.Rows), checkMagnitude(diagonal)); err != nil {
		return nil, err
	}
	if err := symmetrize(m, diagonal); err != nil {
		return nil, err
	}
	floor := denseNoise
	if fitsFloat32(m) {
		floor = float32Noise
	}
	factor, rest := factorNoisy(m, floor)
	if rest != 0 {
		tolerance := negativeTolerance * frobenius(m)
		if !(rest <= tolerance) && !m.Shifted(1, tolerance).Cholesky() {
			return nil, indefiniteError(m, diagonal)
		}
	}
	k := newDenseKernel(m, factor)
	k.marginal = marginal
	if marginal && !k.eigenvaluesBelow(1+aboveOneTolerance) {
		return nil, FormError{errors.New("not a marginal kernel: it has an eigenvalue above 1"), Likelihood}
	}
	return k, nil
}

// symmetrize copies the upper triangle onto the lower where they differ by rounding.
func symmetrize(m linalg.Matrix, diagonal []float64) error {
	const band = 32
	least := 1e-2 * floats.Norm(diagonal, math.Inf(1))
	errs := make([]error, (m.Rows+band-1)/band)
	parallel.Chunks(m.Rows, band, func(from, to int) {
		for left := 0; left < to; left += band {
			for i := from; i < to; i++ {
				for j, lower := range m.Row(i)[left:min(i, left+band)] {
					j += left
					upper := m.Data[j*m.Stride+i]
					if upper == lower {
						continue
					}
					size := math.Sqrt(math.Abs(diagonal[i]))*math.Sqrt(math.Abs(diagonal[j])) + least
					if !(math.Abs(upper-lower) <= asymmetryTolerance*size) {
						errs[from/band] = fmt.Errorf("the kernel is not symmetric: entry (%d, %d) is %g and entry (%d, %d) is %g", j, i, upper, i, j, lower)
						return
					}
					m.Data[i*m.Stride+j] = upper
				}
			}
		}
	})
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func fitsFloat32(m linalg.Matrix) bool {
	for i := range m.Rows {
		if slices.ContainsFunc(m.Row(i)[i:], func(v float64) bool { return float64(float32(v)) != v }) {
			return false
		}
	}
	return true
}

// factorNoisy returns a factor of m, and the Frobenius norm of what it leaves out.
// Each item is first measured against its own diagonal entry, which suits floating
// point. If that fails, the rounding may be absolute, as with fixed decimals.
func factorNoisy(m linalg.Matrix, floor float64) (linalg.Pivoted, float64) {
	weights := m.Diagonal()
	factor := m.Clone().PivotedCholesky(weights, floor)
	if len(factor.Left) == 0 {
		return factor, 0
	}
	norm, relative := measureRest(factor, weights)
	if !(relative <= 2*linalg.MaxNoise) {
		weights = slices.Repeat([]float64{slices.Max(weights)}, m.Rows)
		factor = m.Clone().PivotedCholesky(weights, floor)
		norm, _ = measureRest(factor, weights)
	}
	return factor, norm
}

// measureRest returns the Frobenius norm of what a factor leaves out, and its
// largest entry relative to the weights.
func measureRest(factor linalg.Pivoted, weights []float64) (norm, relative float64) {
	n := len(factor.Left)
	scales, norms, largest := make([]float64, n), make([]float64, n), make([]float64, n)
	for i, item := range factor.Left {
		scales[i] = 1 / math.Sqrt(max(weights[item], 1e-300))
	}
	factor.Rest.EachRow(func(i int, row []float64) {
		row, scales, worst := row[i:], scales[i:], 0.0
		for j, v := range row {
			v = math.Abs(v) * scales[j]
			if v > worst {
				worst = v
			}
		}
		norms[i], largest[i] = length(row), worst*scales[0]
	})
	return math.Sqrt2 * length(norms), floats.Norm(largest, math.Inf(1))
}

// length is the Euclidean norm, by the slow and careful way only if squares leave the range of float64.
func length(x []float64) float64 {
	square := linalg.Dot(x, x)
	if square > 1e-280 && square < 1e280 {
		return math.Sqrt(square)
	}
	return floats.Norm(x, 2)
}

func frobenius(m linalg.Matrix) float64 {
	norms := make([]float64, m.Rows)
	m.EachRow(func(i int, row []float64) { norms[i] = length(row) })
	return length(norms)
}

func indefiniteError(m linalg.Matrix, diagonal []float64) error {
	const problem = "the kernel is indefinite, not positive semidefinite: "
	i := floats.MinIdx(diagonal)
	if diagonal[i] < -negativeTolerance*slices.Max(diagonal) {
		return fmt.Errorf(problem+"entry (%d, %d) on its diagonal is %g", i, i, diagonal[i])
	}
	const quick = 600 // the order up to which eigenvalues take no noticeable time
	if m.Rows > quick || !(frobenius(m) < math.MaxFloat64) {
		return errors.New(problem + "it has a negative eigenvalue that rounding cannot explain")
	}
	values, _ := m.Clone().Eigen(false)
	return fmt.Errorf(problem+"its eigenvalues run from %.3g to %.3g", values[m.Rows-1], values[0])
}
