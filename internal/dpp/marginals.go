package dpp

import (
	"gonum.org/v1/gonum/floats"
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
	return p.kernel.smallerForm().marginals(size)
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
	m, ok := k.denseMarginal()
	if ok {
		return m.Diagonal(), nil
	}
	s := k.spectrum()
	return imageNorms(k.rows(), s.weighted(s.keep)), nil
}

// Info describes a process.
type Info struct {
	Items        int
	Rank         int // the size of the largest set
	ExpectedSize float64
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
	k := p.kernel.smallerForm()
	if p.flipped && k.marginal {
		least = k.spectrum().certain
	}
	if !k.isDense() {
		return least, k.rank(), floats.Sum(k.spectrum().keep)
	}
	shares, _ := k.marginals(AnySize) // only a fixed size can fail
	return least, k.rank(), floats.Sum(shares)
}
