// Package dpp is the mathematics of determinantal point processes: kernels,
// probabilities, greedy MAP, samplers and learning. It knows no text.
package dpp

// Greedy MAP keeps, for each item, its row of the Cholesky factor of the picks
// (Chen, Zhang and Zhou, 2018). What is left of the item's diagonal entry is
// its gain det(L_{Y+i}) / det(L_Y). Gains only fall as Y grows, so a row is
// brought up to date only when its stale gain reaches the top of a heap. Time
// is O(N k²) plus N k kernel entries at worst, and far less when qualities differ.
//
// If the items are dense vectors, an entry of the factor is one inner product with
// an orthonormal basis of the picks, and no row need be kept.

import (
	"math"
	"slices"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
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
	picks     []int
	factor    greedyFactor
	residual  []float64 // each item's gain, given as many picks as it has seen
	seen      []int32
	diagonal  []float64
	tolerance float64
	// updatesTogether is set if many items are quicker to update together, on all cores.
	updatesTogether bool
}

// greedyFactor is the Cholesky factor of the picks, extended to every item.
type greedyFactor interface {
	// catchUp returns the sum of squares of an item's entries from column from on.
	catchUp(item, from int) float64
	add(item int, gain float64)
}

// NewSelection returns the empty set.
func NewSelection(kernel Entries) *Selection {
	diagonal := make([]float64, kernel.Len())
	for i := range diagonal {
		diagonal[i] = kernel.At(i, i)
	}
	return newSelection(&entryFactor{kernel: kernel, rows: make([][]float64, kernel.Len())}, diagonal)
}

func newSelection(factor greedyFactor, diagonal []float64) *Selection {
	return &Selection{factor: factor, residual: slices.Clone(diagonal), seen: make([]int32, len(diagonal)), diagonal: diagonal, tolerance: spanTolerance}
}

type entryFactor struct {
	kernel Entries
	picks  []int
	pivots []float64
	rows   [][]float64 // as far as each is known
}

func (f *entryFactor) catchUp(item, from int) (sum float64) {
	row := slices.Grow(f.rows[item], len(f.picks)-from)
	for k := from; k < len(f.picks); k++ {
		pick := f.picks[k]
		entry := (f.kernel.At(pick, item) - linalg.Dot(row, f.rows[pick])) / f.pivots[k]
		row = append(row, entry)
		sum = sum + entry*entry
	}
	f.rows[item] = row
	return sum
}

func (f *entryFactor) add(item int, gain float64) {
	f.picks = append(f.picks, item)
	f.pivots = append(f.pivots, math.Sqrt(gain))
}

type vectorFactor struct {
	vectors linalg.Matrix
	basis   [][]float64
}

func (f *vectorFactor) catchUp(item, from int) (sum float64) {
	vector := f.vectors.Row(item)
	for _, direction := range f.basis[from:] {
		entry := linalg.Dot(direction, vector)
		sum += entry * entry
	}
	return sum
}

func (f *vectorFactor) add(item int, _ float64) {
	vector := slices.Clone(f.vectors.Row(item))
	for range 2 { // a second pass of Gram-Schmidt removes the first one's rounding
		for _, direction := range f.basis {
			linalg.Axpy(-linalg.Dot(direction, vector), direction, vector)
		}
	}
	linalg.Scale(1/length(vector), vector)
	f.basis = append(f.basis, vector)
}

// Picks returns the items in the order they were added.
func (s *Selection) Picks() []int { return s.picks }

// Gain returns det(L_{Y+i}) / det(L_Y): zero for a pick, and for any other item
// in the span of the picks.
func (s *Selection) Gain(i int) float64 {
	if s.residual[i] <= 0 || int(s.seen[i]) == len(s.picks) {
		return max(0, s.residual[i])
	}
	s.residual[i] -= s.factor.catchUp(i, int(s.seen[i]))
	s.seen[i] = int32(len(s.picks))
	if s.residual[i] <= s.tolerance*s.diagonal[i] {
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
	s.factor.add(i, gain)
	s.picks = append(s.picks, i)
	s.residual[i] = 0
	return true
}

// Truncate undoes all but the first count picks, so that a local search keeps
// the work that its trials share. It is for a Selection from NewSelection.
func (s *Selection) Truncate(count int) {
	if count >= len(s.picks) {
		return
	}
	factor := s.factor.(*entryFactor)
	for item, row := range factor.rows {
		if len(row) < count {
			continue
		}
		factor.rows[item], s.seen[item] = row[:count], int32(count)
		s.residual[item] = s.diagonal[item] - linalg.Dot(row[:count], row[:count])
		if s.residual[item] <= s.tolerance*s.diagonal[item] {
			s.residual[item] = 0
		}
	}
	s.picks = s.picks[:count]
	factor.picks = factor.picks[:count]
	factor.pivots = factor.pivots[:count]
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
	queue.order()
	before, left, stale := len(s.picks), rule.Budget, 0
	for len(queue) > 0 && (rule.Count <= 0 || len(s.picks)-before < rule.Count) {
		item, cost := queue[0].item, 0.0
		if rule.Cost != nil {
			cost = rule.Cost[item]
		}
		if (rule.Cost == nil || cost <= left) && s.Gain(item) > 0 {
			fresh := score(item, s.residual[item])
			if fresh < queue[0].score {
				queue[0].score = fresh
				queue.sink(0)
				stale++
				if s.updatesTogether && stale > leastStale+len(queue)/itemsPerStale {
					s.sweep(queue, score)
					stale = 0
				}
				continue
			}
			if rule.Accept == nil || rule.Accept(item) {
				s.Add(item)
				left -= cost
			}
		}
		queue = queue.pop()
	}
	return s.picks[before:]
}

// A sweep pays after leastStale single updates, and one more for every itemsPerStale items.
const leastStale, itemsPerStale = 64, 32

// sweep brings every gain and score up to date, reading the items in memory order.
// That saves a quarter of a whole run on many feature rows.
func (s *Selection) sweep(queue candidates, score func(int, float64) float64) {
	const itemsPerTask = 1024
	parallel.Chunks(len(s.residual), itemsPerTask, func(from, to int) {
		for i := from; i < to; i++ {
			s.Gain(i)
		}
	})
	for i, c := range queue {
		queue[i].score = score(c.item, s.residual[c.item])
	}
	queue.order()
}
