package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp"
)

// decode returns the chosen items.
func (g *ground) decode(decoder Decoder, seed uint64) ([]int, error) {
	switch {
	case g.task.whole:
		return g.pinned, nil
	case g.task.overlong:
		return []int{floats.MaxIdx(g.quality[:len(g.Sentences)])}, nil
	case decoder == Literal:
		return g.fill(g.pinned, func(item int, gain float64) float64 { return (gain - 1) / g.cost[item] }), nil
	}
	picks := g.fill(g.pinned, g.greedyScore)
	switch {
	case len(picks) == 0: // a section's share may be too small for any sentence
		return nil, nil
	case decoder == Sample:
		return g.sample(picks, seed)
	case decoder == MBR:
		return g.minimumRisk(picks, seed)
	case decoder == Greedy || g.Coverage == nil:
		return picks, nil
	}
	return g.exchange(picks), nil
}

func (g *ground) greedyScore(item int, gain float64) float64 {
	return gain / math.Pow(g.cost[item], g.model.Search.LengthExponent)
}

// fill adds to start by budgeted greedy MAP.
func (g *ground) fill(start []int, score func(item int, gain float64) float64) []int {
	picks := slices.Clone(start)
	g.given(g, start).Extend(dpp.Greedy{Cost: g.cost, Budget: g.spare(start), Score: score, Accept: func(item int) bool {
		if item >= len(g.Sentences) || !g.admits(picks, item) {
			return false
		}
		picks = append(picks, item)
		return true
	}})
	// Seen sentences can span every item, yet a candidate always holds something new.
	for item := 0; len(picks) == 0 && item < len(g.Sentences); item++ {
		if g.admits(nil, item) && g.cost[item] <= g.spare(nil) {
			picks = append(picks, item)
		}
	}
	return picks
}

// ranked puts picks in the order in which greedy MAP takes them, by gain alone.
func (g *ground) ranked(picks []int) []int {
	order := dpp.NewSelection(g).Extend(dpp.Greedy{Count: len(picks), Score: func(item int, gain float64) float64 {
		if !slices.Contains(picks, item) {
			return -1
		}
		return gain
	}, Accept: func(item int) bool { return slices.Contains(picks, item) }})
	for _, pick := range picks {
		if !slices.Contains(order, pick) {
			order = append(order, pick)
		}
	}
	return order
}
