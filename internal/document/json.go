package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// readJSON reads a field from one JSON value or a sequence of them, such as JSON
// Lines. The field is the end of a path, so records may sit inside a wrapper.
func readJSON(in input) (*Document, error) { return readRecords(in, scanJSON) }

func scanJSON(s *scan) error {
	if len(s.text) > MaxRecords && len(s.Where) == 0 && s.Format == JSONL && strings.Count(s.text, "\n{") >= MaxRecords {
		return ErrTooManyRecords
	}
	w := newJSONWalk(s)
	if err := w.run(); err != nil {
		return err
	}
	texts := w.found[0]
	// In {"text": [..], "stars": [..]}, the lists belong together by position.
	mayBeColumns := len(texts) == 0 || len(s.fields) > 1 && texts[0].owner == 1
	if w.values == 1 && s.Format != JSONL && s.Field != "" && mayBeColumns {
		isTable, err := s.scanJSONTable(len(texts) == 0)
		if isTable {
			return err
		}
	}
	for field := range s.required {
		if len(w.found[field]) == 0 && len(w.names) > 0 && !w.named[field] {
			return s.missingField(s.fields[field], w.names)
		}
	}
	if len(texts) == 0 {
		return nil
	}
	speaker := w.speakerPath()
	if speaker != "" { // only now is its name known
		s.fields, s.required = append(s.fields, speaker), s.required+1
		w = newJSONWalk(s)
		if err := w.run(); err != nil {
			return err
		}
		// A message may hold another, with that one's speaker.
		last := len(s.fields) - 1
		w.found[last] = slices.DeleteFunc(w.found[last], func(match jsonMatch) bool { return !sameField(withoutRowLabels(match.path.name), speaker) })
	}
	w.visitRecords()
	return nil
}

// speakerPath returns the whole path of the speaker's field beside the outermost texts, or "".
func (w *jsonWalk) speakerPath() string {
	outermost := slices.MinFunc(w.found[0], func(a, b jsonMatch) int { return a.path.depth - b.path.depth })
	around := withoutRowLabels(outermost.path.name)
	around = around[:max(0, len(around)-len(w.Field))]
	var beside []string
	for _, name := range w.names {
		rest, found := strings.CutPrefix(name, around)
		if found {
			beside = append(beside, rest)
		}
	}
	speaker := w.speakerField(beside)
	return pick(speaker == "", "", around+speaker)
}

// visitRecords makes a Row of the values of the first field that share an object.
func (w *jsonWalk) visitRecords() {
	matches := len(w.found[0])
	texts, elsewhere := chooseLevel(w.found[0])
	w.noteAlike(matches-len(texts)-len(elsewhere), w.Field)
	size := 0
	for _, text := range texts {
		size += int(text.end - text.start)
	}
	w.expect(len(texts), size)
	others := w.otherFields(texts)
	values := make([][]string, len(w.fields))
	line, counted, lineEnd := 1, 0, "\n"
	if !strings.Contains(w.text, lineEnd) {
		lineEnd = "\r"
	}
	used := make([]bool, len(w.records))
	ordinal := 0
	for i, text := range texts {
		if i > 0 && text.owner != texts[i-1].owner {
			ordinal++
		}
		line += strings.Count(w.text[counted:text.start], lineEnd)
		counted = int(text.start)
		values[0] = w.appendValue(values[0], text)
		// The elements of an outermost list are records, and those of an inner list share theirs.
		if i+1 < len(texts) && texts[i+1].owner == text.owner && texts[i+1].record == text.record {
			continue
		}
		for field := 1; field < len(values); field++ {
			values[field] = others.of(field, text.owner, values[field][:0])
		}
		number := int(w.records[text.record].number)
		if number == 0 { // an object whose keys are ids
			number = ordinal + 1
		}
		used[text.record] = true
		w.visit(Row{Number: number, Line: line - strings.Count(w.text[texts[i+1-max(1, len(values[0]))].start:counted], lineEnd), Values: values})
		values[0] = values[0][:0]
	}
	w.countMissing(used, elsewhere)
}

// countMissing counts the records that lack the field, in the lists where others have it.
func (w *jsonWalk) countMissing(used []bool, elsewhere []jsonMatch) {
	lists := map[int32]bool{}
	for i, record := range w.records {
		if used[i] {
			lists[record.list] = true
		}
	}
	for i, record := range w.records {
		if !used[i] && lists[record.list] && record.number > 0 {
			w.blank++
		}
	}
	for _, match := range elsewhere {
		if record := w.records[match.record]; !used[match.record] && lists[record.list] && record.number > 0 {
			w.blankHint = fmt.Sprintf("; %q is another field", match.path.name)
			return
		}
	}
}

// chooseLevel takes the outermost level that has several values, so neither a
// wrapper's own "title" nor a nested author's is mistaken for the records'.
// Where an object has the key in two letter cases, the one asked for counts.
func chooseLevel(matches []jsonMatch) (chosen, elsewhere []jsonMatch) {
	counts := map[int]int{}
	for _, match := range matches {
		counts[match.path.depth]++
	}
	depths := slices.Sorted(maps.Keys(counts))
	depth := depths[max(0, slices.IndexFunc(depths, func(depth int) bool { return counts[depth] > 1 }))]
	chosen = matches[:0]
	for _, match := range matches {
		if match.path.depth != depth {
			elsewhere = append(elsewhere, match)
			continue
		}
		last := len(chosen) - 1
		if last >= 0 && chosen[last].owner == match.owner && chosen[last].path.exact && !match.path.exact {
			continue
		}
		for match.path.exact && last >= 0 && chosen[last].owner == match.owner && !chosen[last].path.exact {
			chosen, last = chosen[:last], last-1
		}
		chosen = append(chosen, match)
	}
	return chosen, elsewhere
}

// fieldScopes says which values of the other fields belong to a record: those of
// the nearest object that holds the record and has any.
type fieldScopes struct {
	*jsonWalk
	first [][]int32 // for each field and container, where its values start in found, from 1
}

func (w *jsonWalk) otherFields(texts []jsonMatch) fieldScopes {
	scopes := fieldScopes{w, make([][]int32, len(w.fields))}
	if len(w.fields) == 1 {
		return scopes
	}
	holdsText, branches := make([]bool, len(w.containers)), make([]int32, len(w.containers))
	holdsText[0] = true
	for _, text := range texts {
		for at := text.owner; !holdsText[at]; at = w.containers[at].parent {
			holdsText[at] = true
			branches[w.containers[at].parent]++
		}
	}
	for field := 1; field < len(w.fields); field++ {
		first, matches := make([]int32, len(w.containers)), w.found[field]
		for i, match := range matches {
			scope := match.owner
			for !holdsText[scope] {
				scope = w.containers[scope].parent
			}
			// A record without a text must not lend its values to those beside it.
			besideRecords := scope == 0 || w.containers[scope].isList || branches[scope] > 1
			if scope != match.owner && (besideRecords || field >= w.required) {
				scope = -1
			} else if first[scope] == 0 || match.path.depth < matches[first[scope]-1].path.depth {
				first[scope] = int32(i + 1)
			}
			matches[i].owner = scope
		}
		scopes.first[field] = first
	}
	return scopes
}

func (s fieldScopes) of(field int, owner int32, values []string) []string {
	for s.first[field][owner] == 0 {
		if owner == 0 || field >= s.required {
			return values
		}
		owner = s.containers[owner].parent
	}
	matches := s.found[field][s.first[field][owner]-1:]
	for _, match := range matches {
		if match.owner != owner || match.path.name != matches[0].path.name {
			break
		}
		values = s.appendValue(values, match)
	}
	return values
}

func (w *jsonWalk) appendValue(values []string, match jsonMatch) []string {
	return appendScalar(values, w.text[match.start:match.end])
}

// appendScalar adds the text of a string, number or Boolean, and nothing for null.
func appendScalar(values []string, raw string) []string {
	if raw == "null" || raw == "NaN" {
		return values
	}
	return append(values, unquoteJSON(raw))
}

func unquoteJSON(raw string) string {
	if raw[0] != '"' {
		return raw
	}
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // its only error is for half a surrogate pair, which becomes U+FFFD
	return asString(text)
}

// NewJSONDecoder reads JSON as people export it. Keys may repeat, half a surrogate
// pair is allowed, and so are the NaN and Infinity that Python writes. The decoder
// is shown numbers of the same length in place of those, even inside strings, so
// callers must take each value from data, by its offsets.
func NewJSONDecoder(data []byte) *jsontext.Decoder { return newJSONDecoder(asString(data)) }

func newJSONDecoder(text string) *jsontext.Decoder {
	text = strings.ReplaceAll(text, "NaN", "0e0")
	text = strings.ReplaceAll(text, "Infinity", "0e000000")
	return jsontext.NewDecoder(bytes.NewBuffer(asBytes(text)), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// looksLikeJSON accepts a start that is JSON as far as it goes and has a string, unlike "[1] …".
func looksLikeJSON(head string, expected bool) bool {
	if !strings.HasPrefix(head, "{") && !strings.HasPrefix(head, "[") {
		return false
	}
	value, err := newJSONDecoder(head).ReadValue()
	if err == nil {
		head = head[:len(value)]
	}
	return (err == nil || errors.Is(err, io.ErrUnexpectedEOF) || expected && head[0] == '{') && strings.Contains(head, `"`)
}
