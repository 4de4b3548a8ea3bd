package topics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// rowsPerTask is fixed so that sums are grouped alike on any number of cores.
const rowsPerTask = 128

// eachRange calls work on consecutive ranges of rows, on all cores.
func eachRange(rows int, work func(from, to int)) { parallel.Chunks(rows, rowsPerTask, work) }

// sumRows adds up what work returns for consecutive ranges of rows, on all cores.
func sumRows(rows int, work func(from, to int) float64) float64 {
	parts := make([]float64, (rows+rowsPerTask-1)/rowsPerTask)
	eachRange(rows, func(from, to int) { parts[from/rowsPerTask] = work(from, to) })
	return floats.Sum(parts)
}

// The dense matrices of this package are contiguous, row after row.
func entries(a *mat.Dense) []float64 { return a.RawMatrix().Data }
func width(a *mat.Dense) int         { return a.RawMatrix().Cols }
func height(a *mat.Dense) int        { return a.RawMatrix().Rows }

// rowRange returns rows [from, to) of a, in a's own memory.
func rowRange(a *mat.Dense, from, to int) *mat.Dense {
	return mat.NewDense(to-from, width(a), entries(a)[from*width(a):to*width(a)])
}

func times(x *linalg.Sparse, b *mat.Dense) *mat.Dense {
	out := mat.NewDense(x.Rows, width(b), nil)
	x.Mul(out, b)
	return out
}

func product(a, b mat.Matrix) *mat.Dense {
	var out mat.Dense
	out.Mul(a, b)
	return &out
}

func gram(a *mat.Dense) *mat.Dense { return product(a.T(), a) }

func columnSums(a *mat.Dense) []float64 {
	sums := make([]float64, width(a))
	for row := range height(a) {
		linalg.Axpy(1, a.RawRowView(row), sums)
	}
	return sums
}

func scaleColumns(a *mat.Dense, scales []float64) {
	for row := range height(a) {
		floats.Mul(a.RawRowView(row), scales)
	}
}

// mapped returns f of each value.
func mapped(values []float64, f func(float64) float64) []float64 {
	out := make([]float64, len(values))
	for i, value := range values {
		out[i] = f(value)
	}
	return out
}

// inverse is 1/x, and 0 for 0: what is empty stays empty when scaled by it.
func inverse(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}

// normalize scales x to unit length, unless it is zero.
func normalize(x []float64) { floats.Scale(inverse(math.Sqrt(linalg.Dot(x, x))), x) }

// orthonormal returns a (aᵀa)^(−½), without the directions that a lacks.
func orthonormal(a *mat.Dense) *mat.Dense {
	root, _ := inverseRoot(gram(a))
	return product(a, root)
}

// inverseRoot returns g^(−½) on the range of the symmetric matrix g, which it
// spoils, and g's eigenvalues, the largest first.
func inverseRoot(g *mat.Dense) (*mat.Dense, []float64) {
	k := width(g)
	values, vectors := linalg.View(k, k, entries(g)).Eigen(true)
	half := mat.NewDense(k, k, nil)
	for t, value := range values {
		if value > max(0, rankTolerance*values[0]) {
			floats.ScaleTo(half.RawRowView(t), 1/math.Sqrt(math.Sqrt(value)), vectors.Row(t))
		}
	}
	return gram(half), values
}

func firstColumns(a *mat.Dense, k int) *mat.Dense {
	if k == width(a) {
		return a
	}
	return mat.DenseCopyOf(a.Slice(0, height(a), 0, k))
}

// takeColumns returns the given columns of a, in a's own memory.
func takeColumns(a *mat.Dense, columns []int) *mat.Dense {
	data, old := entries(a), make([]float64, width(a))
	for row := range height(a) {
		copy(old, a.RawRowView(row))
		for to, from := range columns {
			data[row*len(columns)+to] = old[from]
		}
	}
	return mat.NewDense(height(a), len(columns), data[:height(a)*len(columns)])
}

func normalizeColumns(a *mat.Dense) { scaleColumns(a, mapped(columnSums(a), inverse)) }

func normalizeRows(a *mat.Dense) {
	for row := range height(a) {
		floats.Scale(inverse(floats.Sum(a.RawRowView(row))), a.RawRowView(row))
	}
}
