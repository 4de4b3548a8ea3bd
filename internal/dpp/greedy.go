// Package dpp is the mathematics of determinantal point processes: kernels,
// probabilities, greedy MAP, samplers and learning. It knows no text.
package dpp

// Greedy MAP keeps, for each item, its row of the Cholesky factor of the picks
// (Chen, Zhang and Zhou, 2018). What is left of the item's diagonal entry is
// its gain det(L_{Y+i}) / det(L_Y). Gains only fall as Y grows, so a row is
// brought up to date only when its stale gain reaches the top of a heap. Time
// is O(N k²) plus N k kernel entries at worst, and far less when qualities differ.

import (
	"container/heap"
	"math"

	"dppsum/internal/linalg"
)

// Entries is a symmetric kernel that is read one entry at a time, so that it
// need not exist as a matrix.
type Entries interface {
	Len() int
	At(i, j int) float64
}

// spanTolerance is the share of an item's own diagonal entry below which its
// gain is rounding noise: the item lies in the span of the picks.
const spanTolerance = 1e-9

// Selection is a growing set Y that knows each item's gain.
type Selection struct {
	kernel    Entries
	picks     []int
	pivots    []float64   // the factor's diagonal
	rows      [][]float64 // each item's row of the factor, as far as it is known
	residual  []float64   // each item's gain as of its row
	tolerance float64
}

// NewSelection returns the empty set.
func NewSelection(kernel Entries) *Selection {
	s := &Selection{kernel: kernel, tolerance: spanTolerance, rows: make([][]float64, kernel.Len()), residual: make([]float64, kernel.Len())}
	for i := range s.residual {
		s.residual[i] = kernel.At(i, i)
	}
	return s
}

// Picks returns the items in the order they were added.
func (s *Selection) Picks() []int { return s.picks }

// Gain returns det(L_{Y+i}) / det(L_Y): zero for a pick, and for any other item
// in the span of the picks.
func (s *Selection) Gain(i int) float64 {
	row := s.rows[i]
	if s.residual[i] <= 0 || len(row) == len(s.picks) {
		return max(0, s.residual[i])
	}
	for k := len(row); k < len(s.picks); k++ {
		pick := s.picks[k]
		entry := (s.kernel.At(pick, i) - linalg.Dot(row, s.rows[pick])) / s.pivots[k]
		row = append(row, entry)
		s.residual[i] -= entry * entry
	}
	s.rows[i] = row
	if s.residual[i] <= s.tolerance*s.kernel.At(i, i) {
		s.residual[i] = 0
	}
	return s.residual[i]
}

// Add conditions on item i. It reports false, and changes nothing, when the
// item has no gain.
func (s *Selection) Add(i int) bool {
	gain := s.Gain(i)
	if gain == 0 {
		return false
	}
	s.picks, s.pivots = append(s.picks, i), append(s.pivots, math.Sqrt(gain))
	s.residual[i] = 0
	return true
}

// Greedy says how a Selection is grown. The zero value adds the item of highest
// gain until the kernel's rank runs out.
type Greedy struct {
	// Count, if positive, is the most items to add.
	Count int
	// Cost, if set, is each item's cost; the added items cost at most Budget.
	Cost   []float64
	Budget float64
	// Score, if set, ranks items in place of their gain. It must not fall as gain rises.
	Score func(item int, gain float64) float64
	// Accept, if set, is asked before an item is added; a refusal is final.
	Accept func(item int) bool
}

// Extend adds items to s by the rule and returns them in order. Ties go to the lower index.
func (s *Selection) Extend(rule Greedy) []int {
	score := rule.Score
	if score == nil {
		score = func(_ int, gain float64) float64 { return gain }
	}
	queue := make(candidates, 0, len(s.residual))
	for i, gain := range s.residual {
		if gain > 0 {
			queue = append(queue, candidate{i, score(i, gain)})
		}
	}
	heap.Init(&queue)
	before, left := len(s.picks), rule.Budget
	for len(queue) > 0 && (rule.Count <= 0 || len(s.picks)-before < rule.Count) {
		item, cost := queue[0].item, 0.0
		if rule.Cost != nil {
			cost = rule.Cost[item]
		}
		if (rule.Cost == nil || cost <= left) && s.Gain(item) > 0 {
			if fresh := score(item, s.residual[item]); fresh < queue[0].score {
				queue[0].score = fresh
				heap.Fix(&queue, 0)
				continue
			}
			if rule.Accept == nil || rule.Accept(item) {
				s.Add(item)
				left -= cost
			}
		}
		heap.Pop(&queue)
	}
	return s.picks[before:]
}

type candidate struct {
	item  int
	score float64
}

// candidates is a max-heap. Nothing is pushed after Init, and Pop's value is unused.
type candidates []candidate

func (c candidates) Len() int { return len(c) }
func (c candidates) Less(i, j int) bool {
	return c[i].score > c[j].score || c[i].score == c[j].score && c[i].item < c[j].item
}
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }
func (c *candidates) Pop() any     { *c = (*c)[:len(*c)-1]; return nil }
