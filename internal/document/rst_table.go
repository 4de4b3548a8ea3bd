package document

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

func isGridBorder(text string) bool {
	return len(text) >= len("+--+") && text[0] == '+' && strings.Trim(text, "+-=") == "" && strings.Trim(text, "+") != ""
}

func isSimpleBorder(text string) bool {
	return strings.HasPrefix(text, "=") && strings.Contains(text, " ") && strings.Trim(text, "= ") == ""
}

// cells writes a row whose cells are runs of lines.
func (r *rstReader) cells(cells [][]rstLine, role rowRole, at textPlace) {
	row := r.beginRow()
	for _, cell := range cells {
		r.body(cell, at)
		r.endCell(&row, 1)
	}
	r.endRow(row, role)
}

// splitAtColumns cuts a line before each of the given columns, which count as on a screen.
// It does not cut where canCut refuses, so that a cell may span columns.
func splitAtColumns(text string, columns []int, canCut func(before, at rune) bool) []string {
	pieces := make([]string, 1, 2)
	start, column, before, owner := 0, 0, ' ', 0
	for i, r := range text {
		for len(columns) > 0 && column >= columns[0] {
			columns = columns[1:]
			pieces = append(pieces, "")
			if canCut(before, r) {
				pieces[owner], start, owner = text[start:i], i, len(pieces)-1
			}
		}
		kind := width.LookupRune(r).Kind()
		column += pick(kind == width.EastAsianWide || kind == width.EastAsianFullwidth, 2, 1)
		before = r
	}
	pieces[owner] = text[start:]
	return pieces
}

func appendToCells(cells [][]rstLine, pieces []string, number int) [][]rstLine {
	for i, piece := range pieces {
		if i == len(cells) {
			cells = append(cells, nil)
		}
		cells[i] = append(cells[i], newRSTLine(piece, number))
	}
	return cells
}

// gridTable writes a table that is drawn with lines, and returns how many lines it has.
func (r *rstReader) gridTable(lines []rstLine, at textPlace) int {
	var columns []int
	var cells [][]rstLine
	for _, line := range lines {
		for i := 1; line.text[0] == '+' && i < len(line.text)-1; i++ {
			if line.text[i] == '+' {
				columns = append(columns, i)
			}
		}
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	hasHeader := slices.ContainsFunc(lines, func(line rstLine) bool { return strings.HasPrefix(line.text, "+=") })
	role := pick(hasHeader, headerRow, plainRow)
	for _, line := range lines {
		if isGridBorder(line.text) {
			r.cells(cells, role, at)
			cells, role = nil, pick(line.text[1] == '=', dataRow, role)
			continue
		}
		pieces := splitAtColumns(line.text, columns, func(_, at rune) bool { return at == '|' || at == '+' })
		for i, piece := range pieces {
			pieces[i] = pick(strings.Trim(piece, "|+-") == "", "", strings.Trim(piece, "|+"))
		}
		cells = appendToCells(cells, pieces, line.number)
	}
	r.cells(cells, role, at)
	return len(lines)
}

// simpleTable writes a table whose columns are marked by runs of "=", and returns how many lines it has.
func (r *rstReader) simpleTable(lines []rstLine, at textPlace) int {
	top := lines[0]
	var columns []int
	for i := 1; i < len(top.text); i++ {
		if top.text[i] == '=' && top.text[i-1] == ' ' {
			columns = append(columns, i)
		}
	}
	var cells [][]rstLine
	role := plainRow
	for i, line := range lines[1:] {
		rest := lines[i+2:]
		switch {
		case isSimpleBorder(line.text) && (len(rest) == 0 || rest[0].text == ""):
			r.cells(cells, role, at)
			return i + 2
		case isSimpleBorder(line.text):
			r.cells(cells, headerRow, at)
			cells, role = nil, dataRow
			continue
		case strings.HasPrefix(line.text, "--") && strings.Trim(line.text, "- ") == "":
			continue
		case line.text != "" && line.indent < top.indent+columns[0]-1: // text in the first column starts a row
			r.cells(cells, role, at)
			cells = nil
		}
		text := strings.Repeat(" ", max(0, line.indent-top.indent)) + line.text
		pieces := splitAtColumns(text, columns, func(before, _ rune) bool { return before == ' ' })
		cells = appendToCells(cells, pieces, line.number)
	}
	r.cells(cells, role, at)
	return len(lines)
}

func (r *rstReader) tableDirective(d directive, at textPlace) {
	headerRows, _ := strconv.Atoi(d.options["header-rows"])
	var rows [][][]rstLine
	switch d.name {
	case "list-table":
		for _, row := range listItems(d.content) {
			rows = append(rows, listItems(row))
		}
	case "csv-table":
		header := csvCells(d.options["header"], int(r.origin.line))
		headerRows += len(header)
		rows = append(header, csvCells(joinRSTLines(d.content), int(r.origin.line))...)
	default:
		r.body(d.content, at)
	}
	for i, row := range rows {
		r.cells(row, pick(i < headerRows, headerRow, pick(headerRows > 0, dataRow, plainRow)), at)
	}
}

// listItems splits a bullet list into its items, without their bullets.
func listItems(lines []rstLine) (items [][]rstLine) {
	for len(lines) > 0 {
		length := 1
		if lines[0].text != "" {
			length += indentedAfter(lines[1:], lines[0].indent)
			items = append(items, withoutMarker(lines[:length], listMarker(lines)))
		}
		lines = lines[length:]
	}
	return items
}

func csvCells(text string, number int) (rows [][][]rstLine) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.LazyQuotes, reader.TrimLeadingSpace, reader.FieldsPerRecord = true, true, -1
	records, _ := reader.ReadAll() // with lazy quotes, no text is an error
	for _, record := range records {
		rows = append(rows, appendToCells(nil, record, number))
	}
	return rows
}
