package rerank

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/dpp"
	"dppsum/internal/parallel"
)

// Seen lists items that were already shown, the latest last. They need no score,
// and one that is in the feed needs only its id.
type Seen []item

// ReadSeen reads an item, or only its id, from each line.
func ReadSeen(in Input) (Seen, error) {
	items, _, err := readLines(in, func(p *parser, line []byte) (item, error) {
		line = bytes.TrimSpace(line)
		switch {
		case line[0] == '"':
			p.start(line)
		case bytes.ContainsAny(line, "{[,\t"):
			p.startObject(line)
		default:
			return item{raw: line, id: line}, nil
		}
		it := p.seenItem()
		return it, p.finish()
	})
	return items, err
}

func (p *parser) seenList(list jsontext.Value) (Seen, error) {
	p.start(list)
	switch p.peek() {
	case 'n':
		return nil, nil
	case '[':
		items := p.itemList("seen", p.seenItem)
		return items, p.finish()
	}
	return nil, errors.New(`"seen" must be a list of items or of their ids`)
}

func (p *parser) seenItem() item {
	it := p.item()
	if it.raw.Kind() == '"' || it.raw.Kind() == '0' {
		it.id = textOf(it.raw)
	}
	if it.id == nil && !slices.ContainsFunc(fields[:], it.has) {
		p.failf(`a seen item needs an "id", or the "vector", "tags" or "text" by which the feed is compared`)
	}
	return it
}

// contentKey is equal for two items that are the same, where an id cannot tell.
// Different items often have the same tags, so there the whole object must match.
func (it *item) contentKey(field Field) string {
	if field == Tags || !it.fills(field) {
		return string(bytes.TrimSpace(it.raw))
	}
	if field == Text {
		return it.text
	}
	return fmt.Sprintf("%b", it.vector)
}

// maxCompared is how many of the latest seen items repel the feed. It bounds the
// work for each item. Earlier ones are still left out.
const maxCompared = 1000

// addSeen marks the items of the feed that were shown. It returns the items
// with the other seen ones after them, so that they too can be compared.
func (f *Feed) addSeen(items []item, seen Seen) ([]item, error) {
	if len(seen) == 0 {
		return items, nil
	}
	hasID := func(it item) bool { return it.id != nil }
	feedHasIDs := slices.ContainsFunc(items, hasID)
	lacksID := func(it item) bool { return it.id == nil }
	idsSuffice := !slices.ContainsFunc(items, lacksID) && !slices.ContainsFunc(seen, lacksID)
	byID, byContent := map[string][]int{}, map[string][]int{}
	for row, index := range f.source {
		it := &items[index]
		if it.id != nil {
			byID[string(it.id)] = append(byID[string(it.id)], row)
		}
		if !idsSuffice {
			key := it.contentKey(f.field)
			byContent[key] = append(byContent[key], row)
		}
	}
	shown := make([]bool, len(items))
	for n, it := range seen {
		var rows []int
		if it.id != nil {
			rows = slices.Clone(byID[string(it.id)])
		}
		for _, row := range byContent[it.contentKey(f.field)] {
			if it.id == nil || items[f.source[row]].id == nil {
				rows = append(rows, row)
			}
		}
		for _, row := range rows {
			shown[row] = true
		}
		switch {
		case len(rows) > 0:
			f.seen = append(f.seen, rows[0])
		case !it.has(f.field) && (it.id == nil || !feedHasIDs):
			return nil, fmt.Errorf(`seen item %d has no %q, and no "id" that the feed's items could have`, n+1, f.field)
		case !it.has(f.field) || n < len(seen)-maxCompared:
		case f.field == Vector && len(it.vector) != len(items[0].vector):
			return nil, fmt.Errorf(`seen item %d has a "vector" of %d numbers, but the feed's have %d`, n+1, len(it.vector), len(items[0].vector))
		default:
			it.vector = slices.Clone(it.vector) // it is scaled in place, and a batch shares it
			f.seen = append(f.seen, len(items))
			f.source = append(f.source, len(items))
			items = append(items, it)
		}
	}
	f.seen = f.seen[max(0, len(f.seen)-maxCompared):]
	f.unseen = slices.DeleteFunc(f.unseen, func(row int) bool { return shown[row] })
	return items, nil
}

// leastNovelty keeps exact copies of seen items in the order of their quality.
const leastNovelty = 1e-12

// logNovelty returns the log of each item's gain det S_{Y+i} / det S_Y, with Y a
// run of seen items. Of the runs it takes the one that leaves the least. All the
// seen items at once would use up the kernel's rank, and the gains would be noise.
func (f *Feed) logNovelty(similarity func(i, j int) float64, runLength int) []float64 {
	logs := make([]float64, f.Len())
	parallel.Chunks(len(f.unseen), itemsPerTask, func(from, to int) {
		for end := len(f.seen); end > 0; end -= runLength {
			run := f.seen[max(0, end-runLength):end]
			selection := dpp.NewSelection(pool{items: slices.Concat(run, f.unseen[from:to]), similarity: similarity})
			for i := range run {
				selection.Add(i)
			}
			for i, row := range f.unseen[from:to] {
				logs[row] = min(logs[row], math.Log(max(leastNovelty, selection.Gain(len(run)+i))))
			}
		}
	})
	return logs
}
