package document

import (
	"iter"
	"slices"
	"strings"
)

// header is the row that names a table's columns.
type header struct {
	row
	column int // of the field, or -1
	// labels are further rows of the header, as survey tools write them.
	labels    [][]string
	lastLabel int // its row number
}

// findHeader looks for the field in the top rows, down to the first that is as
// full as any: those above a header hold a title or a date. If the field is not
// there, the result is the likeliest header.
func findHeader(rows iter.Seq[row], field string) header {
	const lookAhead = 50
	var top []row
	widest := 0
	for r := range rows {
		if r.err != nil || len(top) == lookAhead {
			break
		}
		r.cells = slices.Clone(r.cells)
		top, widest = append(top, r), max(widest, r.filled())
	}
	found, likeliest := header{column: -1}, header{column: -1}
	for i, r := range top {
		columns := columnsOf(r.cells, field)
		if columns != nil && found.filled() < min(2, r.filled()) {
			found = header{row: r, column: columns[0]}
			for _, label := range labelRows(r.cells, top[i+1:]) {
				found.labels, found.lastLabel = append(found.labels, label.cells), label.number
			}
		}
		if likeliest.cells == nil && !r.hidden && r.filled() >= min(widest, max(2, widest*3/4)) {
			likeliest.row = r
		}
		if r.filled() == widest && widest > 1 {
			break
		}
	}
	if found.column < 0 {
		return likeliest
	}
	return found
}

// labelRows returns the rows under the names that hold questions or a tool's
// own ids. Qualtrics writes two in CSV and one in XLSX, and SurveyMonkey one.
func labelRows(names []string, below []row) []row {
	below = below[:min(2, len(below))]
	last := -1
	for i, r := range below {
		for column, cell := range r.cells[:min(len(r.cells), len(names))] {
			spelledOut := i == 0 && cell != names[column] && isQualtricsName(names[column]) &&
				strings.EqualFold(strings.ReplaceAll(cell, " ", ""), names[column])
			if spelledOut || strings.HasPrefix(cell, `{"ImportId"`) || strings.HasPrefix(cell, `{'ImportId'`) || i == 0 && cell == "Open-Ended Response" {
				last = i
			}
		}
	}
	return below[:last+1]
}

func isQualtricsName(name string) bool {
	return slices.Contains([]string{"StartDate", "EndDate", "RecordedDate", "ResponseId"}, name)
}

// repeats reports whether a row is part of the header, which comes again where files were joined.
func (h header) repeats(r row) bool {
	if slices.Equal(r.cells, h.cells) || r.number <= h.lastLabel {
		return true
	}
	return slices.ContainsFunc(h.labels, func(label []string) bool { return slices.Equal(r.cells, label) })
}

// columnsOf returns the columns that have exactly that name, or else those whose name is much the same.
func columnsOf(names []string, field string) []int {
	var exact, alike []int
	for column, name := range names {
		if name == field && field != "" {
			exact = append(exact, column)
		} else if sameField(name, field) {
			alike = append(alike, column)
		}
	}
	if exact != nil {
		return exact
	}
	return alike
}

// sameField ignores letter case, white space and the form of accents.
func sameField(name, field string) bool {
	if len(name) > 4*len(field)+16 || field == "" {
		return false
	}
	return strings.EqualFold(foldedValue(name), foldedValue(field))
}
