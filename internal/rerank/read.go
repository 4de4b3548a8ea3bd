package rerank

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// Input is JSON Lines to read.
type Input struct {
	io.Reader
	Name     string // for errors
	Encoding string
	Field    Field
}

func (in Input) errorAt(line int, err error) error {
	return fmt.Errorf("%s: line %d: %w", in.Name, line, err)
}

// groupBytes is enough text to pay for handing it to another core.
const groupBytes = 64 << 10

func (in Input) lineGroups() iter.Seq[[]document.Line] {
	return func(yield func([]document.Line) bool) {
		var group []document.Line
		size, total := 0, 0
		for line := range document.Lines(in, in.Encoding) {
			size += len(line.Bytes)
			total += len(line.Bytes)
			if total > document.MaxBytes {
				line.Err = document.ErrTooLarge
			}
			group = append(group, line)
			if line.Err != nil {
				break
			}
			if size >= groupBytes {
				if !yield(group) {
					return
				}
				group, size = nil, 0
			}
		}
		yield(group)
	}
}

// readLines parses the lines on all cores. It returns a value and a line number
// for each. An error names the file and line.
func readLines[T any](in Input, parse func(p *parser, line []byte) (T, error)) ([]T, []int, error) {
	type parsed struct {
		values  []T
		numbers []int
		err     error
	}
	parseGroup := func(lines []document.Line) parsed {
		p := &parser{field: in.Field}
		group := parsed{values: make([]T, len(lines)), numbers: make([]int, len(lines))}
		for i, line := range lines {
			err := line.Err
			if err == nil {
				group.values[i], err = parse(p, line.Bytes)
			}
			if err != nil {
				return parsed{err: in.errorAt(line.Number, err)}
			}
			group.numbers[i] = line.Number
		}
		return group
	}
	var values [][]T
	var numbers []int
	for group := range parallel.Stream(in.lineGroups(), parseGroup) {
		if group.err != nil {
			return nil, nil, group.err
		}
		values = append(values, group.values)
		numbers = append(numbers, group.numbers...)
	}
	return slices.Concat(values...), numbers, nil
}

// ErrWholeFeed is a line of a batch where one item should be.
var ErrWholeFeed = errors.New(`a whole feed with its "items", not one item with a "score"`)

// ReadFeed reads one item from each line, and returns the lines beside the feed.
func ReadFeed(in Input, seen Seen) (*Feed, [][]byte, error) {
	items, numbers, err := readLines(in, func(p *parser, line []byte) (item, error) {
		p.startObject(line)
		it := p.scoredItem()
		if !it.hasScore && it.hasItems {
			return it, ErrWholeFeed
		}
		it.raw = line
		return it, p.finish()
	})
	if err != nil {
		return nil, nil, err
	}
	lines := make([][]byte, len(items))
	for i := range items {
		lines[i] = items[i].raw
	}
	feed, err := newFeed(items, seen, in.Field)
	fault, ok := errors.AsType[itemError](err)
	if ok {
		return nil, nil, in.errorAt(numbers[fault.index], fault.err)
	}
	return feed, lines, err
}
