package pdf

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// line is a row of spans within one column.
type line struct {
	span
	page        int
	column      int     // counted through the page
	columnRight float64 // where the longest line nearby ends
	columnLeft  float64
	tabular     bool   // it has gaps that no justification explains
	aligned     bool   // it has gaps where the lines next to it have them
	pieces      []span // from left to right, if it has more than one
}

// lineOfText is the width, in ems, from which a span is not just a cell or a label.
const lineOfText = 7

// readingOrder splits spans, sorted from the top down, into columns. It finds
// the likeliest gutter; rows that cross it, such as a title or a wide table,
// cut the page into bands, and each band is read one side after the other.
func readingOrder(spans []span, rightToLeft bool, depth int) (columns [][]span) {
	gutter, found := findGutter(spans)
	if !found || depth == 6 {
		return [][]span{spans}
	}
	var sides [2][]span
	var across []span
	rows := 0 // in the band
	endBand := func() {
		// A loose line with short ones next to it is not two columns.
		isLoose := sides[0] == nil || sides[1] == nil || rows <= 3 && rowLength(sides[1]) == len(sides[1])
		if isLoose || isSplitTable(sides) {
			across, sides, rows = append(across, sortedDown(append(sides[0], sides[1]...))...), [2][]span{}, 0
			return
		}
		columns, across = append(columns, across), nil
		if rightToLeft {
			sides[0], sides[1] = sides[1], sides[0]
		}
		for _, side := range sides {
			columns = append(columns, readingOrder(side, rightToLeft, depth+1)...)
		}
		sides, rows = [2][]span{}, 0
	}
	for len(spans) > 0 {
		row := spans[:rowLength(spans)]
		spans = spans[len(row):]
		if slices.ContainsFunc(row, func(s span) bool { return s.left < gutter-s.size/2 && s.right > gutter+s.size/2 }) {
			endBand()
			across = append(across, row...)
			continue
		}
		rows++
		for _, s := range row {
			if s.left+s.right < 2*gutter {
				sides[0] = append(sides[0], s)
			} else {
				sides[1] = append(sides[1], s)
			}
		}
	}
	endBand()
	return append(columns, across)
}

// findGutter looks for the place with the most lines of text wholly on each
// side. Short spans have no say, so a table is read by rows.
func findGutter(spans []span) (gutter float64, found bool) {
	var lefts, rights []float64
	for _, s := range spans {
		if s.right-s.left > lineOfText*s.size {
			lefts, rights = append(lefts, s.left), append(rights, s.right)
		}
	}
	slices.Sort(lefts)
	slices.Sort(rights)
	best := 0
	for i, left := range lefts {
		before, after := sort.SearchFloat64s(rights, left), len(lefts)-i
		if before*after > best && before+after >= 4 {
			best, gutter = before*after, (3*rights[before-1]+left)/4
		}
	}
	return gutter, best > 0
}

// lines puts a page's text in reading order.
func (p page) lines() []line {
	backward, all := 0, 0
	for _, s := range p.spans {
		all += len(s.text)
		if strings.ContainsFunc(s.text, isRightToLeft) {
			backward += len(s.text)
		}
	}
	rightToLeft := 2*backward > all
	lines := make([]line, 0, len(p.spans))
	for column, spans := range readingOrder(p.spans, rightToLeft, 0) {
		first := len(lines)
		lines = appendLines(lines, spans)
		markAligned(lines[first:])
		for i := first; backward > 0 && i < len(lines); i++ {
			lines[i].reorder(rightToLeft)
		}
		setColumn(lines[first:], column)
	}
	return lines
}

// appendLines makes lines of spans that are sorted from the top down.
func appendLines(lines []line, spans []span) []line {
	for len(spans) > 0 {
		n := rowLength(spans)
		l := joinRow(spans[:n])
		if l.text != "" {
			lines = append(lines, l)
		}
		spans = spans[n:]
	}
	return lines
}

// setColumn tells lines where their column starts and ends.
func setColumn(lines []line, column int) {
	left, right := math.Inf(1), math.Inf(-1)
	for i := range lines {
		left, right = min(left, lines[i].left), max(right, lines[i].right)
	}
	for i := range lines {
		// A quotation or an abstract is narrower than its column.
		nearby := lines[i].right
		for j := max(0, i-3); j < min(len(lines), i+4); j++ {
			nearby = max(nearby, lines[j].right)
		}
		if nearby-left < 0.4*(right-left) {
			nearby = right
		}
		lines[i].column, lines[i].columnLeft, lines[i].columnRight = column, left, nearby
	}
}

// reorder puts a line with right-to-left text in logical order, and mirrors it if the whole page runs that way.
func (l *line) reorder(rightToLeft bool) {
	l.text = logicalOrder(l.text, rightToLeft)
	if rightToLeft {
		l.left, l.right = -l.right, -l.left
		slices.Reverse(l.pieces)
	}
	for i := range l.pieces {
		piece := line{span: l.pieces[i]}
		piece.reorder(rightToLeft)
		l.pieces[i] = piece.span
	}
	if l.cells == nil {
		return
	}
	if rightToLeft {
		slices.Reverse(*l.cells)
	}
	for _, cell := range *l.cells {
		for i := range cell {
			cell[i].reorder(rightToLeft)
		}
	}
}

// logicalOrder turns a line as drawn, from left to right, into the order in which it is read.
func logicalOrder(text string, rightToLeft bool) string {
	if !strings.ContainsFunc(text, isRightToLeft) {
		return text
	}
	runes := []rune(text)
	isForward := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !isRightToLeft(r) }
	inRun, endsRun := isRightToLeft, isForward
	if rightToLeft {
		slices.Reverse(runes)
		inRun, endsRun = isForward, isRightToLeft
	}
	for start := 0; start < len(runes); start++ {
		if !inRun(runes[start]) {
			continue
		}
		last := start
		for i := start; i < len(runes) && !endsRun(runes[i]); i++ {
			if inRun(runes[i]) {
				last = i
			}
		}
		slices.Reverse(runes[start : last+1])
		start = last
	}
	return string(runes)
}
