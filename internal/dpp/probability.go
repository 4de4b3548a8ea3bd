package dpp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// LogProb returns the function from a set, in any order, to the natural logarithm
// of its probability among sets of the given size, or of AnySize. The normalizer is computed once.
func (p *Process) LogProb(size int) (func(set []int) (float64, error), error) {
	logProb, err := withSize(p, size, p.kernelLogProb)
	if err != nil {
		return nil, err
	}
	return func(set []int) (float64, error) {
		if err := CheckItems(set, p.items); err != nil {
			return 0, err
		}
		rows := p.rowsOf(set)
		lacksIncluded := slices.ContainsFunc(p.included, func(item int) bool { return !slices.Contains(set, item) })
		if size != AnySize && len(set) != size || lacksIncluded || len(rows)+len(p.included) != len(set) {
			return math.Inf(-1), nil
		}
		slices.Sort(rows)
		return min(0, logProb(p.flip(rows))), nil
	}, nil
}

// kernelLogProb returns the function from rows to the log of the chance that the kernel draws them.
func (p *Process) kernelLogProb(size int) (func(rows []int) float64, error) {
	if p.factored != nil && size == AnySize {
		logTotal := p.factored.LogNormalizer()
		return func(rows []int) float64 { return p.factored.LogDet(rows) - logTotal }, nil
	}
	p, err := p.expanded()
	if err != nil {
		return nil, err
	}
	k := p.kernel.smallerForm().preferLikelihood()
	logTotal, err := k.logNormalizer(size)
	if err != nil {
		return nil, err
	}
	logWeight := k.logWeight()
	return func(rows []int) float64 {
		if len(rows) > k.rank() {
			return math.Inf(-1)
		}
		return logWeight(rows) - logTotal
	}, nil
}

// logNormalizer returns the log of the total weight of all sets of a size:
// det(L + I), or an elementary symmetric polynomial of L's eigenvalues.
func (k *kernel) logNormalizer(size int) (float64, error) {
	if size == AnySize && !k.marginal && k.highRank() {
		// Beside the identity, a tiny kernel would be rounded away.
		const leastTrace = 1e-4
		factor, ok := k.shiftedFactor(1)
		if ok && floats.Sum(k.diagonal) > leastTrace {
			return factor.FactorLogDet(), nil
		}
	}
	spectrum := k.spectrum
	if k.isDense() && !k.marginal {
		spectrum = k.eigenvalues
	}
	s := spectrum()
	if size != AnySize {
		sized, err := s.withSize(size)
		if err != nil {
			return 0, err
		}
		return sized.logTotal, nil
	}
	sum := 0.0
	for _, odds := range s.odds[s.certain:] {
		sum += math.Log1p(odds)
	}
	return sum, nil
}

func (k *kernel) eigenvalues() *spectrum { return k.decompose(false) }

// logWeight returns the function log det L_Y. A marginal kernel with eigenvalues
// of 1 has no L, only a limit of L / t^certain: the volume of the certain
// eigenvectors on Y, times that of the others in the directions that are left.
func (k *kernel) logWeight() func(rows []int) float64 {
	if !k.marginal {
		return k.logDet
	}
	s := k.spectrum()
	odds := slices.Concat(slices.Repeat([]float64{1}, s.certain), s.odds[s.certain:])
	basis, floors := s.weighted(odds), slices.Repeat([]float64{k.snap * k.snap}, s.certain)
	floor := k.snap * k.snap * floats.Sum(s.odds[s.certain:])
	return func(rows []int) float64 {
		m := linalg.RowProducts(k.rows().PickRows(rows), basis)
		logCertain, m := splitVolume(m, floors)
		logOthers, _ := splitVolume(m.Transposed(), slices.Repeat([]float64{floor}, m.Rows))
		return logCertain + logOthers
	}
}

func (k *kernel) logDet(rows []int) float64 {
	const leastPivot = 1e-6 // of its diagonal entry; a smaller one has lost too many digits
	factor := k.submatrix(rows)
	accurate := factor.Cholesky()
	floors := make([]float64, len(rows))
	for i, row := range rows {
		accurate = accurate && factor.At(i, i)*factor.At(i, i) > max(leastPivot, k.noise)*k.diagonal[row]
		floors[i] = k.noise * k.diagonal[row]
	}
	if accurate {
		return factor.FactorLogDet()
	}
	// The rows hold twice the digits of their inner products.
	logVolume, _ := splitVolume(k.rows().PickRows(rows).Transposed(), floors)
	return logVolume
}

// splitVolume returns the log of the squared volume of m's first columns, one for
// each floor, and the other columns in the space orthogonal to them. A column
// whose squared distance from the others is within its floor makes the volume zero.
// The clearest column goes first, so that noise never sets a direction.
func splitVolume(m linalg.Matrix, floors []float64) (logVolume float64, rest linalg.Matrix) {
	for floors = slices.Clone(floors); len(floors) > 0; floors = floors[1:] {
		squares, best := make([]float64, len(floors)), 0
		for i := range m.Rows {
			for j, v := range m.Row(i)[:len(floors)] {
				squares[j] += v * v
			}
		}
		for j, square := range squares {
			if square <= floors[j] {
				return math.Inf(-1), linalg.NewMatrix(0, 0)
			}
			if floors[j]/square < floors[best]/squares[best] {
				best = j
			}
		}
		column := make([]float64, m.Rows)
		for i := range column {
			row := m.Row(i)
			column[i], row[best] = row[best], row[0]
		}
		logVolume, floors[best] = logVolume+math.Log(squares[best]), floors[0]
		m = m.Slice(0, 1, m.Rows, m.Cols-1).Deflate(column)
	}
	return logVolume, m
}
