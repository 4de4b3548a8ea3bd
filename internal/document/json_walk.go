package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonWalk finds the values of a scan's fields, in one pass over a JSON text.
type jsonWalk struct {
	*scan
	decoder *jsontext.Decoder

	found        [][]jsonMatch   // for each field
	named        []bool          // for each field, whether a key has its name, if only that of an empty list
	containers   []jsonContainer // the first stands for the whole text
	records      []jsonRecord    // the first is for values outside every list
	values       int32           // at the top level
	names        []string        // of the paths that lead to a scalar
	isListed     map[string]bool
	paths        int
	namesNumbers bool // some field has a key that is a number
}

// jsonMatch is a scalar whose path ends with a field.
type jsonMatch struct {
	path       *jsonPath
	start, end int32
	owner      int32 // the container that has its key
	record     int32
}

type jsonContainer struct {
	parent int32
	isList bool
}

// jsonRecord is a top-level value if there are several, or else an element of an outermost list.
type jsonRecord struct{ list, number int32 }

// jsonPath stands for the keys that lead to a value. Lists add nothing to it.
type jsonPath struct {
	name     string // the keys, joined by dots
	depth    int
	fields   []int // those that the name ends with
	exact    bool  // it ends with the first field in its letter case too
	listed   bool  // in jsonWalk.names
	children map[string]*jsonPath
}

const (
	maxPaths    = 1000 // beyond that, keys are ids, and are not remembered
	maxKeyBytes = 1024
	// checkEvery is how many rows or containers pass between two looks at the context.
	checkEvery = 4096
)

func newJSONWalk(s *scan) *jsonWalk {
	return &jsonWalk{
		scan: s, decoder: newJSONDecoder(s.text),
		found: make([][]jsonMatch, len(s.fields)), named: make([]bool, len(s.fields)),
		containers: []jsonContainer{{}}, records: []jsonRecord{{}}, isListed: map[string]bool{},
		namesNumbers: slices.ContainsFunc(strings.Split(strings.Join(s.fields, "."), "."), isDigits),
	}
}

// jsonPlace is where the walk is.
type jsonPlace struct {
	path                     *jsonPath
	container, owner, record int32
	depth                    int
}

func (w *jsonWalk) run() error {
	root := &jsonPath{exact: true}
	if w.Field == "" {
		root.fields = []int{0}
	}
	var err error
	for err == nil && w.decoder.PeekKind() != 0 {
		at := jsonPlace{path: root}
		w.values++
		if w.values == 2 {
			w.joinRecords()
		}
		// In a data set, the lists of a line are its sentences or references, even if it is the only line.
		if w.values >= 2 || w.request != nil && w.Format == JSONL {
			at.record = w.addRecord(0, w.values)
		}
		err = w.value(at)
	}
	if err == nil {
		_, err = w.decoder.ReadToken()
	}
	offset := w.decoder.InputOffset()
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if ok {
		offset, err = syntax.ByteOffset, fmt.Errorf("damaged JSON: %w", syntax.Err)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	before := strings.TrimRight(w.text, " \t\r\n")
	return fmt.Errorf("line %d: %w", 1+strings.Count(before[:min(int(offset), len(before))], "\n"), err)
}

// joinRecords makes one record of the first top-level value, now that a second follows.
func (w *jsonWalk) joinRecords() {
	w.records = w.records[:1]
	record := w.addRecord(0, 1)
	for _, matches := range w.found {
		for i := range matches {
			matches[i].record = record
		}
	}
}

func (w *jsonWalk) addRecord(list, number int32) int32 {
	w.records = append(w.records, jsonRecord{list, number})
	return int32(len(w.records) - 1)
}

func (w *jsonWalk) value(at jsonPlace) error {
	kind := w.decoder.PeekKind()
	if kind != '{' && kind != '[' {
		return w.scalar(at)
	}
	if at.depth == MaxDepth {
		return errTooDeep
	}
	if len(w.containers)%checkEvery == 0 && w.ctx.Err() != nil {
		return w.ctx.Err()
	}
	if _, err := w.decoder.ReadToken(); err != nil {
		return err
	}
	if kind == '[' {
		for _, field := range at.path.fields {
			w.named[field] = w.named[field] || w.decoder.PeekKind() == ']'
		}
	}
	w.containers = append(w.containers, jsonContainer{at.container, kind == '['})
	at.container = int32(len(w.containers) - 1)
	at.depth++
	// In a data set, the list of a field holds the parts of one record.
	holdsRecords := at.record == 0 && (w.request == nil || at.path.fields == nil)
	for number := int32(1); w.decoder.PeekKind() != '}' && w.decoder.PeekKind() != ']'; number++ {
		inner := at
		if kind == '{' {
			start, end, err := readJSONValue(w.decoder)
			if err != nil {
				return err
			}
			inner.path, inner.owner = w.child(at.path, w.text[start:end]), at.container
		} else if holdsRecords {
			inner.record = w.addRecord(at.container, number)
		}
		if err := w.value(inner); err != nil {
			return err
		}
	}
	_, err := w.decoder.ReadToken()
	return err
}

// readJSONValue returns the offsets of the next value.
func readJSONValue(decoder *jsontext.Decoder) (start, end int32, err error) {
	value, err := decoder.ReadValue()
	end = int32(decoder.InputOffset())
	return end - int32(len(value)), end, err
}

func (w *jsonWalk) scalar(at jsonPlace) error {
	start, end, err := readJSONValue(w.decoder)
	if err != nil {
		return err
	}
	for _, field := range at.path.fields {
		w.found[field] = append(w.found[field], jsonMatch{at.path, start, end, at.owner, at.record})
	}
	if !at.path.listed && len(w.names) < maxPaths {
		at.path.listed = true
		name := withoutRowLabels(at.path.name)
		if !w.isListed[name] {
			w.isListed[name] = true
			w.names = append(w.names, name)
		}
	}
	return nil
}

// withoutRowLabels drops the keys that are numbers, so that pandas' "text.0" and "0.text" are listed as "text".
func withoutRowLabels(name string) string {
	keys := slices.DeleteFunc(strings.Split(name, "."), isDigits)
	return cmp.Or(strings.Join(keys, "."), name)
}

// child takes the key with its quotation marks.
func (w *jsonWalk) child(parent *jsonPath, rawKey string) *jsonPath {
	if !w.namesNumbers && isDigits(rawKey[1:len(rawKey)-1]) {
		rawKey = `"0"` // a million rows share one path
	}
	known := parent.children[rawKey]
	if known != nil {
		return known
	}
	key := unquoteJSON(rawKey)
	path := &jsonPath{name: key[:min(len(key), maxKeyBytes)], depth: parent.depth + 1}
	if parent.depth > 0 {
		path.name = parent.name[max(0, len(parent.name)-maxKeyBytes):] + "." + path.name
	}
	path.exact = strings.HasSuffix(path.name, w.Field)
	for i, field := range w.fields {
		if endsWithField(path.name, field) {
			path.fields = append(path.fields, i)
		}
	}
	if w.paths < maxPaths {
		if parent.children == nil {
			parent.children = map[string]*jsonPath{}
		}
		parent.children[rawKey] = path
		w.paths++
	}
	return path
}

func endsWithField(path, field string) bool {
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, ".") {
		if sameField(rest, field) {
			return true
		}
	}
	return false
}
