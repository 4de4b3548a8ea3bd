package document

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// row is a row of a table that is not empty. Its cells are valid until the next row.
type row struct {
	cells        []string
	number, line int // as a spreadsheet and a text editor count
	err          error
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// header is the row that names a table's columns.
type header struct {
	row
	column int // of the field, or -1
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
	for _, r := range top {
		if column := columnOf(r.cells, field); column >= 0 && found.filled() < min(2, r.filled()) {
			found = header{r, column}
		}
		if likeliest.cells == nil && r.filled() >= min(widest, max(2, widest*3/4)) {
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

func columnOf(names []string, field string) int {
	if exact := slices.Index(names, field); exact >= 0 && field != "" {
		return exact
	}
	return slices.IndexFunc(names, func(name string) bool { return sameField(name, field) })
}

// sameField ignores letter case, white space and the form of accents.
func sameField(name, field string) bool {
	if len(name) > 4*len(field)+16 || field == "" {
		return false
	}
	if strings.EqualFold(name, field) {
		return true
	}
	name, _ = clean(name)
	field, _ = clean(field)
	return slices.EqualFunc(strings.Fields(name), strings.Fields(field), strings.EqualFold)
}

// scanRows visits each row under the header.
func (s *scan) scanRows(rows iter.Seq[row], h header) error {
	columns := []int{h.column}
	for _, field := range s.fields[1:] {
		column := columnOf(h.cells, field)
		if column < 0 {
			return missingField(field, h.cells)
		}
		columns = append(columns, column)
	}
	values := make([][]string, len(columns))
	for r := range rows {
		if r.err != nil {
			return r.err
		}
		// A header is repeated where files were joined.
		if r.number > h.number && h.column < len(r.cells) && !slices.Equal(r.cells, h.cells) {
			for i, column := range columns {
				values[i] = r.cells[min(column, len(r.cells)):min(column+1, len(r.cells))]
			}
			s.visit(Row{r.number, r.line, values})
		}
	}
	return nil
}

// missingField lists the fields that there are. Without --field, a table is not a document.
func missingField(field string, names []string) error {
	const shown = 40
	var quoted []string
	for _, name := range names {
		if name = strings.TrimSpace(name); name != "" && len(quoted) <= shown {
			if q := fmt.Sprintf("%.80q", name); !slices.Contains(quoted, q) {
				quoted = append(quoted, q)
			}
		}
	}
	if len(quoted) > shown {
		quoted[shown] = "and more"
	}
	list := "the fields are " + strings.Join(quoted, ", ")
	if len(quoted) == 0 {
		list = "there are no fields"
	}
	if field == "" {
		return unsupportedError{fmt.Errorf("name the field that holds the text with --field; %s", list)}
	}
	return fmt.Errorf("no field %q; %s", field, list)
}
