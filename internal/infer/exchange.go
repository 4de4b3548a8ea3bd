package infer

// The exchange pass lowers the risk of the greedy MAP set by local search. It
// drops one or two picks, or forces one sentence in, refills the budget by new
// coverage per cost, and keeps the change if the expected number of matches
// with a reference rises. Every pick pays a price, so that budget is left
// unused rather than padded. Pinned picks stay, spans stay whole, and no
// sentence enters that the DPP finds nearly spanned by the others.

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

// brevityPrice is the price of a word when the budget counts sentences.
const brevityPrice = 0.6

// effort bounds the search, so that a round is linear in the picks.
type effort struct {
	rounds int
	reach  int // a pick is dropped alone, and with each of the next reach − 1
	forced int // how many sentences are forced in
}

// A section of a long summary leaves a much smaller share of its budget to the packing.
var wholeEffort, sectionEffort = effort{rounds: 6, reach: 8, forced: 12}, effort{rounds: 1, reach: 1}

// thrift is cost^-¾, by which a refill scales a sentence's gain.
func thrift(cost float64) float64 { return 1 / math.Sqrt(cost*math.Sqrt(cost)) }

// draft is a set of picks under search.
type draft struct {
	balance
	picks   []int
	picked  []bool
	blocked []int16 // by item: how many picks say nearly the same
	spare   float64
}

func (d *draft) copyFrom(other *draft) {
	d.value, d.spare = other.value, other.spare
	d.gain, d.held = append(d.gain[:0], other.gain...), append(d.held[:0], other.held...)
	d.picks, d.picked = append(d.picks[:0], other.picks...), append(d.picked[:0], other.picked...)
	d.blocked = append(d.blocked[:0], other.blocked...)
}

type search struct {
	*ground
	ledger      *ledger
	thrift      []float64 // by item
	fixed       []bool    // by item: pinned
	strongest   []int     // the items, by what they are worth alone for their cost
	best, trial *draft
}

func (g *ground) exchange(picks []int) []int {
	s := newSearch(g, picks)
	s.try(func() int { return -1 })
	effort := wholeEffort
	if g.task.isSection {
		effort = sectionEffort
	}
	for round, improved := 0, true; improved && round < effort.rounds; round++ {
		improved = s.tryDrops(effort.reach) || s.tryForcing(effort.forced)
	}
	return s.best.picks
}

func newSearch(g *ground, picks []int) *search {
	n, settings := len(g.Sentences), g.model.Search
	s := &search{ground: g, ledger: newLedger(g.Coverage, settings.BigramWeight), thrift: make([]float64, n), fixed: make([]bool, n), trial: new(draft)}
	words := func(item int) float64 { return float64(len(g.task.Text.TokensOf(int(g.Sentences[item])))) }
	greedy, greedyWords := s.ledger.empty(), 0.0
	for _, pick := range picks {
		s.ledger.post(&greedy, pick, 1)
		greedyWords += words(pick)
	}
	perWord := max(1e-6, greedy.value/greedyWords)
	wordPrice, sentencePrice := settings.WordPrice, settings.SentencePrice
	if g.task.Limit.Unit == budget.Sentences {
		// The count is a wish to be met, and only the price keeps the sentences short.
		wordPrice, sentencePrice = brevityPrice, -1e4
	}
	for item := range n {
		s.ledger.own[item] += perWord * (words(item)*(g.focus[item]-wordPrice) - sentencePrice - settings.SentencePrice*g.slightness(item))
		s.thrift[item] = thrift(g.cost[item])
	}
	for _, item := range g.pinned {
		s.fixed[item] = true
	}
	s.best = &draft{balance: s.ledger.empty(), picked: make([]bool, n), blocked: make([]int16, n), spare: g.spare(nil)}
	appeal := floats.MulTo(make([]float64, n), s.best.gain, s.thrift)
	s.strongest = make([]int, n)
	floats.ArgsortStable(appeal, s.strongest)
	slices.Reverse(s.strongest)
	for _, pick := range picks {
		s.move(s.best, pick, 1)
	}
	return s
}

// move adds an item when sign is 1, and takes it out when sign is -1.
func (s *search) move(d *draft, item int, sign int32) {
	s.ledger.post(&d.balance, item, sign)
	d.spare -= float64(sign) * s.cost[item]
	if d.picked[item] = sign > 0; sign > 0 {
		d.picks = append(d.picks, item)
	} else {
		at := slices.Index(d.picks, item)
		d.picks = slices.Delete(d.picks, at, at+1)
	}
	for _, twin := range s.twinsOf(item) {
		d.blocked[twin] += int16(sign)
	}
}

// drop takes an item out of the trial, with the picks that need it.
func (s *search) drop(item int) {
	if !s.trial.picked[item] || s.fixed[item] {
		return
	}
	s.move(s.trial, item, -1)
	for _, other := range []int{item - 1, item + 1} {
		if other >= 0 && other < len(s.spans) && s.needs(other, item) {
			s.drop(other)
		}
	}
}

func (s *search) needs(item, other int) bool {
	return s.spans[item].from <= int32(other) && int32(other) < s.spans[item].to
}

// add puts an item's span into the trial.
func (s *search) add(item int) {
	for member := int(s.spans[item].from); member < int(s.spans[item].to); member++ {
		if !s.trial.picked[member] {
			s.move(s.trial, member, 1)
		}
	}
}

// appeal is what an item's span would bring for its cost, or 0 if it cannot enter.
func (s *search) appeal(item int) float64 {
	d, members := s.trial, s.spans[item]
	if d.picked[item] || d.blocked[item] > 0 || s.cost[item] > d.spare {
		return 0
	}
	if members.to-members.from == 1 {
		return d.gain[item] * s.thrift[item]
	}
	gain, cost := 0.0, 0.0
	for member := members.from; member < members.to; member++ {
		if !d.picked[member] {
			if gain, cost = gain+d.gain[member], cost+s.cost[member]; d.blocked[member] > 0 || cost > d.spare {
				return 0
			}
		}
	}
	return gain * thrift(cost)
}

// try applies change to a copy of the best draft, refills it, and keeps it if it
// is better. change returns an item that may not come straight back, or -1.
func (s *search) try(change func() (barred int)) bool {
	s.trial.copyFrom(s.best)
	barred := change()
	for {
		choice, most := -1, 0.0
		for item := range s.spans {
			if appeal := s.appeal(item); appeal > most && (barred < 0 || !s.needs(item, barred)) {
				choice, most = item, appeal
			}
		}
		if choice < 0 {
			break
		}
		s.add(choice)
	}
	if s.trial.value <= s.best.value+1e-7 || s.trial.spare < 0 || len(s.trial.picks) == 0 || !s.isDiverse() {
		return false
	}
	s.best, s.trial = s.trial, s.best
	return true
}

// isDiverse checks each newcomer of the trial against the picks before it.
func (s *search) isDiverse() bool {
	selection := s.given(s.similarity, nil)
	for _, item := range s.trial.picks {
		if !s.best.picked[item] && (s.trial.blocked[item] > 0 || selection.Gain(item) < s.model.Search.MinResidual) {
			return false
		}
		selection.Add(item)
	}
	return true
}

func (s *search) tryDrops(reach int) (improved bool) {
	picks := slices.Clone(s.best.picks)
	for at, first := range picks {
		for _, second := range picks[at:min(len(picks), at+reach)] {
			if s.best.picked[first] && s.best.picked[second] {
				improved = s.try(func() int { s.drop(first); s.drop(second); return first }) || improved
			}
		}
	}
	return improved
}

// tryForcing brings in, in turn, each of the count sentences that are worth most
// alone, in place of its twins and of the picks that then give least for their cost.
func (s *search) tryForcing(count int) (improved bool) {
	for _, item := range s.strongest[:min(count, len(s.strongest))] {
		if s.best.picked[item] {
			continue
		}
		improved = s.try(func() int {
			for _, pick := range s.best.picks {
				if slices.Contains(s.twinsOf(pick), int32(item)) {
					s.drop(pick)
				}
			}
			s.add(item)
			for s.trial.spare < 0 {
				weakest := s.weakest(item)
				if weakest < 0 {
					break
				}
				s.drop(weakest)
			}
			return -1
		}) || improved
	}
	return improved
}

// weakest is the pick that is cheapest to lose while item stays, or -1.
func (s *search) weakest(item int) int {
	weakest, least := -1, math.Inf(1)
	for _, pick := range s.trial.picks {
		if loss := s.ledger.loss(&s.trial.balance, pick) / s.cost[pick]; loss < least && !s.fixed[pick] && !s.needs(item, pick) {
			weakest, least = pick, loss
		}
	}
	return weakest
}

// slightness grows as a sentence has too few content words to tell something.
// Such a one fits the last gap of a budget on the strength of its stop words. A
// whole record is as long as its writer needed.
func (g *ground) slightness(item int) float64 {
	const enough = 6
	if g.task.Text.Sentences[g.Sentences[item]].Traits.Has(textproc.WholeRecord) {
		return 0
	}
	lacking := float64(max(0, enough-g.similarity.contentWords(item)))
	return lacking * lacking / 3
}
