package rerank

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// line is one line of the input.
type line struct {
	number int
	text   string
	err    error
}

// batches groups lines so that handing them to another core is worth its cost.
func batches(r io.Reader, encoding string) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		var batch []line
		size, total := 0, 0
		for l := range document.Lines(r, encoding) {
			size, total = size+len(l.Bytes), total+len(l.Bytes)
			if total > document.MaxBytes {
				l.Err = document.ErrTooLarge
			}
			if batch = append(batch, line{l.Number, string(l.Bytes), l.Err}); l.Err != nil {
				break
			}
			if size >= 64<<10 {
				if !yield(batch) {
					return
				}
				batch, size = nil, 0
			}
		}
		yield(batch)
	}
}

// readObjects parses each line's object on all cores and hands the results to
// keep, in order. An error names the file and line.
func readObjects[T any](name string, r io.Reader, encoding string, parse func(gjson.Result) (T, error), keep func([]line, []T)) error {
	type parsed struct {
		lines  []line
		values []T
		err    error
	}
	for p := range parallel.Stream(batches(r, encoding), func(lines []line) parsed {
		values := make([]T, len(lines))
		for i, l := range lines {
			object, err := gjson.Result{}, l.err
			if err == nil {
				object, err = parseObject(l.text)
			}
			if err == nil {
				values[i], err = parse(object)
			}
			if err != nil {
				return parsed{err: fmt.Errorf("%s: line %d: %w", name, l.number, err)}
			}
		}
		return parsed{lines, values, nil}
	}) {
		if p.err != nil {
			return p.err
		}
		keep(p.lines, p.values)
	}
	return nil
}

// ReadFeed reads one item from each line, and returns the lines beside the feed.
func ReadFeed(name string, r io.Reader, encoding string, field Field) (*Feed, []string, error) {
	var lineBatches [][]line
	var itemBatches [][]item
	parse := func(object gjson.Result) (item, error) { return parseItem(object, field) }
	if err := readObjects(name, r, encoding, parse, func(lines []line, items []item) {
		lineBatches, itemBatches = append(lineBatches, lines), append(itemBatches, items)
	}); err != nil {
		return nil, nil, err
	}
	lines := slices.Concat(lineBatches...)
	feed, err := newFeed(slices.Concat(itemBatches...), field)
	if fault, ok := errors.AsType[itemError](err); ok {
		return nil, nil, fmt.Errorf("%s: line %d: %w", name, lines[fault.index].number, err)
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return feed, texts, err
}

// Session is a feed that was shown, and what was clicked in it.
type Session struct {
	*Feed
	clicked []bool
}

// ReadLog reads one session from each line. Those without items are left out.
func ReadLog(name string, r io.Reader, encoding string, field Field) ([]Session, error) {
	var sessions []Session
	var mismatch error
	parse := func(object gjson.Result) (Session, error) { return parseSession(object, field) }
	err := readObjects(name, r, encoding, parse, func(lines []line, batch []Session) {
		for i, s := range batch {
			if s.Len() == 0 || mismatch != nil {
				continue
			}
			if sessions = append(sessions, s); s.field != sessions[0].field {
				mismatch = fmt.Errorf("%s: line %d: this feed has %q, but the first has %q; choose with --field", name, lines[i].number, s.field, sessions[0].field)
			} else if got, want := s.content.width(), sessions[0].content.width(); got != want {
				mismatch = fmt.Errorf("%s: line %d: this feed's vectors have %d numbers, but the first's have %d", name, lines[i].number, got, want)
			}
		}
	})
	if err = cmp.Or(mismatch, err); err == nil && len(sessions) == 0 {
		err = fmt.Errorf("%s: the log has no feeds", name)
	}
	return sessions, err
}

func parseSession(object gjson.Result, field Field) (Session, error) {
	list := object.Get("items")
	if !list.IsArray() {
		return Session{}, errors.New(`no list of "items"; a line of a log is a whole feed: {"items": [{"score": 0.9, "tags": ["a"], "clicked": true}, ...]}`)
	}
	objects := list.Array()
	items, clicked := make([]item, len(objects)), make([]bool, len(objects))
	for i, o := range objects {
		var err error
		if items[i], err = parseItem(o, field); err == nil {
			clicked[i], err = parseClicked(o.Get("clicked"))
		}
		if err != nil {
			return Session{}, fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	for _, click := range object.Get("clicks").Array() {
		i, err := strconv.Atoi(click.Raw)
		if err != nil || i < 0 || i >= len(items) {
			return Session{}, fmt.Errorf(`"clicks" must list indexes of items, from 0 to %d, not %.40s`, len(items)-1, click.Raw)
		}
		if clicked[i] && !objects[i].Get("clicked").Bool() {
			return Session{}, fmt.Errorf(`"clicks" names item %d twice; it lists indexes, not a flag for each item`, i)
		}
		clicked[i] = true
	}
	feed, err := newFeed(items, field)
	if fault, ok := errors.AsType[itemError](err); ok {
		return Session{}, fmt.Errorf("items[%d]: %w", fault.index, err)
	}
	s := Session{feed, make([]bool, len(items))}
	for i, index := range feed.source {
		s.clicked[i] = clicked[index]
	}
	return s, err
}

func parseClicked(value gjson.Result) (bool, error) {
	if value.Type == gjson.String || value.Type == gjson.JSON || value.Num < 0 {
		return false, fmt.Errorf(`"clicked" must be true, false or a count, not %.40s`, value.Raw)
	}
	return value.Bool(), nil
}
