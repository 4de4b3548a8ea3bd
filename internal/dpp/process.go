package dpp

import (
	"errors"
	"fmt"
	"slices"

	"dppsum/internal/linalg"
)

// Form says how a matrix describes a DPP.
type Form string

const (
	// Likelihood is L, with P(Y) = det L_Y / det(L + I).
	Likelihood Form = "likelihood"
	// Marginal is K, with P(A ⊆ Y) = det K_A.
	Marginal Form = "marginal"
	// Features is B, a row for each item, with L = B Bᵀ.
	Features Form = "features"
	// LowRank is a column d and then V, a row for each item, with L = diag(d) + V Vᵀ.
	LowRank Form = "low-rank"
)

// AnySize, given as a size, leaves the size to the DPP. Any other size makes it
// a k-DPP: the same process given that a set has that many items.
const AnySize = -1

// Process is a DPP over the items 0 to Len()-1. It never changes, and may be
// used from several goroutines. Items keep their numbers through every transformation.
type Process struct {
	// One of kernel and factored is set. The second is L.
	kernel   *kernel
	factored *Factored
	// flipped is set if the kernel draws the free items that are left out of the set.
	flipped  bool
	items    int
	free     []int // the item of each row of the kernel, ascending
	included []int // in every set; items in neither list are in none
}

// New checks m and returns its process, which keeps m and may round it to exact symmetry.
// A dense kernel costs one Cholesky factorization, or O(N² rank) if that is less.
func New(m linalg.Matrix, form Form) (*Process, error) {
	if form == LowRank {
		f, err := newFactored(m)
		if err != nil {
			return nil, err
		}
		return &Process{factored: &f, items: m.Rows, free: linalg.UpTo(m.Rows)}, nil
	}
	check := checkFeatures
	if form != Features {
		check = func(m linalg.Matrix) (*kernel, error) { return checkDense(m, form == Marginal) }
	}
	k, err := check(m)
	if err != nil {
		return nil, err
	}
	return &Process{kernel: k, items: m.Rows, free: linalg.UpTo(m.Rows)}, nil
}

// Len returns the number of items.
func (p *Process) Len() int { return p.items }

// Free returns the items that are neither fixed nor left out, in ascending order.
func (p *Process) Free() []int { return p.free }

// expanded returns p with a kernel that is not factored. It may build an N × N matrix.
func (p *Process) expanded() (*Process, error) {
	if p.factored == nil {
		return p, nil
	}
	if err := checkOrder(len(p.free)); err != nil {
		return nil, err
	}
	q := *p
	q.kernel, q.factored = newExactKernel(p.factored.Dense()), nil
	return &q, nil
}

// plain returns p with a kernel that is neither factored nor flipped.
func (p *Process) plain() (*Process, error) {
	p, err := p.expanded()
	if err != nil || !p.flipped {
		return p, err
	}
	k, err := p.Complement().Matrix(Marginal)
	if err != nil {
		return nil, err
	}
	// The subtraction leaves an error that is absolute, not relative to each item.
	m, ones := k.Shifted(-1, 1), slices.Repeat([]float64{1}, k.Rows)
	complement := newDenseKernel(m, m.Clone().PivotedCholesky(ones, p.kernel.snap)).derivedFrom(p.kernel, true)
	return &Process{kernel: complement, items: p.items, free: p.free, included: p.included}, nil
}

// Matrix returns L, K or B over the free items.
func (p *Process) Matrix(form Form) (linalg.Matrix, error) {
	if p.factored != nil && !p.flipped && form.IsSquare() && len(p.free) <= maxOrder {
		if form == Marginal {
			return p.factored.Marginal().Dense(), nil
		}
		return p.factored.Dense(), nil
	}
	p, err := p.plain()
	if err != nil {
		return linalg.Matrix{}, err
	}
	k := p.kernel.smallerForm()
	if err := checkOrder(k.Len()); err != nil && form != Features {
		return linalg.Matrix{}, err
	}
	if form == Marginal {
		k = k.asMarginal()
	} else {
		k = k.preferLikelihood()
	}
	switch {
	case form != Marginal && k.marginal:
		return linalg.Matrix{}, errNoLikelihood
	case form == Features && k.rows().Cols == 0:
		return linalg.NewMatrix(k.Len(), 1), nil // a file needs a column
	case form == Features:
		return k.rows(), nil
	case k.isDense():
		return k.dense, nil
	}
	return k.rows().RowGram(), nil
}

var errNoLikelihood = errors.New("the marginal kernel has an eigenvalue of 1, so the process has no likelihood kernel")

// rowsOf returns the kernel's rows for those of the items that are free.
func (p *Process) rowsOf(items []int) []int {
	var rows []int
	for _, item := range items {
		row, found := slices.BinarySearch(p.free, item)
		if found {
			rows = append(rows, row)
		}
	}
	return rows
}

// itemsOf returns the included items, then those of the kernel's rows.
func (p *Process) itemsOf(rows []int) []int {
	items := append(make([]int, 0, len(p.included)+len(rows)), p.included...)
	for _, row := range rows {
		items = append(items, p.free[row])
	}
	return items
}

// flip turns the rows that the kernel draws into those in the set, and back.
func (p *Process) flip(rows []int) []int {
	if p.flipped {
		return without(len(p.free), rows)
	}
	return rows
}

// withSize calls use with the number of rows that the kernel must draw for a set of the given size.
func withSize[T any](p *Process, size int, use func(size int) (T, error)) (result T, err error) {
	fixed := len(p.included)
	switch {
	case size == AnySize:
		return use(size)
	case size > p.items:
		return result, fmt.Errorf("k = %d is above the number of items, %d, and so above the kernel's rank", size, p.items)
	case size < fixed:
		return result, sizeError{size: size, least: fixed}
	}
	most := fixed + len(p.free)
	switch {
	case p.flipped && size > most:
		return result, sizeError{size: size, rank: p.Info().Rank}
	case p.flipped:
		result, err = use(most - size)
	default:
		result, err = use(size - fixed)
	}
	e, ok := errors.AsType[sizeError](err)
	switch {
	case ok && p.flipped && e.size < e.least:
		err = sizeError{size: size, rank: most - e.least}
	case ok && p.flipped:
		err = sizeError{size: size, least: most - e.rank}
	case ok:
		err = sizeError{size, e.least + fixed, e.rank + fixed}
	}
	return result, err
}
