package document

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// recordGroups is the part of a Document that only tables fill.
type recordGroups struct {
	groupValues []string // distinct
	groupOf     []int32  // for each block, its place in groupValues
	sheets      []sheetStart
}

type sheetStart struct {
	block int32
	name  string
}

// Sheet returns the name of a record's sheet, or "" unless several sheets were read.
func (d *Document) Sheet(block int) string {
	if len(d.sheets) < 2 {
		return ""
	}
	return d.sheets[sort.Search(len(d.sheets), func(i int) bool { return int(d.sheets[i].block) > block })-1].name
}

// Group returns a record's value in the field that Options.Group named, or "".
func (d *Document) Group(block int) string {
	if block >= len(d.groupOf) {
		return ""
	}
	return d.groupValues[d.groupOf[block]]
}

// Group is the records that share a value.
type Group struct {
	Value     string      // "" for the records that have none
	Documents []*Document // one for each input that has such records
}

// Groups splits documents by Document.Group, in the order of SortValues. The
// parts keep their input's name, and each record keeps its row and line.
func Groups(docs []*Document) []Group {
	members := map[string][]*Document{}
	var values []string
	add := func(value string, d *Document) {
		if members[value] == nil {
			values = append(values, value)
		}
		members[value] = append(members[value], d)
	}
	for _, d := range docs {
		if d.groupOf == nil && len(d.Blocks) > 0 {
			add("", d)
		}
		blocks := make([][]int32, len(d.groupValues))
		for block, group := range d.groupOf {
			blocks[group] = append(blocks[group], int32(block))
		}
		for group, value := range d.groupValues {
			if blocks[group] != nil {
				add(value, d.withRecords(blocks[group]))
			}
		}
	}
	SortValues(values)
	groups := make([]Group, len(values))
	for i, value := range values {
		groups[i] = Group{value, members[value]}
	}
	return groups
}

// withRecords copies some records, so that no later stage can see the text of the others.
func (d *Document) withRecords(blocks []int32) *Document {
	size := 0
	for _, i := range blocks {
		size += int(d.Blocks[i].End - d.Blocks[i].Start)
	}
	var b recordSet
	b.reserve(len(blocks), size)
	groups := recordGroups{groupValues: d.groupValues}
	for _, i := range blocks {
		block := d.Blocks[i]
		at := d.Locate(int(block.Start), int(block.End))
		b.from(at.Line, at.Row)
		b.copyBlock(d, block)
		if d.groupOf != nil {
			groups.groupOf = append(groups.groupOf, d.groupOf[i])
		}
	}
	for _, sheet := range d.sheets {
		first, _ := slices.BinarySearch(blocks, sheet.block)
		groups.sheets = append(groups.sheets, sheetStart{int32(first), sheet.name})
	}
	part := b.document(byRow)
	part.Name, part.recordGroups = d.Name, groups
	return part
}

// SortValues puts the values of a column in the order that a reader expects:
// numbers by size, dates by time, then text with "item 2" before "item 10", and
// the blank last. Numbers and dates that are ambiguous are sorted as text.
func SortValues(values []string) {
	type key struct {
		kind        int
		size        float64
		text, value string
	}
	const number, date, text, blank = 0, 1, 2, 3
	numbers, _ := readNumbers(values)
	numbersKnown := !slices.ContainsFunc(numbers, func(r reading[float64]) bool { return r.count == 2 })
	dates, err := ParseDates(values)
	keys := make([]key, len(values))
	for i, value := range values {
		switch {
		case value == "":
			keys[i] = key{kind: blank}
		case numbersKnown && numbers[i].count == 1:
			keys[i] = key{kind: number, size: numbers[i].ways[0], value: value}
		case err == nil && !dates[i].IsZero():
			keys[i] = key{kind: date, size: float64(dates[i].UnixMilli()), value: value}
		default:
			keys[i] = key{kind: text, text: paddedDigits(strings.ToLower(value)), value: value}
		}
	}
	slices.SortFunc(keys, func(a, b key) int {
		return cmp.Or(a.kind-b.kind, cmp.Compare(a.size, b.size), strings.Compare(a.text, b.text), strings.Compare(a.value, b.value))
	})
	for i := range keys {
		values[i] = keys[i].value
	}
}

// paddedDigits gives every run of digits one width, so that they sort as numbers do.
func paddedDigits(text string) string {
	const width = 20
	var out strings.Builder
	for text != "" {
		digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
		if digits > 0 {
			out.WriteString(strings.Repeat("0", max(0, width-digits)))
		}
		out.WriteString(text[:max(1, digits)])
		text = text[max(1, digits):]
	}
	return out.String()
}
