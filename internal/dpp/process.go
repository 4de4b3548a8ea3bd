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
)

// AnySize, given as a size, leaves the size to the DPP. Any other size makes it
// a k-DPP: the same process given that a set has that many items.
const AnySize = -1

// Process is a DPP over the items 0 to Len()-1. It never changes, and may be
// used from several goroutines. Items keep their numbers through every transformation.
type Process struct {
	kernel   *kernel
	items    int
	free     []int // the item of each row of the kernel, ascending
	included []int // in every set; items in neither list are in none
}

// New checks m and returns its process, which keeps m and may round it to exact symmetry.
// A dense kernel costs one Cholesky factorization, or O(N² rank) if that is less.
func New(m linalg.Matrix, form Form) (*Process, error) {
	check := checkFeatures
	if form != Features {
		check = func(m linalg.Matrix) (*kernel, error) { return checkDense(m, form == Marginal) }
	}
	k, err := check(m)
	if err != nil {
		return nil, err
	}
	return &Process{kernel: k, items: m.Rows, free: upTo(m.Rows)}, nil
}

// Len returns the number of items.
func (p *Process) Len() int { return p.items }

// Matrix returns L, K or B over the items that are neither fixed nor left out, in ascending order.
func (p *Process) Matrix(form Form) (linalg.Matrix, error) {
	k := p.kernel.narrow()
	if err := checkOrder(k.Len()); err != nil && form != Features {
		return linalg.Matrix{}, err
	}
	if form == Marginal {
		k = k.asMarginal()
	} else if k = k.preferLikelihood(); k.marginal {
		return linalg.Matrix{}, errNoLikelihood
	}
	switch {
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
		if row, found := slices.BinarySearch(p.free, item); found {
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

// withSize calls use with the size that is left for the free items.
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
	result, err = use(size - fixed)
	if e, ok := errors.AsType[sizeError](err); ok {
		err = sizeError{size, e.least + fixed, e.rank + fixed}
	}
	return result, err
}
