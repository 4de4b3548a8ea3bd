package matrixfile

import (
	"io"
	"strconv"
	"strings"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// WriteTable writes m as rows of numbers that read back exactly. With labels,
// one for each row, it writes them in a first column and adds a header.
func WriteTable(w io.Writer, m linalg.Matrix, labels []string, separator byte) error {
	if labels != nil {
		header := []byte("item")
		for j := range m.Cols {
			header = strconv.AppendInt(append(header, separator), int64(j), 10)
		}
		if _, err := w.Write(append(header, '\n')); err != nil {
			return err
		}
	}
	const rowsAtOnce = 64
	lines := make([][]byte, rowsAtOnce)
	for from := 0; from < m.Rows; from += rowsAtOnce {
		count := min(rowsAtOnce, m.Rows-from)
		parallel.For(count, func(i int) {
			line, row := lines[i][:0], m.Row(from+i)
			if labels != nil {
				line = append(appendLabel(line, labels[from+i]), separator)
			}
			for j, v := range row {
				if j > 0 {
					line = append(line, separator)
				}
				line = strconv.AppendFloat(line, v, 'g', -1, 64)
				if from+i == 0 && j == 0 && v == 0 && len(row) > 1 && row[1] == 1 {
					line = append(line, ".0"...) // or the row could be taken for a header
				}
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

// formulaStarts are the characters that make a spreadsheet run a cell. A label
// that starts with one is written after an apostrophe, and read back without it.
const formulaStarts = "=+-@"

func appendLabel(line []byte, label string) []byte {
	if startsFormula(label) {
		label = "'" + label
	}
	return append(line, `"`+strings.ReplaceAll(label, `"`, `""`)+`"`...)
}

func readLabel(field string) string {
	if startsFormula(field) {
		field = strings.TrimPrefix(field, "'")
	}
	return strings.Clone(field) // so that the row's text can be freed
}

func startsFormula(label string) bool {
	return strings.IndexAny(strings.TrimLeft(label, "'"), formulaStarts) == 0
}
