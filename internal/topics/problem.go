package topics

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// problem is what every method is given.
type problem struct {
	Options
	x, xt             *linalg.Sparse // the matrix and its transpose
	weighted          *linalg.Sparse // where the iterative methods look for their start
	sum, sumOfSquares float64        // of the values
	random            *rand.Rand
}

func newProblem(x, weighted *linalg.Sparse, opts Options) *problem {
	return &problem{
		Options: opts, x: x, xt: x.Transpose(), weighted: weighted,
		sum: floats.Sum(x.Value), sumOfSquares: linalg.Dot(x.Value, x.Value),
		random: rand.New(rand.NewPCG(opts.Seed, 0)),
	}
}

// lambdaOr returns the penalty's weight, given its default.
func (p *problem) lambdaOr(fallback float64) float64 {
	if p.Lambda > 0 {
		return p.Lambda
	}
	return fallback
}

// meanValue is the mean of the stored values: the unit of a count.
func (p *problem) meanValue() float64 { return p.sum / float64(len(p.x.Value)) }

// Iteration stops after maxSteps, or roughSteps when rough factors will do:
// they start from an SVD, and need only say which rows are alike.
const (
	maxSteps   = 300
	roughSteps = 3
)

// record notes a step's objective and reports whether to take another: whether
// this one gained more than tolerance times the objective's size.
func (p *problem) record(m *Model, objective, tolerance float64) bool {
	steps := len(m.Trace) + 1
	m.Converged = steps > 1 && m.Objective-objective <= tolerance*math.Abs(objective)
	m.Objective, m.Trace = objective, append(m.Trace, objective)
	if p.Progress != nil {
		p.Progress(steps, objective)
	}
	return !m.Converged && steps < maxSteps && (!p.rough || steps < roughSteps)
}

// descend repeats step, which improves m and returns its objective, until that
// settles. An objective that is a difference of large sums is only known to
// within rounding, so a rise that small counts as no change.
func (p *problem) descend(m *Model, tolerance, rounding float64, step func() float64) {
	for more := true; more; {
		objective := step()
		if len(m.Trace) > 0 && objective <= m.Objective+rounding {
			objective = min(objective, m.Objective)
		}
		more = p.record(m, objective, tolerance)
	}
}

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
