package topics

// nmf and sparse minimize a squared residual by exact coordinate descent on one
// factor at a time. With the other factor fixed the matrix enters only through
// one sparse product, so a step costs O(non-zeros × k + (rows + columns) × k²).

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

const (
	// A fit stops when a step gains less than this part of its objective.
	nmfTolerance, sparseTolerance = 1e-6, 1e-5
	// Sweeps over one row in a step. Documents get more, since they are fewer than words.
	wordSweeps, documentSweeps, codeSweeps = 1, 2, 3
	// The default λ of sparse is a document's typical best match with an atom, over this.
	matchesPerLambda = 6
	// sumRounding is the relative error of a large sum. Its square root is that of the sum's root.
	sumRounding = 1e-14
	// A row is settled when no weight moves by more than this part of the largest.
	settledShare = 1e-7
)

// improveRows lowers ½‖x − own otherᵀ‖² + λ‖own‖₁ over own, which stays
// non-negative unless signed, and returns that objective less ½‖x‖².
func improveRows(x *linalg.Sparse, own, other *mat.Dense, lambda float64, signed bool, sweeps int) float64 {
	return improveRowsWith(gram(other), x, own, other, lambda, signed, sweeps)
}

// improveRowsWith is improveRows given g, the Gram matrix of other.
func improveRowsWith(g *mat.Dense, x *linalg.Sparse, own, other *mat.Dense, lambda float64, signed bool, sweeps int) float64 {
	k := width(own)
	steps := make([]float64, k)
	for t := range steps {
		steps[t] = inverse(g.At(t, t))
	}
	return sumRows(x.Rows, func(from, to int) (objective float64) {
		target, slope := make([]float64, k), make([]float64, k)
		for row := from; row < to; row++ {
			columns, values := x.Row(row)
			linalg.CombineRows(target, other, columns, values)
			weights := own.RawRowView(row)
			copy(slope, target) // downhill: target − g weights
			for t, weight := range weights {
				if weight != 0 {
					linalg.Axpy(-weight, g.RawRowView(t), slope)
				}
			}
			for range sweeps {
				largest, largestChange := 0.0, 0.0
				for t, weight := range weights {
					free, shrink, best := weight+slope[t]*steps[t], lambda*steps[t], 0.0
					switch {
					case steps[t] == 0:
					case free > shrink:
						best = free - shrink
					case signed && free < -shrink:
						best = free + shrink
					}
					if best != weight {
						weights[t] = best
						linalg.Axpy(weight-best, g.RawRowView(t), slope)
						largest = max(largest, math.Abs(best))
						largestChange = max(largestChange, math.Abs(best-weight))
					}
				}
				if largestChange <= settledShare*largest {
					break
				}
			}
			for t, weight := range weights {
				objective += lambda*math.Abs(weight) - weight*(target[t]+slope[t])/2
			}
		}
		return objective
	})
}

// fitNMF minimizes ‖X − W Hᵀ‖ over W, H ≥ 0 (Cichocki and Phan, 2009).
func fitNMF(p *problem) *Model {
	w := p.start(p.x, p.xt)
	copy(entries(w), mapped(entries(w), func(weight float64) float64 { return max(0, weight) }))
	m := &Model{Documents: w, Words: mat.NewDense(p.x.Cols, width(w), nil)}
	improveRows(p.xt, m.Words, w, 0, false, documentSweeps)
	p.descend(m, nmfTolerance, math.Sqrt(sumRounding*p.sumOfSquares), func() float64 {
		improveRows(p.xt, m.Words, w, 0, false, wordSweeps)
		return math.Sqrt(max(0, p.sumOfSquares+2*improveRows(p.x, w, m.Words, 0, false, documentSweeps)))
	})
	g, lengths := gram(m.Words), make([]float64, width(w))
	for t := range lengths {
		lengths[t] = math.Sqrt(g.At(t, t))
	}
	m.moveScale(lengths)
	return m
}

// fitSparse minimizes ½‖X − W Hᵀ‖² + λ‖W‖₁ over atoms, the columns of H, of
// length at most 1 (Mairal et al., 2010).
func fitSparse(p *problem) *Model {
	atoms := p.firstAtoms()
	m := &Model{Documents: mat.NewDense(p.x.Rows, height(atoms), nil), Words: mat.DenseCopyOf(atoms.T())}
	// A document gets no code if λ exceeds its product with every atom.
	matches, typical := times(p.x, m.Words), 0.0
	for row := range p.x.Rows {
		typical += floats.Norm(matches.RawRowView(row), math.Inf(1)) / float64(p.x.Rows)
	}
	m.Lambda = p.lambdaOr(typical / matchesPerLambda)
	encode := func() float64 {
		return p.sumOfSquares/2 + improveRows(p.x, m.Documents, m.Words, m.Lambda, true, codeSweeps)
	}
	encode()
	targets, change := mat.NewDense(p.x.Cols, height(atoms), nil), make([]float64, p.x.Cols)
	p.descend(m, sparseTolerance, sumRounding*p.sumOfSquares, func() float64 {
		g := gram(m.Documents)
		p.xt.Mul(targets, m.Documents)
		for t := range height(atoms) {
			if g.At(t, t) == 0 {
				continue
			}
			mat.Col(change, t, targets)
			for s, overlap := range g.RawRowView(t) {
				if overlap != 0 {
					linalg.Axpy(-overlap, atoms.RawRowView(s), change)
				}
			}
			atom := atoms.RawRowView(t)
			linalg.Axpy(1/g.At(t, t), change, atom)
			floats.Scale(1/max(1, math.Sqrt(linalg.Dot(atom, atom))), atom)
		}
		m.Words.Copy(atoms.T())
		return encode()
	})
	signs := mapped(columnSums(m.Documents), func(sum float64) float64 { return math.Copysign(1, sum) })
	m.moveScale(signs)
	return m
}

// firstAtoms returns an atom in each row. In a dictionary larger than the
// matrix's rank, each is the document that the atoms before it match worst.
func (p *problem) firstAtoms() *mat.Dense {
	atoms := mat.NewDense(p.K, p.x.Cols, nil)
	w := p.start(p.x, p.xt)
	if width(w) == p.K {
		atoms.Copy(times(p.xt, w).T())
		for t := range p.K {
			normalize(atoms.RawRowView(t))
		}
		return atoms
	}
	const matchRounding = 1e-9           // a row that is matched this closely is an atom already
	matched := make([]float64, p.x.Rows) // each row's largest squared product with an atom
	for t := range p.K {
		worst := Top(p.x.Rows, 1, func(row int) float64 {
			_, values := p.x.Row(row)
			along := p.x.RowDot(row, atoms.RawRowView(max(0, t-1)))
			matched[row] = max(matched[row], along*along)
			return (1-matchRounding)*linalg.Dot(values, values) - matched[row]
		})
		if len(worst) == 0 {
			break
		}
		p.x.AddRow(atoms.RawRowView(t), 1, worst[0].Index)
		normalize(atoms.RawRowView(t))
	}
	return atoms
}

func nmfEncoder(m *Model) encoder    { return squaresEncoder(m, false) }
func sparseEncoder(m *Model) encoder { return squaresEncoder(m, true) }

func squaresEncoder(m *Model, signed bool) encoder {
	g := gram(m.Words)
	return func(x *linalg.Sparse, w *mat.Dense) {
		improveRowsWith(g, x, w, m.Words, m.Lambda, signed, encodingSweeps)
	}
}
