package matrixfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

type textRow struct {
	line int
	text string
}

// blockBytes is how much text is parsed at once. The first block decides the layout.
const blockBytes = 1 << 20

// tableReader gathers the numbers of a table, a block of rows at a time.
type tableReader struct {
	opts    Options
	layout  *layout
	blocks  [][]float64
	labels  []string
	entries int
}

// readTable reads rows of numbers. It passes over blank rows, # comments and a
// header, and sets aside the row labels that pandas, R and spreadsheets write.
func readTable(r io.Reader, opts Options) (Dense, error) {
	t := tableReader{opts: opts}
	var pending []textRow
	size, plainRows := 0, 0
	for line := range document.Lines(r, opts.Encoding) {
		if line.Err != nil {
			return Dense{}, fmt.Errorf("line %d: %w; a matrix is .npy or text", line.Number, line.Err)
		}
		row := textRow{line.Number, string(line.Bytes)}
		if row.content() == "" || line.Number == 1 && strings.HasPrefix(row.content(), "sep=") {
			continue
		}
		pending = append(pending, row)
		if !strings.HasPrefix(row.content(), "# ") {
			size += len(row.text)
			plainRows++
		}
		if size > blockBytes && plainRows > 2 {
			if err := t.add(pending); err != nil {
				return Dense{}, err
			}
			pending, size = pending[:0], 0
		}
	}
	if err := t.add(pending); err != nil {
		return Dense{}, err
	}
	m := linalg.View(t.entries/t.layout.width, t.layout.width, slices.Concat(t.blocks...))
	if endsWithTotal(m, t.labels) {
		last := m.Rows - 1
		return Dense{linalg.View(last, m.Cols, m.Data), t.labels[:last], "the last row is the total of the others, and is left out"}, nil
	}
	return Dense{Matrix: m, Labels: t.labels, Note: t.layout.note}, nil
}

// endsWithTotal recognizes the row that a spreadsheet adds, by its label and its numbers.
func endsWithTotal(m linalg.Matrix, labels []string) bool {
	const rounding = 1e-3 // of numbers as a sheet shows them
	last := m.Rows - 1
	if labels == nil || last < 2 || !slices.Contains([]string{"total", "grand total", "sum"}, strings.ToLower(labels[last])) {
		return false
	}
	sums := make([]float64, m.Cols)
	for i := range last {
		floats.Add(sums, m.Row(i))
	}
	return floats.Distance(sums, m.Row(last), 2) <= rounding*floats.Norm(sums, 2)
}

func (t *tableReader) add(rows []textRow) (err error) {
	if t.layout == nil {
		t.layout, err = findLayout(rows, t.opts.Kernel)
		if err != nil {
			return err
		}
		if err := t.opts.checkWidth(t.layout.width); err != nil {
			return err
		}
	}
	rows = slices.DeleteFunc(rows, func(row textRow) bool { return !t.layout.isData(row) })
	t.entries += len(rows) * t.layout.width
	parsed, err := parallel.Map(rows, t.layout.parse)
	if err != nil {
		return err
	}
	if t.entries > maxEntries {
		return errTooManyEntries
	}
	block := make([]float64, 0, len(rows)*t.layout.width)
	for _, row := range parsed {
		block = append(block, row.values...)
		if t.layout.labelled {
			t.labels = append(t.labels, row.label)
		}
	}
	t.blocks = append(t.blocks, block)
	return nil
}

type parsedRow struct {
	label  string
	values []float64
}

func (l *layout) parse(row textRow) (parsedRow, error) {
	var parsed parsedRow
	fields, column := l.fields(row.text), 1
	if l.labelled && len(fields) > 0 {
		parsed.label = readLabel(fields[0])
		fields, column = fields[1:], 2
	}
	parsed.values = make([]float64, len(fields))
	for j, field := range fields {
		v, err := l.number(field)
		switch {
		case field == "":
			return parsed, fmt.Errorf("line %d, column %d: the cell is empty", row.line, column+j)
		case errors.Is(err, strconv.ErrSyntax):
			return parsed, fmt.Errorf("line %d, column %d: %.40q is not a number", row.line, column+j, field)
		case !linalg.Finite(v):
			return parsed, fmt.Errorf("line %d, column %d: %.40s; every entry must be a finite number", row.line, column+j, field)
		}
		parsed.values[j] = v
	}
	if len(fields) != l.width {
		return parsed, fmt.Errorf("ragged rows: line %d has %d numbers and line %d has %d", l.firstLine, l.width, row.line, len(fields))
	}
	return parsed, nil
}
