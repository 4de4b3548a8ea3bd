// Package rerank orders feeds so that good items come first and similar ones
// stand apart, and learns how to from logs of clicks.
package rerank

import (
	"fmt"

	"dppsum/internal/linalg"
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

// itemsPerTask is enough items to pay for handing them to another core.
const itemsPerTask = 1024

// Feed is a list of items, ready to be ordered. Inside the package an item is
// known by its place in score order. Seen items from outside the feed come last.
type Feed struct {
	field   Field
	source  []int // each item's index in the input
	content content
	unseen  []int // the items to order
	seen    []int // those already shown, the latest last
	// shares has an entry for each of the items' scores. The first is the one that ranks them.
	shares []scoreShares
	// unevenScores is set if the items have different numbers of scores. Only the first counts then.
	unevenScores error
}

// Len is the number of items, with the seen ones.
func (f *Feed) Len() int { return len(f.source) }

// merit is the score on a scale from 0 to 1. Ranks keep one huge score from
// flattening the rest; the range keeps a real gap between good and poor items.
func (f *Feed) merit(i int) float64 { return (f.shares[0].ofRanks[i] + f.shares[0].ofRange[i]) / 2 }

// newFeed compares the items by the given field.
func newFeed(items []item, seen Seen, field Field) (*Feed, error) {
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
		if field == Vector && len(items[i].vector) != len(items[0].vector) {
			return nil, itemError{i, fmt.Errorf(`"vector" has %d numbers, but the first item's has %d`, len(items[i].vector), len(items[0].vector))}
		}
	}
	scores := make([]float64, len(items))
	for i := range items {
		scores[i] = items[i].score
	}
	f := &Feed{field: field, source: fallingOrder(scores), unseen: linalg.UpTo(len(items))}
	all, err := f.addSeen(items, seen)
	if err != nil {
		return nil, err
	}
	f.content = newContent(all, f.source, field)
	f.shareScores(items)
	return f, nil
}

// itemError is a fault in the item with this index in the input.
type itemError struct {
	index int
	err   error
}

func (e itemError) Error() string { return fmt.Sprintf("items[%d]: %v", e.index, e.err) }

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
