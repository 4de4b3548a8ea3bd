package document

import (
	"slices"
	"strconv"
)

// jsonMembers are those of an object, or the elements of a list with their places as keys.
type jsonMembers struct {
	keys   []string
	values []string // still JSON
}

// membersOf splits valid JSON. A scalar has no members.
func membersOf(text string) (m jsonMembers) {
	decoder := newJSONDecoder(text)
	kind := decoder.PeekKind()
	if kind != '{' && kind != '[' {
		return m
	}
	_, _ = decoder.ReadToken()
	for next := decoder.PeekKind(); next != '}' && next != ']' && next != 0; next = decoder.PeekKind() {
		key := strconv.Itoa(len(m.keys))
		if kind == '{' {
			start, end, _ := readJSONValue(decoder)
			key = unquoteJSON(text[start:end])
		}
		start, end, _ := readJSONValue(decoder)
		m.keys, m.values = append(m.keys, key), append(m.values, text[start:end])
	}
	return m
}

func (m jsonMembers) get(key string) string { return itemAt(m.values, slices.Index(m.keys, key)) }

func isJSONList(value string) bool { return value != "" && value[0] == '[' }

// appendScalars adds a scalar, or those of a list.
func appendScalars(values []string, value string) []string {
	switch {
	case value == "", value[0] == '{':
	case isJSONList(value):
		for _, element := range membersOf(value).values {
			values = appendScalars(values, element)
		}
	default:
		values = appendScalar(values, value)
	}
	return values
}

// scanJSONTable reads a table that names its columns only once, as pandas and
// spreadsheet services write them:
//
//	{"text": {"0": "a", "1": "b"}}    {"columns": ["text"], "data": [["a"], ["b"]]}
//	{"text": ["a", "b"]}              [["text"], ["a"], ["b"]]
//
// Rows are tried only if no key has the field's name.
func (s *scan) scanJSONTable(tryRows bool) (isTable bool, err error) {
	top := membersOf(s.text)
	if len(top.values) == 0 {
		return false, nil
	}
	isList := newJSONDecoder(s.text).PeekKind() == '['
	switch {
	case tryRows && isJSONList(top.get("columns")) && isJSONList(top.get("data")):
		return true, s.scanJSONRows(top.get("columns"), membersOf(top.get("data")).values, 1)
	case tryRows && isList && isJSONList(top.values[0]):
		return true, s.scanJSONRows(top.values[0], top.values[1:], 2)
	case isList:
		return false, nil
	}
	return s.scanJSONColumns(top)
}

func (s *scan) scanJSONRows(header string, rows []string, firstNumber int) error {
	var names []string
	for _, name := range membersOf(header).values {
		names = append(names, unquoteJSON(name))
	}
	columns, err := s.columnsFor(names)
	if err != nil {
		return err
	}
	for i, text := range rows {
		cells := membersOf(text).values
		err := s.visitJSONCells(firstNumber+i, columns, func(column int) string { return itemAt(cells, column) })
		if err != nil {
			return err
		}
	}
	return nil
}

// scanJSONColumns joins objects by their keys, and lists by position if they are equally long.
func (s *scan) scanJSONColumns(top jsonMembers) (isTable bool, err error) {
	columns, err := s.columnsFor(top.keys)
	if err != nil {
		return areAlikeColumns(top), err
	}
	first := columns[0][0]
	texts, isList := membersOf(top.values[first]), isJSONList(top.values[first])
	if len(texts.keys) == 0 || !isDigits(texts.keys[0]) && len(top.keys) > 1 && !areAlikeColumns(top) {
		return false, nil
	}
	cells := make([][]string, len(top.keys))
	cells[first] = texts.values
	for _, column := range slices.Concat(columns...) {
		if cells[column] != nil {
			continue
		}
		members := membersOf(top.values[column])
		if isList && len(members.keys) != len(texts.keys) {
			return false, nil
		}
		cells[column] = members.inOrderOf(texts.keys)
	}
	s.expect(len(texts.keys), len(top.values[first]))
	for i := range texts.keys {
		if err := s.visitJSONCells(i+1, columns, func(column int) string { return cells[column][i] }); err != nil {
			return true, err
		}
	}
	return true, nil
}

// inOrderOf returns the value of each key, and "" for one that is absent.
func (m jsonMembers) inOrderOf(keys []string) []string {
	if slices.Equal(m.keys, keys) {
		return m.values
	}
	byKey := make(map[string]string, len(m.keys))
	for i, key := range m.keys {
		byKey[key] = m.values[i]
	}
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = byKey[key]
	}
	return values
}

// areAlikeColumns reports whether the first and last members have the same keys,
// and those are row labels. It tells columns from records, whose keys are names.
func areAlikeColumns(top jsonMembers) bool {
	first, last := membersOf(top.values[0]), membersOf(top.values[len(top.values)-1])
	hasRows := len(first.keys) > 0 && first.values[0][0] != '{'
	_, err := strconv.Atoi(top.keys[len(top.keys)-1])
	return hasRows && err != nil && slices.Equal(first.keys, last.keys)
}

func (s *scan) visitJSONCells(number int, columns [][]int, cell func(column int) string) error {
	values := make([][]string, len(columns))
	for field := range columns {
		for _, column := range columns[field] {
			values[field] = appendScalars(values[field], cell(column))
		}
	}
	s.visit(Row{Number: number, Values: values})
	if number%checkEvery == 0 {
		return s.ctx.Err()
	}
	return nil
}
