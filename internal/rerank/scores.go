package rerank

import (
	"cmp"
	"fmt"
	"slices"

	"dppsum/internal/linalg"
)

// scoreShares holds each item's share of the feed's ranks and of its range, for
// one kind of score. Both run from 0 for the worst to 1 for the best, so neither
// depends on the score's scale.
type scoreShares struct{ ofRanks, ofRange []float64 }

// fallingOrder returns the indexes of the scores from high to low; ties keep their order.
func fallingOrder(scores []float64) []int {
	order := linalg.UpTo(len(scores))
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), i-j) })
	return order
}

func (f *Feed) shareScores(items []item) {
	kinds := max(1, len(items[0].scores))
	for i := range items {
		count := max(1, len(items[i].scores))
		if count != kinds {
			f.unevenScores = fmt.Errorf("item %d of the feed has %d scores, but the first has %d", i+1, count, kinds)
			kinds = 1
			break
		}
	}
	scores := make([]float64, len(items))
	for kind := range kinds {
		for row, index := range f.source[:len(items)] {
			scores[row] = items[index].score
			if kind > 0 {
				scores[row] = items[index].scores[kind]
			}
		}
		f.shares = append(f.shares, newShares(scores, f.Len()))
	}
}

// newShares gives the rows past the scores, and all rows if the scores are equal, shares of one half.
func newShares(scores []float64, rows int) scoreShares {
	s := scoreShares{slices.Repeat([]float64{0.5}, rows), slices.Repeat([]float64{0.5}, rows)}
	n, order := len(scores), fallingOrder(scores)
	score := func(place int) float64 { return scores[order[place]] }
	// Dividing first keeps the difference of two huge scores finite.
	unit := max(score(0), -score(n-1))
	high, low := score(0)/unit, score(n-1)/unit
	if !(high > low) {
		return s
	}
	for from, to := 0, 0; from < n; from = to {
		for to < n && score(to) == score(from) {
			to++
		}
		for _, i := range order[from:to] {
			s.ofRanks[i] = 1 - float64(from+to-1)/float64(2*(n-1))
			s.ofRange[i] = (score(from)/unit - low) / (high - low)
		}
	}
	return s
}
