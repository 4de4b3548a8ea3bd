package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// jsonValue is a string, number or Boolean somewhere in a JSON text.
type jsonValue struct {
	raw     string
	line    int32
	value   int32 // which top-level value holds it, from 1
	element int32 // and which element of the outermost array
}

// jsonMatch is a value whose path, the keys that lead to it joined by dots, ends with the field.
type jsonMatch struct {
	jsonValue
	jsonPath
}

type jsonPath struct {
	depth int32 // -1 if the path does not end with the field
	exact bool  // in its letter case too
}

// readJSON reads a field from one JSON value or a sequence of them, such as JSON
// Lines. The field is the end of a path, so records may sit inside a wrapper.
func readJSON(in input) (*Document, error) {
	var matches []jsonMatch
	var names []string
	paths, found := map[string]jsonPath{}, false
	values, err := walkJSON(in.text, func(name []byte, value jsonValue) {
		path, seen := paths[string(name)]
		if !seen {
			path = jsonPath{depth: -1, exact: bytes.HasSuffix(name, []byte(in.Field))}
			if endsWithField(asString(name), in.Field) {
				path.depth, found = int32(bytes.Count(name, []byte("."))), true
			}
			if len(names) < 1000 { // beyond that, keys are ids
				paths[string(name)], names = path, append(names, string(name))
			}
		}
		if path.depth >= 0 && value.raw != "null" {
			matches = append(matches, jsonMatch{value, path})
		}
	})
	if err != nil {
		return nil, err
	}
	if !found && len(names) > 0 {
		return nil, missingField(in.Field, names)
	}
	var b builder
	for _, match := range chooseRecords(matches) {
		row := match.element
		if values > 1 {
			row = match.value
		}
		b.from(int(match.line), int(row))
		b.add(Record, unquoteJSON(match.raw))
	}
	return b.document(byRow), nil
}

func endsWithField(path, field string) bool {
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, ".") {
		if sameField(rest, field) {
			return true
		}
	}
	return path == field
}

// chooseRecords takes the outermost level that has several values, so neither a
// wrapper's own "title" nor a nested author's is mistaken for the records'.
// Where a record has the key in two letter cases, the one asked for counts.
func chooseRecords(matches []jsonMatch) []jsonMatch {
	counts := map[int32]int{}
	for _, match := range matches {
		counts[match.depth]++
	}
	depths := slices.Sorted(maps.Keys(counts))
	several := max(0, slices.IndexFunc(depths, func(depth int32) bool { return counts[depth] > 1 }))
	matches = slices.DeleteFunc(matches, func(match jsonMatch) bool { return match.depth != depths[several] })
	kept := matches[:0]
	for _, match := range matches {
		last := len(kept) - 1
		if last < 0 || kept[last].exact == match.exact || kept[last].value != match.value || kept[last].element != match.element {
			kept = append(kept, match)
		} else if match.exact {
			kept[last] = match
		}
	}
	return kept
}

func unquoteJSON(raw string) string {
	if len(raw) < 2 || raw[0] != '"' {
		return raw
	}
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	var text string
	if json.Unmarshal(asBytes(raw), &text) != nil {
		return raw
	}
	return text
}

// walkJSON visits each scalar with its path, and returns the number of top-level
// values. Syntax is left to encoding/json, which is shown each once it has ended.
func walkJSON(text string, visit func(path []byte, value jsonValue)) (int32, error) {
	type level struct {
		pathLength, arrays int // arrays counts those that are open, itself included
		isArray            bool
	}
	var path []byte
	open, at := []level{{}}, jsonValue{line: 1}
	start, expectKey := 0, false
	for i := 0; i < len(text); {
		c, end, inner := text[i], i+1, open[len(open)-1]
		if c <= ' ' {
			if i++; c == '\n' || c == '\r' && !strings.HasPrefix(text[i:], "\n") {
				at.line++
			}
			continue
		}
		if len(open) == 1 {
			start, expectKey = i, false
			at.value++
		}
		if inner.arrays == 0 {
			at.element = 1
		}
		switch c {
		case '{':
			open, expectKey = append(open, level{len(path), inner.arrays, false}), true
		case '[':
			open, expectKey = append(open, level{len(path), inner.arrays + 1, true}), false
		case '}', ']':
			open, path, expectKey = open[:max(1, len(open)-1)], path[:inner.pathLength], false
		case ',':
			if expectKey = !inner.isArray; inner.isArray && inner.arrays == 1 {
				at.element++
			}
		case ':':
		default:
			end = i + scalarLength(text[i:])
			if at.raw = text[i:end]; !expectKey {
				visit(path, at)
				break
			}
			if path = path[:inner.pathLength]; len(path) > 0 {
				path = append(path, '.')
			}
			key := unquoteJSON(at.raw)
			path, expectKey = append(path, key[:min(len(key), maxKeyBytes)]...), false
		}
		if len(open) > MaxDepth+1 {
			return 0, fmt.Errorf("line %d: %w", at.line, errTooDeep)
		}
		if i = end; len(open) == 1 && !json.Valid(asBytes(text[start:i])) {
			return 0, jsonFault(text, start)
		}
	}
	if len(open) > 1 {
		return 0, jsonFault(text, start)
	}
	return at.value, nil
}

const maxKeyBytes = 1024

func scalarLength(text string) int {
	if text[0] != '"' {
		if end := strings.IndexAny(text[1:], ",]}\" \t\r\n"); end >= 0 {
			return end + 1
		}
		return len(text)
	}
	for at := 1; ; at++ {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return len(text)
		}
		if at += next; (at-len(strings.TrimRight(text[:at], `\`)))%2 == 0 {
			return at + 1
		}
	}
}

// jsonFault describes what is wrong with the value at start.
func jsonFault(text string, start int) error {
	err := json.NewDecoder(strings.NewReader(text[start:])).Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		start += int(syntax.Offset) - 1
	} else if err == nil {
		err = errors.New("text follows a value")
	}
	return fmt.Errorf("line %d: damaged JSON: %w", 1+strings.Count(text[:start], "\n"), err)
}

// looksLikeJSON accepts a start that is JSON as far as it goes and has a string, unlike "[1] …".
func looksLikeJSON(head string, expected bool) bool {
	if !strings.HasPrefix(head, "{") && !strings.HasPrefix(head, "[") {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(head))
	err := decoder.Decode(new(json.RawMessage))
	if err == nil {
		head = head[:decoder.InputOffset()]
	}
	return (err == nil || errors.Is(err, io.ErrUnexpectedEOF) || expected && head[0] == '{') && strings.Contains(head, `"`)
}
