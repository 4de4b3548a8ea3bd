package linalg

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// table is the layout of a matrix in text, as its first rows show it.
type table struct {
	separator rune // a space stands for any run of white space
	labelled  bool // each row starts with a name or an index
	width     int  // numbers in a row
	firstLine int
}

type textRow struct {
	line int
	text string
}

// readTable reads rows of numbers. It passes over blank rows, # comments, a
// header of names, and the row labels that pandas, R and spreadsheets write.
func readTable(r io.Reader, checkWidth func(int) error) (Matrix, error) {
	var (
		layout         *table
		pending        []textRow
		blocks         [][]float64
		bytes, entries int
	)
	flush := func() (err error) {
		if layout == nil {
			if layout, pending, err = findLayout(pending); err != nil {
				return err
			}
			if err := checkWidth(layout.width); err != nil {
				return err
			}
		}
		rows, err := parallel.Map(pending, layout.parse)
		if entries += len(rows) * layout.width; err == nil && entries > MaxEntries {
			return errTooManyEntries
		}
		blocks, pending, bytes = append(blocks, slices.Concat(rows...)), pending[:0], 0
		return err
	}
	for line := range document.Lines(r, "") {
		if line.Err != nil {
			// Its advice, to name an encoding, is no use for numbers.
			reason, _, _ := strings.Cut(line.Err.Error(), ";")
			return Matrix{}, fmt.Errorf("line %d: %s; expected .npy, or numbers as UTF-8 text", line.Number, reason)
		}
		text := string(line.Bytes)
		if content := strings.TrimLeft(text, " \t,;\""); content == "" || isComment(content) || strings.HasPrefix(content, "sep=") {
			continue
		}
		pending, bytes = append(pending, textRow{line.Number, text}), bytes+len(text)
		if bytes > 1<<20 && len(pending) > 2 {
			if err := flush(); err != nil {
				return Matrix{}, err
			}
		}
	}
	if err := flush(); err != nil {
		return Matrix{}, err
	}
	return Matrix{Rows: entries / layout.width, Cols: layout.width, Stride: layout.width, Data: slices.Concat(blocks...)}, nil
}

// findLayout returns the layout, and the rows without their header.
func findLayout(rows []textRow) (*table, []textRow, error) {
	if len(rows) == 0 {
		return nil, nil, errors.New("holds no numbers")
	}
	second := rows[min(1, len(rows)-1)].text
	t := &table{separator: ' '}
	for _, separator := range ";\t," {
		if strings.ContainsRune(strings.TrimSpace(second), separator) {
			t.separator = separator
			break
		}
	}
	if t.separator == '\t' && strings.Contains(second, ",\t") {
		t.separator = ','
	}
	top, below := t.fields(rows[0].text), t.fields(second)
	// A corner is the cell above the row labels.
	hasCorner := len(top) > 1 && slices.Contains([]string{"", "id", "index", "item"}, strings.ToLower(top[0])) &&
		(t.allNames(top[1:]) || countsUp(top[1:], 0) || countsUp(top[1:], 1) && top[0] != "")
	if hasCorner || t.allNames(top) {
		if rows = rows[1:]; len(rows) == 0 {
			return nil, nil, errors.New("holds no numbers")
		}
		// R's write.table leaves the corner out, and quotes its labels.
		t.labelled = hasCorner || len(below) == len(top)+1 && strings.HasPrefix(second, `"`) || len(below) > 1 && t.startWithNames(rows)
		top = below
	} else if len(top) > 2 && countsUp(top, 0) && strings.Contains(second, ".") {
		return nil, nil, fmt.Errorf("line %d: 0, 1, 2, … may be column numbers or data; delete the line, or write 0.0 if it is data", rows[0].line)
	}
	t.width, t.firstLine = len(top), rows[0].line
	if t.labelled {
		t.width--
	}
	if t.width < 1 {
		return nil, nil, fmt.Errorf("line %d: holds no numbers", t.firstLine)
	}
	return t, rows, nil
}

func (t *table) allNames(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool {
		_, err := t.number(field)
		isName := errors.Is(err, strconv.ErrSyntax) && strings.ContainsFunc(field, unicode.IsLetter) && !unicode.IsDigit(rune(field[0]))
		return !isName || field == "NA" || field[0] == '#'
	})
}

// startWithNames tells a column of labels from a column of numbers with some bad cells.
func (t *table) startWithNames(rows []textRow) bool {
	rows, names := rows[:min(len(rows), 20)], 0
	for _, row := range rows {
		if fields := t.fields(row.text); len(fields) > 0 && t.allNames(fields[:1]) {
			names++
		}
	}
	return 4*names > 3*len(rows)
}

// countsUp recognizes the numbers that stand in for the names of columns.
func countsUp(fields []string, first int) bool {
	for i, field := range fields {
		if field != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// isComment tells a comment from a row that starts with a spreadsheet's error, such as #N/A or #DIV/0!.
func isComment(text string) bool {
	if !strings.HasPrefix(text, "#") {
		return false
	}
	first := text[:strings.IndexAny(text+" ", " \t,;\"")]
	return first != "#N/A" && !strings.ContainsAny(first, "!?")
}

// fields splits a row, and drops the empty cells at its end.
func (t *table) fields(text string) []string {
	var fields []string
	switch {
	case strings.Contains(text, `"`):
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.separator, true, t.separator != '\t'
		fields, _ = reader.Read() // with lazy quotes any line parses
	case t.separator == ' ':
		return strings.Fields(text)
	default:
		fields = strings.Split(text, string(t.separator))
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

func (t *table) number(field string) (float64, error) {
	v, err := ParseDecimal(field)
	if err == nil {
		return v, nil
	}
	field = strings.Replace(field, "−", "-", 1)
	if t.separator == ';' { // the separator of the places that write a decimal comma
		field = strings.Replace(field, ",", ".", 1)
	}
	return ParseDecimal(field)
}

func (t *table) parse(row textRow) ([]float64, error) {
	fields, column := t.fields(row.text), 1
	if t.labelled && len(fields) > 0 {
		fields, column = fields[1:], 2
	}
	values := make([]float64, len(fields))
	for j, field := range fields {
		v, err := t.number(field)
		switch {
		case field == "":
			return nil, fmt.Errorf("line %d, column %d: the cell is empty", row.line, column+j)
		case errors.Is(err, strconv.ErrSyntax):
			return nil, fmt.Errorf("line %d, column %d: %.40q is not a number", row.line, column+j, field)
		case !finite(v):
			return nil, fmt.Errorf("line %d, column %d: %.40s; every entry must be a finite number", row.line, column+j, field)
		}
		values[j] = v
	}
	if len(values) != t.width {
		return nil, fmt.Errorf("ragged rows: line %d has %d numbers and line %d has %d", t.firstLine, t.width, row.line, len(values))
	}
	return values, nil
}

// WriteTable writes m as rows of numbers that read back exactly.
func (m Matrix) WriteTable(w io.Writer, separator byte) error {
	const rowsAtOnce = 64
	lines := make([][]byte, rowsAtOnce)
	for from := 0; from < m.Rows; from += rowsAtOnce {
		count := min(rowsAtOnce, m.Rows-from)
		parallel.For(count, func(i int) {
			line := lines[i][:0]
			for j, v := range m.Row(from + i) {
				if j > 0 {
					line = append(line, separator)
				}
				line = strconv.AppendFloat(line, v, 'g', -1, 64)
			}
			lines[i] = append(line, '\n')
		})
		for _, line := range lines[:count] {
			if _, err := w.Write(line); err != nil {
				return err
			}
		}
	}
	return nil
}
