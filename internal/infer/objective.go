package infer

// The decoders climb one sum:
//
//	F(Y) = Σ log q² + β · log det S_Y + λ · coverage(Y) − prices
//
// The first two terms are β · log det L_Y, where q has the power 1/β. S is
// conditioned on what the reader has seen. Y must fit the budget, hold what each
// pick needs, and hold no two passages that repeat each other.

import (
	"math"
	"slices"

	"dppsum/internal/dpp"
)

// leastResidual bounds what likeness can cost. Two sentences that differ only in
// "not" have the same vector, and both may have to be printed.
const leastResidual = 0.02

// draft is a set of picks under search.
type draft struct {
	covered
	picks   []int
	picked  []bool
	blocked []int16 // by item: how many picks it repeats
	spare   float64
}

func (d *draft) copyFrom(other *draft) {
	d.value, d.spare = other.value, other.spare
	d.gain, d.held = append(d.gain[:0], other.gain...), append(d.held[:0], other.held...)
	d.picks, d.picked = append(d.picks[:0], other.picks...), append(d.picked[:0], other.picked...)
	d.blocked = append(d.blocked[:0], other.blocked...)
}

// debt is a price that an item pays unless one of some others is picked.
type debt struct {
	price  float64
	payers []int
}

// owed is what an item pays in a draft.
func (it *item) owed(d *draft) (price float64) {
	for _, owed := range it.debts {
		if !slices.ContainsFunc(owed.payers, func(other int) bool { return d.picked[other] }) {
			price += owed.price
		}
	}
	return price
}

// search evaluates the objective for drafts of one problem.
type search struct {
	*problem
	concepts  *coverage
	diversity float64 // β
	selection *dpp.Selection
	steps     []step // the picks that selection was last brought to
}

// step is the state of the selection after one more pick.
type step struct {
	item, size int
	logDet     float64
}

func newSearch(p *problem) *search {
	s := &search{problem: p, concepts: p.coverage, diversity: p.balance.Diversity, selection: dpp.NewSelection(p.similarity)}
	if p.coverage == nil {
		s.concepts = newCoverage(len(p.items))
	}
	for given := len(p.items); given < p.similarity.Len(); given++ {
		s.selection.Add(given)
	}
	s.steps = []step{{item: -1, size: len(s.selection.Picks())}}
	return s
}

// newDraft starts with the given picks and all that they need.
func (s *search) newDraft(picks []int) *draft {
	n := len(s.items)
	d := &draft{covered: s.concepts.empty(), picked: make([]bool, n), blocked: make([]int16, n), spare: s.capacity}
	for _, k := range picks {
		s.add(d, k)
	}
	return d
}

func (s *search) pinnedItems() (pinned []int) {
	for k := range s.items {
		if s.items[k].pinned {
			pinned = append(pinned, k)
		}
	}
	return pinned
}

// move adds one item when sign is 1, and takes it out when sign is -1.
func (s *search) move(d *draft, k int, sign int32) {
	s.concepts.change(&d.covered, k, sign)
	d.spare -= float64(sign) * s.items[k].cost
	d.picked[k] = sign > 0
	if sign > 0 {
		d.picks = append(d.picks, k)
	} else {
		at := slices.Index(d.picks, k)
		d.picks = slices.Delete(d.picks, at, at+1)
	}
	for _, twin := range s.twinsOf(k) {
		d.blocked[twin] += int16(sign)
	}
}

// add puts in an item and those that it needs.
func (s *search) add(d *draft, k int) {
	for _, other := range s.items[k].needs {
		if !d.picked[other] {
			s.move(d, other, 1)
		}
	}
	if !d.picked[k] {
		s.move(d, k, 1)
	}
}

// drop takes out an item, the picks that need it, and what was there only for their sake.
func (s *search) drop(d *draft, k int) {
	if !d.picked[k] || s.items[k].pinned {
		return
	}
	s.move(d, k, -1)
	for other := s.dependant(d, k); other >= 0; other = s.dependant(d, k) {
		if s.items[other].pinned {
			s.move(d, k, 1)
			return
		}
		s.drop(d, other)
		if d.picked[other] { // a pinned item needs it
			s.move(d, k, 1)
			return
		}
	}
	for _, other := range s.items[k].needs {
		if !s.items[other].candidate && s.dependant(d, other) < 0 {
			s.drop(d, other)
		}
	}
}

// dependant returns a pick that needs item k, or -1.
func (s *search) dependant(d *draft, k int) int {
	for _, pick := range d.picks {
		if slices.Contains(s.items[pick].needs, k) {
			return pick
		}
	}
	return -1
}

// condition brings the selection to a draft's picks, and returns their log det S.
func (s *search) condition(picks []int) float64 {
	shared := 0
	for shared < len(picks) && shared+1 < len(s.steps) && s.steps[shared+1].item == picks[shared] {
		shared++
	}
	s.steps = s.steps[:shared+1]
	last := s.steps[shared]
	s.selection.Truncate(last.size)
	for _, k := range picks[shared:] {
		last.item, last.logDet = k, last.logDet+s.logResidual(k)
		if s.items[k].candidate && s.selection.Add(k) {
			last.size++
		}
		s.steps = append(s.steps, last)
	}
	return last.logDet
}

// logResidual is what an item adds to log det S, after condition. A stem or heading adds nothing.
func (s *search) logResidual(k int) float64 {
	if !s.items[k].candidate {
		return 0
	}
	return math.Log(max(leastResidual, s.selection.Gain(k)))
}

// value is F.
func (s *search) value(d *draft) float64 {
	value := d.value + s.diversity*s.condition(d.picks)
	for _, k := range d.picks {
		value += s.items[k].worth - s.items[k].owed(d)
	}
	return value
}

// bound returns what an item and its needs would cost, and what they would add to
// F before their likeness to the picks is counted. ok is false if they cannot enter.
func (s *search) bound(d *draft, k int) (gain, cost float64, ok bool) {
	it := &s.items[k]
	if d.picked[k] || d.blocked[k] > 0 || !it.candidate || it.cost > d.spare {
		return 0, 0, false
	}
	gain, cost = it.worth+d.gain[k]-it.owed(d), it.cost
	for _, other := range it.needs {
		if d.picked[other] {
			continue
		}
		cost += s.items[other].cost
		if d.blocked[other] > 0 || cost > d.spare {
			return 0, 0, false
		}
		if s.coverage != nil {
			gain += s.items[other].worth + d.gain[other] - s.items[other].owed(d)
		}
	}
	return gain, cost, true
}
