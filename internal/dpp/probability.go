package dpp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// Marginals returns each item's probability of being in a set of the given size, or of AnySize.
func (p *Process) Marginals(size int) ([]float64, error) {
	free, err := withSize(p, size, p.kernelMarginals)
	if err != nil {
		return nil, err
	}
	marginals := make([]float64, p.items)
	for row, item := range p.free {
		marginals[item] = min(1, max(0, free[row]))
		if p.flipped {
			marginals[item] = 1 - marginals[item]
		}
	}
	for _, item := range p.included {
		marginals[item] = 1
	}
	return marginals, nil
}

// kernelMarginals returns each row's probability of being drawn by the kernel.
func (p *Process) kernelMarginals(size int) ([]float64, error) {
	if p.factored != nil && size == AnySize {
		return p.factored.Marginal().entriesOnDiagonal(), nil
	}
	p, err := p.expanded()
	if err != nil {
		return nil, err
	}
	return p.kernel.narrow().marginals(size)
}

func (k *kernel) marginals(size int) ([]float64, error) {
	if size != AnySize {
		s := k.spectrum()
		sized, err := s.withSize(size)
		if err != nil {
			return nil, err
		}
		return imageNorms(k.rows(), s.weighted(sized.keep())), nil
	}
	if k.marginal {
		return k.diagonal, nil
	}
	if m, ok := k.denseMarginal(); ok {
		return m.Diagonal(), nil
	}
	s := k.spectrum()
	return imageNorms(k.rows(), s.weighted(s.keep)), nil
}

// Info describes a process.
type Info struct {
	Items        int     `json:"items"`
	Rank         int     `json:"rank"` // the size of the largest set
	ExpectedSize float64 `json:"expected_size"`
}

// Info returns the process's rank and expected size, tr K.
func (p *Process) Info() Info {
	least, most, expected := p.kernelSizes()
	if p.flipped {
		most, expected = len(p.free)-least, float64(len(p.free))-expected
	}
	fixed := len(p.included)
	return Info{Items: p.items, Rank: fixed + most, ExpectedSize: float64(fixed) + max(0, expected)}
}

// kernelSizes returns how many rows the kernel draws. Only a flipped process needs the least.
func (p *Process) kernelSizes() (least, most int, expected float64) {
	if p.factored != nil {
		return 0, len(p.free), floats.Sum(p.factored.Marginal().entriesOnDiagonal())
	}
	k := p.kernel.narrow()
	if p.flipped && k.marginal {
		least = k.spectrum().certain
	}
	if !k.isDense() {
		return least, k.rank(), floats.Sum(k.spectrum().keep)
	}
	shares, _ := k.marginals(AnySize) // only a fixed size can fail
	return least, k.rank(), floats.Sum(shares)
}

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
	k := p.kernel.narrow().preferLikelihood()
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
		if factor, ok := k.shiftedFactor(1); ok && floats.Sum(k.diagonal) > 1e-4 {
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
		logCertain, m := eliminate(m, floors)
		logOthers, _ := eliminate(m.Transposed(), slices.Repeat([]float64{floor}, m.Rows))
		return logCertain + logOthers
	}
}

func (k *kernel) logDet(rows []int) float64 {
	factor := k.submatrix(rows)
	accurate := factor.Cholesky()
	floors := make([]float64, len(rows))
	for i, row := range rows {
		accurate = accurate && factor.At(i, i)*factor.At(i, i) > max(1e-6, k.noise)*k.diagonal[row]
		floors[i] = k.noise * k.diagonal[row]
	}
	if accurate {
		return factor.FactorLogDet()
	}
	// The rows hold twice the digits of their inner products.
	logVolume, _ := eliminate(k.rows().PickRows(rows).Transposed(), floors)
	return logVolume
}

// eliminate returns the log of the squared volume of m's first columns, one for
// each floor, and the other columns in the space orthogonal to them. A column
// whose squared distance from the others is within its floor makes the volume zero.
// The clearest column goes first, so that noise never sets a direction.
func eliminate(m linalg.Matrix, floors []float64) (logVolume float64, rest linalg.Matrix) {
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
