package infer

// The exchange pass is a local search from the greedy set. It drops a
// pick or forces an item in, fills the budget again greedily, and keeps the
// change if the objective rises.

import (
	"cmp"
	"math"
	"slices"
)

// effort bounds the search, so that a round is linear in the picks.
type effort struct {
	rounds int
	forced int // how many items are forced in
}

// effortFor spends most on short summaries, where packing the budget matters most.
func (s *search) effortFor(picks int) effort {
	const manyPicks = 12
	switch {
	case s.isSection:
		return effort{rounds: 1}
	case picks > manyPicks:
		return effort{rounds: 2, forced: 12}
	}
	return effort{rounds: 6, forced: 12}
}

// leastRise is the rise of the objective that is more than rounding.
const leastRise = 1e-7

type exchange struct {
	*search
	rank        rule
	best, trial *draft
	bestValue   float64
}

func (s *search) exchange(start *draft) *draft {
	e := &exchange{search: s, rank: s.greedyRule(), best: start, trial: new(draft), bestValue: s.value(start)}
	effort := s.effortFor(len(start.picks))
	strongest := s.strongest(effort.forced)
	for round, improved := 0, true; improved && round < effort.rounds; round++ {
		improved = e.tryDrops() || e.tryForcing(strongest)
	}
	return e.best
}

// strongest returns the count items that are worth most alone for their cost.
func (s *search) strongest(count int) (items []int) {
	if count == 0 {
		return nil
	}
	empty, rank, scores := s.newDraft(nil), s.greedyRule(), make([]float64, len(s.items))
	for k := range s.items {
		if gain, cost, ok := s.bound(empty, k); ok {
			items, scores[k] = append(items, k), rank(&s.items[k], gain, cost)
		}
	}
	slices.SortStableFunc(items, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return items[:min(count, len(items))]
}

// try applies change to a copy of the best draft, fills it, and keeps it if it
// is better. change returns an item that may not come straight back, or -1.
func (e *exchange) try(change func() (barred int)) bool {
	e.trial.copyFrom(e.best)
	e.fill(e.trial, e.rank, change())
	if e.trial.spare < 0 || len(e.trial.picks) == 0 {
		return false
	}
	value := e.value(e.trial)
	if value <= e.bestValue+leastRise || slices.ContainsFunc(e.trial.picks, func(k int) bool { return !e.best.picked[k] && e.trial.blocked[k] > 0 }) {
		return false
	}
	e.best, e.trial, e.bestValue = e.trial, e.best, value
	return true
}

// tryDrops takes out each pick in turn. Taking out two at once scores no better.
func (e *exchange) tryDrops() (improved bool) {
	for _, pick := range slices.Clone(e.best.picks) {
		if !e.best.picked[pick] {
			continue
		}
		improved = e.try(func() int {
			e.drop(e.trial, pick)
			return pick
		}) || improved
	}
	return improved
}

// tryForcing brings in each of some items in turn, in place of its twins and of
// the picks that then give least for their cost.
func (e *exchange) tryForcing(items []int) (improved bool) {
	for _, k := range items {
		if e.best.picked[k] {
			continue
		}
		improved = e.try(func() int {
			for _, twin := range e.twinsOf(k) {
				e.drop(e.trial, twin)
			}
			e.add(e.trial, k)
			for tries := len(e.trial.picks); e.trial.spare < 0 && tries > 0; tries-- {
				if weakest := e.weakest(k); weakest >= 0 {
					e.drop(e.trial, weakest)
				}
			}
			return -1
		}) || improved
	}
	return improved
}

// weakest is the pick that is cheapest to lose while item k stays, or -1.
func (e *exchange) weakest(k int) int {
	weakest, least := -1, math.Inf(1)
	for _, pick := range e.trial.picks {
		it := &e.items[pick]
		if pick == k || it.pinned || !it.candidate || slices.Contains(e.items[k].needs, pick) {
			continue
		}
		if loss := (it.worth + e.concepts.loss(&e.trial.covered, pick)) / it.cost; loss < least {
			weakest, least = pick, loss
		}
	}
	return weakest
}
