package matrixfile

// A Matrix Market file is a banner, comments, a line of sizes, and an entry on
// each line. The entries are cut into pieces at line ends and parsed on all
// cores, straight into the arrays that the matrix keeps when they come by rows.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dppsum/internal/decimal"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

// maxSparseSide is the most rows, and the most columns, of a Matrix Market file.
const maxSparseSide = 1 << 24

// marketPieceBytes is enough text to pay for handing it to another core.
const marketPieceBytes = 1 << 18

type marketHeader struct {
	array, pattern      bool
	mirror              float64 // what an entry is multiplied by across the diagonal; 0 for a general matrix
	rows, cols, entries int
}

// ParseMatrixMarket reads a real matrix in either layout and any symmetry, from
// under 2 GiB of text. Repeated entries are added up and zeros are dropped.
func ParseMatrixMarket(text string) (*linalg.Sparse, error) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	header, body, line, err := parseMarketHeader(text)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	t, err := header.parseEntries(body, line+1)
	if err != nil {
		return nil, err
	}
	if len(t.Value) != header.entries {
		return nil, fmt.Errorf("line %d promises %d entries, but the file has %d", line, header.entries, len(t.Value))
	}
	if header.array {
		header.placeArray(t)
	}
	if header.mirror != 0 {
		for n, value := range t.Value {
			if t.Row[n] != t.Column[n] {
				t.Row, t.Column, t.Value = append(t.Row, t.Column[n]), append(t.Column, t.Row[n]), append(t.Value, header.mirror*value)
			}
		}
	}
	return t.Compress(header.rows, header.cols), nil
}

// parseMarketHeader also returns the text after the header and the number of its last line.
func parseMarketHeader(text string) (h marketHeader, rest string, number int, err error) {
	bannerRead := false
	for rest = text; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		line, number = strings.TrimSpace(line), number+1
		if line == "" || bannerRead && line[0] == '%' {
			continue
		}
		fields := strings.Fields(strings.ToLower(line[:min(len(line), 1024)]))
		if bannerRead {
			return h, rest, number, h.parseSizes(fields)
		}
		if err := h.parseBanner(fields); err != nil {
			return h, rest, number, err
		}
		bannerRead = true
	}
	return h, rest, max(1, number), errors.New("the file ends before a Matrix Market banner and the matrix's sizes")
}

func (h *marketHeader) parseBanner(fields []string) error {
	if len(fields) < 5 || strings.TrimLeft(fields[0], "%") != "matrixmarket" || fields[1] != "matrix" {
		return errors.New("not a Matrix Market file, which starts like '%%MatrixMarket matrix coordinate real general'")
	}
	for i, allowed := range [][]string{
		{"coordinate", "array"},
		{"real", "double", "integer", "unsigned-integer", "pattern"},
		{"general", "symmetric", "skew-symmetric"},
	} {
		if !slices.Contains(allowed, fields[2+i]) {
			return fmt.Errorf("%.40q is not supported; expected one of %s", fields[2+i], strings.Join(allowed, ", "))
		}
	}
	h.array, h.pattern = fields[2] == "array", fields[3] == "pattern"
	if h.array && h.pattern {
		return errors.New("an array cannot be a pattern")
	}
	h.mirror = map[string]float64{"symmetric": 1, "skew-symmetric": -1}[fields[4]]
	return nil
}

func (h *marketHeader) parseSizes(fields []string) error {
	sizes, names := []*int{&h.rows, &h.cols, &h.entries}, "rows, columns and entries"
	if h.array {
		sizes, names = sizes[:2], "rows and columns"
	}
	malformed := fmt.Errorf("expected the numbers of %s, found %.60q", names, strings.Join(fields, " "))
	if len(fields) != len(sizes) {
		return malformed
	}
	for i, size := range sizes {
		number, err := strconv.Atoi(fields[i])
		if err != nil || number < 0 {
			return malformed
		}
		*size = number
	}
	switch {
	case max(h.rows, h.cols) > maxSparseSide:
		return fmt.Errorf("%d × %d is over the limit of %d rows or columns", h.rows, h.cols, maxSparseSide)
	case h.mirror != 0 && h.rows != h.cols:
		return fmt.Errorf("a symmetric matrix must be square, not %d × %d", h.rows, h.cols)
	case h.array && h.mirror == 0:
		h.entries = h.rows * h.cols
	case h.array:
		h.entries = h.rows * (h.rows + int(h.mirror)) / 2
	}
	return nil
}

// marketPiece is a run of whole lines, with room for its entries from slot on.
type marketPiece struct {
	text                string
	line, slot, entries int
	err                 error
}

func (h *marketHeader) parseEntries(body string, line int) (linalg.Triplets, error) {
	var pieces []marketPiece
	// Neither the header's promise nor a run of blank lines may decide what is allocated.
	slots, shortest := 0, len("1 1\n")
	if h.array {
		shortest = len("1\n")
	}
	for body != "" {
		end := min(len(body), marketPieceBytes)
		rest, _, _ := strings.Cut(body[end:], "\n")
		end = min(len(body), end+len(rest)+1)
		lines := strings.Count(body[:end], "\n")
		pieces = append(pieces, marketPiece{text: body[:end], line: line, slot: slots})
		body, line = body[end:], line+lines
		slots += min(lines, end/shortest)
		if body == "" {
			slots++
		}
	}
	t := linalg.Triplets{Row: make([]int32, slots), Column: make([]int32, slots), Value: make([]float64, slots)}
	parallel.For(len(pieces), func(i int) { h.parsePiece(&pieces[i], t) })
	n := 0
	for _, piece := range pieces {
		if piece.err != nil {
			return t, fmt.Errorf("line %d: %w", piece.line, piece.err)
		}
		from, to := piece.slot, piece.slot+piece.entries
		if from != n {
			copy(t.Row[n:], t.Row[from:to])
			copy(t.Column[n:], t.Column[from:to])
			copy(t.Value[n:], t.Value[from:to])
		}
		n += piece.entries
	}
	return linalg.Triplets{Row: t.Row[:n], Column: t.Column[:n], Value: t.Value[:n]}, nil
}

func (h *marketHeader) parsePiece(piece *marketPiece, t linalg.Triplets) {
	slot, number := piece.slot, piece.line
	for line := range strings.Lines(piece.text) {
		line = trimBlanks(line)
		if line != "" && line[0] != '%' {
			row, column, value, err := h.parseEntry(line)
			if err != nil {
				piece.line, piece.err = number, err
				return
			}
			t.Row[slot], t.Column[slot], t.Value[slot] = int32(row-1), int32(column-1), value
			slot++
		}
		number++
	}
	piece.entries = slot - piece.slot
}

func (h *marketHeader) parseEntry(line string) (row, column int, value float64, err error) {
	rest := line
	if !h.array {
		row, rest = cutIndex(rest)
		column, rest = cutIndex(rest)
		switch {
		case row < 0 || column < 0 || h.pattern != (rest == ""):
			return 0, 0, 0, fmt.Errorf("expected a row, a column and, unless the matrix is a pattern, a value; found %.60q", line)
		case row < 1 || row > h.rows || column < 1 || column > h.cols:
			return 0, 0, 0, fmt.Errorf("%.60q lies outside the %d × %d matrix, whose rows and columns count from 1", line, h.rows, h.cols)
		case h.pattern:
			return row, column, 1, nil
		}
	}
	value, err = decimal.Parse(rest)
	if err != nil || !linalg.Finite(value) {
		return 0, 0, 0, fmt.Errorf("%.60q is not a finite number, such as 2 or 1.5e-3", rest)
	}
	return row, column, value, nil
}

// cutIndex reads the whole number that starts s, or -1, and the blanks after it.
func cutIndex(s string) (index int, rest string) {
	i := 0
	for ; i < len(s) && s[i]-'0' < 10; i++ {
		index = min(index*10+int(s[i]-'0'), maxSparseSide+1)
	}
	if i == 0 || i < len(s) && s[i] > ' ' {
		return -1, s
	}
	for i < len(s) && s[i] <= ' ' {
		i++
	}
	return index, s[i:]
}

func trimBlanks(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

// placeArray gives an array's values their places: down each column, from the
// diagonal if it is symmetric and from below it if skew.
func (h *marketHeader) placeArray(t linalg.Triplets) {
	n := 0
	for column := range h.cols {
		first := 0
		if h.mirror != 0 {
			first = column + (1-int(h.mirror))/2
		}
		for row := first; row < h.rows; row++ {
			t.Row[n], t.Column[n] = int32(row), int32(column)
			n++
		}
	}
}
