package infer

import (
	"cmp"
	"math"
	"slices"
)

// rank puts the chosen items in the order in which the objective gains most from them.
func (s *search) rank(chosen []int) []Pick {
	c := s.candidates
	d, rest := s.newDraft(nil), slices.Clone(chosen)
	slices.Sort(rest)
	picks := make([]Pick, 0, len(chosen))
	for len(rest) > 0 {
		s.condition(d.picks)
		at, best := 0, math.Inf(-1)
		for n, k := range rest {
			gain := s.items[k].worth + d.gain[k] + s.diversity*s.logResidual(k)
			if gain > best && s.items[k].candidate {
				at, best = n, gain
			}
		}
		k := rest[at]
		it := &s.items[k]
		pick := Pick{Passage: it.Passage, Rank: len(picks) + 1, Quality: math.Exp(it.logQuality / 2)}
		for _, other := range it.needs {
			pick.needs = append(pick.needs, s.items[other].Sentence)
		}
		if len(s.grounds) > 0 {
			pick.gist = s.grounds[it.ground].Gist[it.row]
		}
		if c.request.Explain {
			pick.Reasons = s.reasons(d, k)
		}
		s.move(d, k, 1)
		picks, rest = append(picks, pick), slices.Delete(rest, at, at+1)
	}
	return picks
}

// reasons returns the terms of the objective for adding an item to a draft, largest first.
func (s *search) reasons(d *draft, k int) []Reason {
	it := &s.items[k]
	if !it.candidate {
		return []Reason{{"needed_as_context", 0}}
	}
	reasons := slices.Clone(it.terms)
	if s.coverage != nil {
		reasons = append(reasons, Reason{"coverage", d.gain[k]})
	}
	reasons = append(reasons, Reason{"diversity", s.diversity * s.logResidual(k)})
	reasons = append(reasons, s.qualityReasons(it)...)
	slices.SortStableFunc(reasons, byContribution)
	return reasons
}

func byContribution(a, b Reason) int { return cmp.Compare(b.Contribution, a.Contribution) }

// qualityReasons returns the features that lift an item's log q² most above the ground set's mean.
func (s *search) qualityReasons(it *item) (reasons []Reason) {
	const most, least = 3, 1e-6
	c := s.candidates
	if len(s.grounds) == 0 {
		reasons = c.answerReasons(it.Sentence)
	} else {
		names, rows := c.model.Features().Names(), s.grounds[it.ground].Features.RawMatrix()
		for column, weight := range c.model.Theta() {
			sum := 0.0
			for row := range rows.Rows {
				sum += rows.Data[row*rows.Stride+column]
			}
			reasons = append(reasons, Reason{names[column], weight * (rows.Data[it.row*rows.Stride+column] - sum/float64(rows.Rows))})
		}
	}
	reasons = slices.DeleteFunc(reasons, func(r Reason) bool { return r.Contribution < least })
	slices.SortStableFunc(reasons, byContribution)
	return reasons[:min(most, len(reasons))]
}
