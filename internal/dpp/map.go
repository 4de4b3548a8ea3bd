package dpp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"dppsum/internal/linalg"
)

// Limits bound the set that MAP returns. Included items count against them.
type Limits struct {
	// Size is the number of items, or AnySize. With costs it is the most.
	Size int
	// Costs, if set, holds a positive cost for each item; the set costs at most Budget.
	Costs  []float64
	Budget float64
}

// MAP returns a likely set, in the order that greedy picks it; the likeliest is
// NP-hard to find. With costs it ranks items by gain per cost until none fits.
// With no limit at all it stops when no item makes the set likelier.
func (p *Process) MAP(limits Limits) ([]int, error) {
	if p.flipped {
		plain, err := p.plain()
		if err != nil {
			return nil, err
		}
		return plain.MAP(limits)
	}
	rule := Greedy{Budget: limits.Budget * (1 + 1e-12)} // 0.1 + 0.2 fits in 0.3
	if limits.Costs != nil {
		if err := p.setCosts(&rule, limits.Costs); err != nil {
			return nil, err
		}
	}
	rows, err := withSize(p, limits.Size, func(size int) ([]int, error) {
		if p.factored != nil {
			return pickGreedily(NewSelection(p.factored), size, len(p.free), rule)
		}
		return p.kernel.greedy(size, rule)
	})
	return p.itemsOf(rows), err
}

func (p *Process) setCosts(rule *Greedy, costs []float64) error {
	if len(costs) != p.items {
		return fmt.Errorf("there are %d costs for %d items", len(costs), p.items)
	}
	for item, cost := range costs {
		if !(cost > 0) {
			return fmt.Errorf("item %d costs %g; every cost must be positive", item, cost)
		}
	}
	for _, item := range p.included {
		rule.Budget -= costs[item]
		if rule.Budget < 0 {
			return errors.New("the included items cost more than the budget")
		}
	}
	rule.Cost = make([]float64, len(p.free))
	for row, item := range p.free {
		rule.Cost[row] = costs[item]
	}
	rule.Score = func(row int, gain float64) float64 { return gain / rule.Cost[row] }
	return nil
}

func (k *kernel) greedy(size int, rule Greedy) ([]int, error) {
	k = k.preferLikelihood()
	if k.marginal {
		s := k.spectrum()
		if size != AnySize && size < s.certain {
			return nil, sizeError{size: size, least: s.certain}
		}
		// Greedy needs an L. Odds far above all others stand in for the infinite ones.
		const certainOdds = 1e6
		finite := append([]float64{1}, s.odds[s.certain:]...)
		odds := slices.Concat(slices.Repeat([]float64{certainOdds * slices.Max(finite)}, s.certain), finite[1:])
		k = newFeatureKernel(linalg.RowProducts(k.rows(), s.weighted(odds)))
	}
	most := math.MaxInt
	if k.isDense() {
		most = k.rank()
	}
	return pickGreedily(k.newSelection(), size, most, rule)
}

func pickGreedily(selection *Selection, size, most int, rule Greedy) ([]int, error) {
	rule.Count = most
	if size != AnySize {
		rule.Count = min(size, rule.Count)
	} else if rule.Cost == nil {
		rule.Accept = func(row int) bool { return selection.Gain(row) > 1 }
	}
	var rows []int
	if rule.Count > 0 {
		rows = selection.Extend(rule)
	}
	if rule.Cost == nil && len(rows) < size {
		return nil, sizeError{size: size, rank: len(rows)}
	}
	return rows, nil
}

// newSelection reads the entries as they were given, where it can, so that exact ties stay ties.
func (k *kernel) newSelection() *Selection {
	var selection *Selection
	if k.isDense() {
		selection = NewSelection(denseEntries{k.dense})
	} else {
		selection = newSelection(&vectorFactor{vectors: k.rows()}, k.diagonal)
		selection.updatesTogether = true
	}
	selection.tolerance = max(denseNoise, k.noise)
	return selection
}

type denseEntries struct{ linalg.Matrix }

func (d denseEntries) Len() int { return d.Rows }
