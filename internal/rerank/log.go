package rerank

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// record is a line that holds a whole feed.
type record struct {
	members []member // all of them, as they were written
	items   []item
	clicks  []int // indexes of items
}

type member struct{ name, value jsontext.Value }

func (m member) is(name string) bool { return string(textOf(m.name)) == name }

func (p *parser) record(line []byte) (record, error) {
	var r record
	p.startObject(line)
	for range p.elements() {
		m := member{name: p.value()}
		m.value = p.spanOf(func() {
			switch {
			case m.is("items") && p.peek() == '[':
				r.items = p.itemList("items", p.scoredItem)
			case m.is("clicks"):
				r.clicks = p.clicks()
			default:
				p.value()
			}
		})
		r.members = append(r.members, m)
	}
	if r.items == nil {
		p.failf(`no list of "items"; each line must be a whole feed: {"items": [{"score": 0.9, "tags": ["a"]}, ...]}`)
	}
	named := make([]bool, len(r.items))
	for _, i := range r.clicks {
		switch {
		case i < 0 || i >= len(r.items):
			p.failf(`"clicks" must list indexes of items, from 0 to %d, not %d`, len(r.items)-1, i)
		case named[i]:
			p.failf(`"clicks" names item %d twice; it lists indexes, not a flag for each item`, i)
		default:
			named[i] = true
		}
	}
	return r, p.finish()
}

func (p *parser) itemList(name string, read func() item) []item {
	items := []item{}
	for i := range p.elements() {
		items = append(items, read())
		if p.err != nil {
			p.err = fmt.Errorf("%s[%d]: %w", name, i, p.err)
		}
	}
	return items
}

// clicks takes a list of indexes, one alone, or null.
func (p *parser) clicks() (indexes []int) {
	add := func() {
		value := p.value()
		index, err := strconv.Atoi(string(value))
		if err != nil {
			p.failf(`"clicks" must list indexes of items, not %.40s`, value)
		}
		indexes = append(indexes, index)
	}
	switch p.peek() {
	case 'n':
		p.value()
	case '[':
		for range p.elements() {
			add()
		}
	default:
		add()
	}
	return indexes
}

// Session is a feed that was shown, and what was clicked in it.
type Session struct {
	*Feed
	clicked []bool
	line    int
}

// ErrMixedFields is a log whose feeds do not all have the same field.
var ErrMixedFields = errors.New("the feeds have different fields")

// ReadLog reads one session from each line. Those without items are left out.
func ReadLog(in Input) ([]Session, error) {
	all, numbers, err := readLines(in, (*parser).session)
	if err != nil {
		return nil, err
	}
	var sessions []Session
	for i, s := range all {
		if s.Len() == 0 {
			continue
		}
		s.line = numbers[i]
		sessions = append(sessions, s)
		first := sessions[0]
		switch {
		case s.field != first.field:
			return nil, in.errorAt(s.line, fmt.Errorf("%w: this one has %q, and the first %q", ErrMixedFields, s.field, first.field))
		case s.content.width() != first.content.width():
			return nil, in.errorAt(s.line, fmt.Errorf("this feed's vectors have %d numbers, but the first's have %d", s.content.width(), first.content.width()))
		}
	}
	if len(sessions) == 0 {
		return nil, fmt.Errorf("%s: the log has no feeds", in.Name)
	}
	return sessions, nil
}

func (p *parser) session(line []byte) (Session, error) {
	r, err := p.record(line)
	if err != nil {
		return Session{}, err
	}
	clicked := make([]bool, len(r.items))
	for i := range r.items {
		clicked[i], err = wasClicked(r.items[i].clicked)
		if err != nil {
			return Session{}, itemError{i, err}
		}
	}
	for _, i := range r.clicks {
		clicked[i] = true
	}
	feed, err := newFeed(r.items, nil, p.field)
	if err != nil {
		return Session{}, err
	}
	s := Session{Feed: feed, clicked: make([]bool, len(clicked))}
	for i, index := range feed.source {
		s.clicked[i] = clicked[index]
	}
	return s, nil
}

func wasClicked(value jsontext.Value) (bool, error) {
	switch string(value) {
	case "", "false":
		return false, nil
	case "true":
		return true, nil
	}
	count, err := strconv.ParseFloat(string(value), 64)
	if err != nil || count < 0 {
		return false, fmt.Errorf(`"clicked" must be true, false or a count, not %.40s`, value)
	}
	return count > 0, nil
}
