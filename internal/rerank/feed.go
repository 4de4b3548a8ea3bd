// Package rerank orders feeds so that good items come first and similar ones
// stand apart, and learns how to from logs of clicks.
package rerank

import (
	"cmp"
	"fmt"
	"slices"
)

// Field names the part of an item by which it is compared with the others.
type Field string

// The fields.
const (
	Auto   Field = "auto"   // the first of the others that every item has
	Vector Field = "vector" // by cosine
	Tags   Field = "tags"   // by Jaccard index
	Text   Field = "text"   // by the cosine of tf-idf vectors
)

var fields = [...]Field{Vector, Tags, Text}

// Feed is a list of items, ready to be ordered. Inside the package an item is
// known by its place in score order.
type Feed struct {
	field   Field
	source  []int // each item's index in the input
	content content
	// An item's share of the feed's ranks and of its range of scores, each from
	// 0 for the worst to 1 for the best. Neither depends on the scores' scale.
	rankShare, rangeShare []float64
}

// Len is the number of items.
func (f *Feed) Len() int { return len(f.source) }

// merit is the score on a scale from 0 to 1. Ranks keep one huge score from
// flattening the rest; the range keeps a real gap between good and poor items.
func (f *Feed) merit(i int) float64 { return (f.rankShare[i] + f.rangeShare[i]) / 2 }

// newFeed compares the items by the given field. An error is an itemError.
func newFeed(items []item, field Field) (*Feed, error) {
	if len(items) == 0 {
		return &Feed{field: field}, nil
	}
	if field == Auto {
		field = commonField(items)
	}
	for i := range items {
		if !items[i].has(field) {
			return nil, itemError{i, fmt.Errorf("no %q, by which the feed is compared; all items need the same one of \"vector\", \"tags\" and \"text\"", field)}
		}
		if got, want := len(items[i].vector), len(items[0].vector); field == Vector && got != want {
			return nil, itemError{i, fmt.Errorf(`"vector" has %d numbers, but the first item's has %d`, got, want)}
		}
	}
	f := &Feed{field: field, source: scoreOrder(items)}
	f.content = newContent(items, f.source, field)
	f.shareScores(items)
	return f, nil
}

type itemError struct {
	index int
	error
}

// commonField prefers a field that all items have and some fill. Failing that
// it returns the one that most have, so that an error names the odd item.
func commonField(items []item) Field {
	best, most := Text, 0
	for _, field := range fields {
		holders, filled := 0, false
		for i := range items {
			if items[i].has(field) {
				holders++
				filled = filled || items[i].fills(field)
			}
		}
		if holders == len(items) && filled {
			return field
		}
		if holders > most {
			best, most = field, holders
		}
	}
	return best
}

// scoreOrder sorts by falling score; ties keep their order.
func scoreOrder(items []item) []int {
	type key struct {
		score float64
		index int
	}
	keys := make([]key, len(items))
	for i := range items {
		keys[i] = key{items[i].score, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(b.score, a.score), a.index-b.index) })
	order := make([]int, len(keys))
	for i, k := range keys {
		order[i] = k.index
	}
	return order
}

func (f *Feed) shareScores(items []item) {
	n := f.Len()
	f.rankShare, f.rangeShare = make([]float64, n), make([]float64, n)
	score := func(i int) float64 { return items[f.source[i]].score }
	// Dividing first keeps the difference of two huge scores finite.
	unit := max(score(0), -score(n-1))
	high, low := score(0)/unit, score(n-1)/unit
	for from, to := 0, 0; from < n; from = to {
		for to < n && score(to) == score(from) {
			to++
		}
		rank, share := 0.5, 0.5
		if high > low {
			rank, share = 1-float64(from+to-1)/float64(2*(n-1)), (score(from)/unit-low)/(high-low)
		}
		for i := from; i < to; i++ {
			f.rankShare[i], f.rangeShare[i] = rank, share
		}
	}
}
