package document

import (
	"fmt"
	"iter"
	"strings"
)

// oneColumn is the separator of a table that has none. Clean text has no such byte.
const oneColumn = 0

// readCSV reads a column of values parted by commas, semicolons, tabs or bars.
func readCSV(in input) (*Document, error) { return readRecords(in, scanCSV) }

func scanCSV(in *scan) error {
	text, _ := clean(in.text)
	separator, h := findSeparator(text, in.Field)
	switch {
	case strings.TrimSpace(text) == "":
		return nil
	case in.Field == "" && in.Lines:
		separator, h = oneColumn, header{}
	case h.cells == nil:
		for r := range csvRows(text, ',') {
			if r.err != nil {
				return r.err
			}
		}
		fallthrough
	case h.column < 0:
		return in.missingField(in.Field, h.cells)
	}
	const shortestRow = 16 // bytes; a file of blank lines must not reserve more than it could hold
	in.expect(min(strings.Count(text, "\n")+1, len(text)/shortestRow), len(text))
	return in.scanRows(func(yield func(row) bool) {
		for r := range csvRows(text, separator) {
			if n := len(h.cells); n > 0 && r.number > h.number && len(r.cells) > n && (row{cells: r.cells[n:]}).filled() > 0 {
				r.err = fmt.Errorf("line %d: %d cells, but the header has %d; a cell that holds %q needs quotation marks around it", r.line, len(r.cells), n, separator)
			}
			if !yield(r) {
				return
			}
		}
	}, h)
}

func hasColumn(text, field string) bool {
	head, _ := clean(text[:min(len(text), sniffBytes)])
	_, h := findSeparator(head, field)
	return h.column >= 0
}

// findSeparator picks the separator under which the header has the field and
// the most columns. Without the field, it picks the one that reaches a header soonest.
func findSeparator(text, field string) (separator byte, best header) {
	best.column = -1
	for _, candidate := range []byte{oneColumn, '\t', ',', ';', '|'} {
		h := findHeader(csvRows(text, candidate), field)
		better := h.filled() > best.filled()
		switch {
		case h.column >= 0 != (best.column >= 0):
			better = h.column >= 0
		case h.column < 0 && h.number != best.number && h.filled() > 1 && best.filled() > 1:
			better = h.number < best.number
		}
		if better {
			separator, best = candidate, h
		}
	}
	if best.column < 0 && best.filled() > 1 && isRagged(csvRows(text, separator), best) {
		return oneColumn, findHeader(csvRows(text, oneColumn), field)
	}
	return separator, best
}

// isRagged reports whether the supposed header is only a line of text with a separator in it.
func isRagged(rows iter.Seq[row], h header) bool {
	alike, others := 0, 0
	for r := range rows {
		if len(r.cells) == len(h.cells) {
			alike++
		} else {
			others++
		}
		if alike+others == 50 {
			break
		}
	}
	return h.number > 1 && alike <= others
}

// csvRows splits clean text as RFC 4180 does, but takes quotation marks that do
// not enclose a whole cell as text. (encoding/csv either refuses such a file or
// silently swallows the following rows.)
func csvRows(text string, separator byte) iter.Seq[row] {
	return func(yield func(row) bool) {
		r := row{line: 1}
		for rest := text; rest != ""; {
			r.cells, r.number = r.cells[:0], r.number+1
			start := rest
			for more := true; more; {
				cell, length, ok := cutCell(rest, separator)
				if !ok {
					yield(row{err: fmt.Errorf("line %d: a quotation mark opens a cell and is not closed", r.line)})
					return
				}
				more = length < len(rest) && rest[length] == separator
				r.cells, rest = append(r.cells, cell), rest[min(length+1, len(rest)):]
			}
			if r.filled() > 0 && !yield(r) {
				return
			}
			r.line += strings.Count(start[:len(start)-len(rest)], "\n")
		}
	}
}

// cutCell returns the first cell and the offset of the separator or line end after it.
func cutCell(text string, separator byte) (cell string, length int, ok bool) {
	inner, quoted := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if quoted {
		end := closingQuote(inner)
		if end >= 0 {
			after := strings.TrimLeft(inner[end+1:], " ")
			if after == "" || after[0] == separator || after[0] == '\n' {
				return strings.ReplaceAll(inner[:end], `""`, `"`), len(text) - len(after), true
			}
		}
		if (end < 0 || strings.Contains(inner[:end], "\n")) && separator != '\t' && separator != oneColumn {
			return "", 0, false
		}
	}
	for length < len(text) && text[length] != separator && text[length] != '\n' {
		length++
	}
	return text[:length], length, true
}

func closingQuote(text string) int {
	for at := 0; ; at += 2 {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		if !strings.HasPrefix(text[at:], `""`) {
			return at
		}
	}
}
