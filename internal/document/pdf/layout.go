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
		below := takeTextBelowColumns(&sides)
		defer func() { across = append(across, below...) }()
		// A loose line with short ones next to it is not two columns.
		isLoose := len(sides[0]) == 0 || len(sides[1]) == 0 || rows <= 3 && rowLength(sides[1]) == len(sides[1])
		if isLoose || isSplitTable(sides) || isTaggedList(sides) {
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
	all := splitRows(spans)
	inTable := findTablesAcross(all, gutter)
	for i, row := range all {
		// The last line of a centred title may lie wholly on one side.
		endsTitle := rows == 0 && i > 0 && len(row) == 1 && sameSize(row[0].size, all[i-1][0].size) && !row[0].isApartFrom(&all[i-1][0])
		if inTable[i] || endsTitle || slices.ContainsFunc(row, func(s span) bool { return s.left < gutter-s.size/2 && s.right > gutter+s.size/2 }) {
			endBand()
			across = append(across, row...)
			continue
		}
		rows++
		for _, s := range row {
			sides[s.sideOf(gutter)] = append(sides[s.sideOf(gutter)], s)
		}
	}
	endBand()
	return append(columns, across)
}

// sideOf gives 0 for the left and 1 for the right.
func (s *span) sideOf(gutter float64) int {
	if s.left+s.right < 2*gutter {
		return 0
	}
	return 1
}

func (s *span) isCellSized() bool { return s.right-s.left <= lineOfText*s.size }

// isApartFrom reports whether more than the usual leading lies between a span and one above it.
func (s *span) isApartFrom(above *span) bool {
	const widestLeading = 1.6 // ems
	return s.y-above.y > widestLeading*above.size
}

func splitRows(spans []span) (rows [][]span) {
	for len(spans) > 0 {
		n := rowLength(spans)
		rows, spans = append(rows, spans[:n]), spans[n:]
	}
	return rows
}

// findTablesAcross marks the rows of a table that lies on both sides of the gutter, with no cell
// across it. Each row has cells on both sides, and there is room above and below the table.
func findTablesAcross(rows [][]span, gutter float64) []bool {
	const fewestRows = 3
	inTable := make([]bool, len(rows))
	hasOwnCaption := func(row []span) bool { // so the right side has a table of its own
		return slices.ContainsFunc(row, func(s span) bool { return s.left > gutter && isFloat(s.text+" ") })
	}
	if slices.ContainsFunc(rows, hasOwnCaption) {
		return inTable
	}
	for start := 0; start < len(rows); start++ {
		end := start
		for end < len(rows) && hasCellsAcross(rows[end], gutter) {
			end++
		}
		isTable := end-start >= fewestRows && (start == 0 || rows[start][0].isApartFrom(&rows[start-1][0])) && (end == len(rows) || rows[end][0].isApartFrom(&rows[end-1][0]))
		for ; start < end; start++ {
			inTable[start] = isTable
		}
	}
	return inTable
}

// hasCellsAcross reports whether a row is on both sides of the gutter, on one baseline, and mostly short spans.
func hasCellsAcross(row []span, gutter float64) bool {
	var counts [2]int
	short := 0
	for i := range row {
		s := &row[i]
		if math.Abs(s.y-row[0].y) > 0.1*s.size {
			return false
		}
		counts[s.sideOf(gutter)]++
		if s.isCellSized() {
			short++
		}
	}
	return counts[0] > 0 && counts[1] > 0 && 3*short >= 2*len(row)
}

// takeTextBelowColumns removes from the left side a table or a heading that stands under
// two columns of the same height. It is no part of the left one.
func takeTextBelowColumns(sides *[2][]span) []span {
	const mostLabels = 5
	left, right := sides[0], sides[1]
	if len(left) == 0 || len(right) == 0 {
		return nil
	}
	last := &right[len(right)-1]
	at := slices.IndexFunc(left, func(s span) bool { return s.isApartFrom(last) })
	opensBlock := func(at int) bool {
		return left[at].isApartFrom(&left[at-1]) || left[at].isCellSized() && left[at].left > left[at-1].left+left[at].size && !endsSentence(left[at-1].text)
	}
	if at > 0 && at+1 < len(left) && !opensBlock(at) { // the left one may be a little longer
		at++
	}
	if at >= 0 && len(right) <= mostLabels && !startsLower(left[at].text) && (at == 0 || opensBlock(at)) { // a title, or the last of some authors
		isText, _ := judgeSide(right)
		if !isText || len(right) == 1 {
			sides[0] = left[:at:at]
			return left[at:]
		}
	}
	if at <= 0 || !opensBlock(at) || last.isApartFrom(&left[at-1]) || startsLower(left[at].text) {
		return nil
	}
	isText, _ := judgeSide(left[:at])
	_, hasCells := judgeSide(left[at:])
	runsOn := !endsSentence(left[at-1].text) && slices.ContainsFunc(right[:min(2, len(right))], func(s span) bool { return startsLower(s.text) })
	if !isText || !hasCells && !runsOn {
		return nil
	}
	sides[0] = left[:at:at]
	return left[at:]
}

// findGutter looks for the place with the most lines of text wholly on each
// side. Short spans have no say, so a table is read by rows.
func findGutter(spans []span) (gutter float64, found bool) {
	var lefts, rights []float64
	for _, s := range spans {
		if !s.isCellSized() {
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
	for _, row := range splitRows(spans) {
		l := joinRow(row)
		if l.text != "" {
			lines = append(lines, l)
		}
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
