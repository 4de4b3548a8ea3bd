package dpp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
)

// with returns the process of k, whose rows are the given rows of p's kernel.
func (p *Process) with(k *kernel, rows []int) *Process {
	return &Process{kernel: k, flipped: p.flipped, items: p.items, free: p.itemsOf(rows)[len(p.included):], included: p.included}
}

func (p *Process) withFactored(f Factored, rows []int) *Process {
	q := p.with(nil, rows)
	q.factored = &f
	return q
}

// without returns the numbers below n that are not listed.
func without(n int, listed []int) []int {
	isListed := make([]bool, n)
	for _, i := range listed {
		isListed[i] = true
	}
	return slices.DeleteFunc(linalg.UpTo(n), func(i int) bool { return isListed[i] })
}

func (k *kernel) subset(rows []int) *kernel {
	if k.fullRank() {
		return newExactKernel(k.dense.Principal(rows)).derivedFrom(k, k.marginal)
	}
	return k.derive(k.rows().PickRows(rows), k.marginal)
}

// Restrict returns the process of Y ∩ items, whose marginal kernel is K_items.
func (p *Process) Restrict(items []int) (*Process, error) {
	if err := CheckItems(items, p.items); err != nil {
		return nil, err
	}
	rows := p.rowsOf(items)
	slices.Sort(rows)
	var restricted *Process
	if p.factored != nil {
		restricted = p.withFactored(p.factored.Marginal().Pick(rows).Likelihood(), rows)
	} else {
		restricted = p.with(p.kernel.smallerForm().asMarginal().subset(rows), rows)
	}
	restricted.included = slices.DeleteFunc(slices.Clone(p.included), func(item int) bool { return !slices.Contains(items, item) })
	return restricted, nil
}

// Complement returns the process of the items that are not in Y, whose marginal
// kernel is I − K. It keeps the kernel and reads its draws the other way, so it
// builds no matrix.
func (p *Process) Complement() *Process {
	q := *p
	q.flipped, q.included = !p.flipped, without(p.items, slices.Concat(p.free, p.included))
	return &q
}

// Scale returns the process that keeps each free item of Y with probability
// gamma, whose marginal kernel is gamma K.
func (p *Process) Scale(gamma float64) (*Process, error) {
	if !(gamma >= 0 && gamma <= 1) {
		return nil, fmt.Errorf("the scale %g is not between 0 and 1", gamma)
	}
	if p.factored != nil && !p.flipped && gamma > 0 {
		return p.withFactored(p.factored.Marginal().Scaled(gamma).Likelihood(), linalg.UpTo(len(p.free))), nil
	}
	p, err := p.plain()
	if err != nil {
		return nil, err
	}
	k := p.kernel.smallerForm().asMarginal()
	return p.with(k.derive(k.rows().Shifted(math.Sqrt(gamma), 0), true), linalg.UpTo(k.Len())), nil
}

// Include returns the process given that Y holds the items. In either form its
// kernel is a Schur complement: the other rows, less their part in the span of these.
func (p *Process) Include(items []int) (*Process, error) {
	if err := CheckItems(items, p.items); err != nil {
		return nil, err
	}
	if p.flipped {
		q, err := p.Complement().Exclude(items)
		if err != nil {
			return nil, errNeverIncluded
		}
		return q.Complement(), nil
	}
	if p.factored != nil {
		return p.includeFactored(items)
	}
	k := p.kernel.smallerForm()
	included, left := slices.Clone(p.included), newRemainder(k.rows(), len(items))
	for _, item := range items {
		if slices.Contains(included, item) {
			continue
		}
		var image []float64
		row, free := slices.BinarySearch(p.free, item)
		if free {
			image = left.of(row)
		}
		if !free || k.negligible(linalg.Dot(image, image), row) {
			return nil, notIncludedError(item)
		}
		left.space = left.space.Deflate(image)
		included = append(included, item)
	}
	others := without(k.Len(), p.rowsOf(items))
	projected := left.all().PickRows(others)
	projected.EachRow(func(i int, row []float64) {
		if k.negligible(linalg.Dot(row, row), others[i]) {
			clear(row)
		}
	})
	given := p.with(k.derive(projected, k.marginal), others)
	given.included = included
	return given, nil
}

func notIncludedError(item int) error {
	return fmt.Errorf("item %d cannot be included: it has probability zero, given the items before it", item)
}

func (p *Process) includeFactored(items []int) (*Process, error) {
	included := slices.Clone(p.included)
	for _, item := range items {
		_, free := slices.BinarySearch(p.free, item)
		if free {
			included = append(included, item)
		} else if !slices.Contains(p.included, item) {
			return nil, notIncludedError(item)
		}
	}
	rows := p.rowsOf(items)
	others := without(len(p.free), rows)
	f, err := p.factored.given(rows, others)
	if err != nil {
		return nil, err
	}
	given := p.withFactored(f, others)
	given.included = included
	return given, nil
}

// remainder is what is left of rows as directions are taken out of space. For a few
// directions space holds the rows themselves, as columns. For many it holds a
// basis, which one matrix product applies at the end.
type remainder struct {
	rows, space linalg.Matrix
	direct      bool
}

func newRemainder(rows linalg.Matrix, directions int) remainder {
	const productSpeedUp = 64 // of a matrix product over one pass for each direction
	if productSpeedUp*(directions-1) < rows.Cols {
		return remainder{rows, rows.Transposed(), true}
	}
	return remainder{rows, linalg.Identity(rows.Cols), false}
}

func (r remainder) of(row int) []float64 {
	if r.direct {
		return r.space.Slice(0, row, r.space.Rows, 1).Transposed().Row(0)
	}
	return r.space.Apply(make([]float64, r.space.Rows), r.rows.Row(row))
}

func (r remainder) all() linalg.Matrix {
	if r.direct {
		return r.space.Transposed()
	}
	return linalg.RowProducts(r.rows, r.space)
}

// negligible reports whether what is left of an item's diagonal entry is only rounding.
func (k *kernel) negligible(residual float64, row int) bool {
	return residual <= k.noise*k.diagonal[row]
}

var (
	errNeverIncluded = errors.New("the items cannot be included: together they have probability zero")
	errNeverExcluded = errors.New("the items cannot be excluded: every set holds at least one of them")
)

// Exclude returns the process given that Y holds none of the items.
func (p *Process) Exclude(items []int) (*Process, error) {
	if err := CheckItems(items, p.items); err != nil {
		return nil, err
	}
	for _, item := range p.included {
		if slices.Contains(items, item) {
			return nil, fmt.Errorf("item %d cannot be excluded: it is in every set", item)
		}
	}
	if p.flipped {
		q, err := p.Complement().Include(items)
		if err != nil {
			return nil, errNeverExcluded
		}
		return q.Complement(), nil
	}
	k, excluded := p.kernel, p.rowsOf(items)
	others := without(len(p.free), excluded)
	if p.factored != nil {
		return p.withFactored(p.factored.Pick(others), others), nil
	}
	if !k.marginal {
		return p.with(k.subset(others), others), nil
	}
	// K' = K_others + K_others,A (I − K_A)⁻¹ K_A,others; the second term adds a column for each item of A.
	inner := k.submatrix(excluded)
	if !inner.Shifted(-1, 1-k.snap).Cholesky() {
		return nil, errNeverExcluded
	}
	factor, rows := inner.Shifted(-1, 1), k.rows().PickRows(others)
	factor.Cholesky()
	extra := k.rows().PickRows(excluded)
	factor.SolveTransposed(extra)
	wider := linalg.NewMatrix(rows.Rows, rows.Cols+extra.Rows)
	rows.EachRow(func(i int, row []float64) { copy(wider.Row(i), row) })
	wider.Slice(0, rows.Cols, rows.Rows, extra.Rows).AddProduct(1, blas.NoTrans, rows, blas.Trans, extra)
	return p.with(k.derive(wider, true), others), nil
}
