package topics

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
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
	m.Objective = objective
	m.Trace = append(m.Trace, objective)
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
