package rerank

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// Answer is the line of output for one line of a batch.
type Answer struct {
	Line []byte
	// Err is set if the feed could not be ordered. Line then has its "id" and an "error".
	Err error
}

// Batch orders the feed on each line. It yields each answer as soon as it and
// those before it are done. A line's own "seen" list follows the given one.
func Batch(in Input, seen Seen, opts Options) iter.Seq[Answer] {
	return parallel.Stream(document.Lines(in, in.Encoding), func(line document.Line) Answer {
		var ordered []byte
		err := line.Err
		if err == nil {
			ordered, err = orderRecord(line.Bytes, in.Field, seen, opts)
		}
		if err != nil {
			return Answer{append(failure(line.Bytes, err), '\n'), in.errorAt(line.Number, err)}
		}
		return Answer{Line: append(ordered, '\n')}
	})
}

func orderRecord(line []byte, field Field, seen Seen, opts Options) ([]byte, error) {
	p := &parser{field: field}
	r, err := p.record(line)
	if err != nil {
		return nil, err
	}
	for _, m := range r.members {
		if m.is("seen") {
			own, err := p.seenList(m.value)
			if err != nil {
				return nil, err
			}
			seen = slices.Concat(seen, own)
		}
	}
	feed, err := newFeed(r.items, seen, field)
	if err != nil {
		return nil, err
	}
	order, err := feed.Order(opts)
	if err != nil {
		return nil, err
	}
	return r.reordered(order), nil
}

// reordered writes the record with its items in the given order. Its "clicks"
// follow their items, and all else is copied.
func (r record) reordered(order []int) []byte {
	clicked := make([]bool, len(r.items))
	for _, i := range r.clicks {
		clicked[i] = true
	}
	var items, clicks, members [][]byte
	for place, i := range order {
		items = append(items, r.items[i].raw)
		if clicked[i] {
			clicks = append(clicks, strconv.AppendInt(nil, int64(place), 10))
		}
	}
	for _, m := range r.members {
		value := []byte(m.value)
		switch {
		case m.is("items"):
			value = joined("[", items, "]")
		case m.is("clicks"):
			value = joined("[", clicks, "]")
		}
		members = append(members, slices.Concat([]byte(m.name), []byte(":"), value))
	}
	return joined("{", members, "}")
}

func joined(opening string, parts [][]byte, closing string) []byte {
	return slices.Concat([]byte(opening), bytes.Join(parts, []byte(",")), []byte(closing))
}

func failure(line []byte, cause error) []byte {
	var answer struct {
		ID    jsontext.Value `json:"id,omitzero"`
		Error string         `json:"error"`
	}
	lenient := json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_ = json.Unmarshal(line, &answer, lenient) // a damaged line may still give its id
	answer.Error = cause.Error()
	out, _ := json.Marshal(answer, lenient) // it holds only what the same options have read
	return out
}
