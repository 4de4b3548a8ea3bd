package document

import (
	"iter"
	"path"
	"strconv"
	"strings"
)

// readXLSX reads a column from the first visible sheet that has it.
func readXLSX(in input) (*Document, error) { return readRecords(in, scanXLSX) }

func scanXLSX(in *scan) error {
	p, err := openPackage(in.data, XLSX)
	if err != nil {
		return err
	}
	main := p.mainPart("xl/workbook.xml")
	parts, stringsPart := map[string]string{}, path.Dir(main)+"/sharedStrings.xml"
	for _, r := range p.relations(main) {
		if parts[r.id] = r.target; r.kind == "sharedStrings" {
			stringsPart = r.target
		}
	}
	shared := sharedStrings(p.optional(stringsPart))
	var names []string
	for tag := range xmlTags(p.required(main)) {
		if tag.name != "sheet" || !tag.opens || strings.HasSuffix(strings.ToLower(tag.attribute("state")), "hidden") {
			continue
		}
		sheet := p.required(parts[tag.attribute("id")])
		h := findHeader(sheetRows(sheet, shared, 0, maxColumns), in.Field)
		if names = append(names, h.cells...); h.column >= 0 {
			return in.scanRows(sheetRows(sheet, shared, 0, len(h.cells)), h)
		}
	}
	if p.err != nil {
		return p.err
	}
	return missingField(in.Field, names)
}

func sharedStrings(xml string) (shared []string) {
	var item richText
	for tag := range xmlTags(xml) {
		if item.add(tag); tag.name == "si" && tag.closes {
			shared = append(shared, item.take())
		}
	}
	return shared
}

// richText gathers the runs of a string, without their phonetic readings.
type richText struct {
	runs     []string
	phonetic bool
}

func (t *richText) add(tag xmlTag) {
	if tag.name == "rPh" {
		t.phonetic = !tag.closes
	} else if (tag.name == "t" || tag.name == "v") && !tag.closes && !t.phonetic {
		t.runs = append(t.runs, tag.text())
	}
}

// take returns the string with escapes such as _x000D_ undone, and starts the next.
func (t *richText) take() string {
	text := strings.Join(t.runs, "")
	t.runs = t.runs[:0]
	w := rewriter{source: text}
	for at := 0; ; at++ {
		next := strings.Index(text[at:], "_x")
		if at += next; next < 0 || at+7 > len(text) {
			return w.result()
		}
		if code, err := strconv.ParseUint(text[at+2:at+6], 16, 16); err == nil && text[at+6] == '_' {
			w.replace(at, at+7, string(rune(code)))
			at += 6
		}
	}
}

const maxColumns = 16384 // Excel's own limit

// sheetRows yields the cells in a range of columns.
func sheetRows(xml string, shared []string, from, to int) iter.Seq[row] {
	return func(yield func(row) bool) {
		var r row
		var cell xmlTag
		var content richText
		column := -1
		for tag := range xmlTags(xml) {
			switch content.add(tag); {
			case tag.name == "row" && tag.opens:
				r.cells, r.number, column = r.cells[:0], r.number+1, -1
				if number, err := strconv.Atoi(tag.attribute("r")); err == nil {
					r.number = number
				}
			case tag.name == "row" && r.filled() > 0 && !yield(r):
				return
			case tag.name == "c" && tag.opens:
				cell, column = tag, columnIndex(tag.attribute("r"), column+1)
			case tag.name == "c":
				if text := content.take(); column >= from && column < to && text != "" {
					r.cells = append(r.cells, make([]string, max(0, column-from+1-len(r.cells)))...)
					r.cells[column-from] = cellValue(cell.attribute("t"), text, shared)
				}
			}
		}
	}
}

// columnIndex reads the letters of a reference such as "AB12".
func columnIndex(reference string, otherwise int) int {
	column := 0
	for i := 0; i < min(len(reference), 4) && isASCIILetter(reference[i]); i++ {
		column = 26*column + int(reference[i]|0x20-'a') + 1
	}
	if column == 0 {
		return otherwise
	}
	return column - 1
}

func cellValue(cellType, content string, shared []string) string {
	if cellType != "s" && cellType != "e" {
		return content
	}
	if i, err := strconv.Atoi(content); err == nil && i >= 0 && i < len(shared) {
		return shared[i]
	}
	return "" // or an error value, such as #N/A
}
