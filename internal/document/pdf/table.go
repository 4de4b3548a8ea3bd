package pdf

import (
	"math"
	"slices"
	"strings"

	"dppsum/internal/document/notation"
)

// cellGap is the least room between cells that no rule parts, in ems.
const cellGap = 0.8

// cellsAcross parts a line at its wide gaps. A list's mark is no cell.
func (l *line) cellsAcross() (cells []line) {
	if l.pieces == nil {
		return []line{*l}
	}
	start, right := 0, l.pieces[0].right
	for i := 1; i <= len(l.pieces); i++ {
		if i == len(l.pieces) || l.pieces[i].left-right > cellGap*l.size && (i > 1 || listMarkLength(l.pieces[0].text+" ") == 0) {
			cell := joinRow(slices.Clone(l.pieces[start:i]))
			cell.page = l.page
			cells, start = append(cells, cell), i
		}
		if i < len(l.pieces) {
			right = max(right, l.pieces[i].right)
		}
	}
	return cells
}

// markAligned finds the rows of tables whose gaps are narrow, by the cells above and below them.
func markAligned(lines []line) {
	before := 0 // the cells that the line before shares with the one before it
	for i := 1; i < len(lines); i++ {
		shared := sharedColumns(&lines[i-1], &lines[i])
		if shared >= 2 || shared == 1 && before >= 1 {
			lines[i-1].aligned, lines[i].aligned = true, true
		}
		if shared >= 1 && before >= 1 {
			lines[i-2].aligned = true
		}
		before = shared
	}
}

// sharedColumns counts the cells after the first that have the same edge or middle in two lines.
func sharedColumns(a, b *line) (shared int) {
	const slack, farthest = 0.15, 3 // ems
	if len(a.pieces) < 2 || len(b.pieces) < 2 || b.y-a.y > farthest*b.size {
		return 0
	}
	above, below := a.pieces[1:], b.pieces[1:]
	if listMarkLength(a.pieces[0].text+" ") > 0 {
		above = above[1:]
	}
	for len(above) > 0 && len(below) > 0 {
		left, right := above[0].left-below[0].left, above[0].right-below[0].right
		// The last words of justified lines end at one place too.
		endsAlike := math.Abs(right) < slack*b.size && (len(above) > 1 || strings.ContainsAny(above[0].text, "0123456789"))
		previous := a.pieces[len(a.pieces)-len(above)-1]
		isApart := above[0].left-previous.right > cellGap*a.size && !isSentenceBreak(previous.text, above[0].text)
		if isApart && (math.Abs(left) < slack*b.size || endsAlike || math.Abs(left+right) < slack*b.size) {
			shared++
		}
		if right < 0 {
			above = above[1:]
		} else {
			below = below[1:]
		}
	}
	return shared
}

func hasLeaders(text string) bool {
	return strings.Contains(text, ". . . . .") || strings.Contains(text, "......")
}

// tableRow reads the row that the lines start with, and the lines in which its
// cells wrap. It uses no line if they start with anything else.
func (body typeface) tableRow(lines []line) (cells [][]line, used int) {
	first := &lines[0]
	switch {
	case first.cells != nil:
		return *first.cells, 1
	case hasLeaders(first.text):
		return [][]line{{*first}}, 1
	case !first.tabular && !first.aligned, body.isCode(first):
		return nil, 0
	}
	heads := first.cellsAcross()
	if len(heads) < 2 || len(heads) <= 3 && isFormula(first.text) || !first.aligned && isStretched(heads) {
		return nil, 0
	}
	for _, head := range heads {
		cells = append(cells, []line{head})
	}
	for used = 1; used < len(lines); used++ {
		next := &lines[used]
		drop := (next.y - lines[used-1].y) / next.size
		if drop < 0 || drop > 1.1*body.leading || next.cells != nil || next.column != first.column || !sameSize(next.size, first.size) {
			break
		}
		if !wrapInto(cells, next.cellsAcross()) {
			if !first.aligned && !next.tabular && startsLower(next.text) && !endsSentence(first.text) {
				return nil, 0 // a loose line of a justified paragraph
			}
			break
		}
	}
	if len(cells) == 2 && (len(cells[1]) > 2 || isSentence(cells[1][len(cells[1])-1].text) || isProse(cells[1])) {
		return nil, 0 // a paragraph with a label
	}
	return cells, used
}

// isStretched reports whether cells are only the words of a justified line: all gaps are the same.
func isStretched(cells []line) bool {
	const fewestWords, slack = 5, 0.1 // ems
	even := 0
	for i := 2; i < len(cells); i++ {
		if startsLower(cells[i].text) && math.Abs(cells[i].left-cells[i-1].right-cells[i-1].left+cells[i-2].right) < slack*cells[i].size {
			even++
		}
	}
	return len(cells) >= fewestWords && 2*even >= len(cells)
}

// wrapInto adds each piece of a line to the cell above it, unless the line is a row of its own.
func wrapInto(cells [][]line, pieces []line) bool {
	places := make([]int, len(pieces))
	lower, column := 0, 0
	for i, piece := range pieces {
		for column+1 < len(cells) && cells[column][0].right < piece.left && cells[column+1][0].left < piece.right {
			column++
		}
		if column+1 < len(cells) && piece.right > cells[column+1][0].left || i > 0 && places[i-1] == column {
			return false
		}
		places[i] = column
		if startsLower(piece.text) && !startsLower(cells[column][0].text) {
			lower++
		}
	}
	isIndented := places[0] > 0 && len(pieces) < len(cells) && !notation.IsWholeNumber(pieces[0].text[:min(1, len(pieces[0].text))])
	if lower < len(pieces) && !isIndented {
		return false
	}
	for i, piece := range pieces {
		cells[places[i]] = append(cells[places[i]], piece)
	}
	return true
}

func isSentence(text string) bool {
	const fewestWords = 5
	return endsSentence(text) && !strings.HasSuffix(text, ":") && strings.Count(text, " ") >= fewestWords-1
}

// isProse reports whether a cell holds running text, which the table only lays out.
func isProse(cell []line) bool {
	const withStop, without = 100, 300 // bytes
	length := 0
	for _, l := range cell {
		length += len(l.text)
	}
	return length >= without || length >= withStop && endsSentence(cell[len(cell)-1].text)
}

// appendRow adds a row of a table. Its running text follows it as paragraphs.
func (body typeface) appendRow(passages []passage, first line, cells [][]line) []passage {
	row := passage{role: Table, lines: []line{first}, cells: cells}
	var prose []passage
	for i, cell := range cells {
		for j := range cell {
			cell[j].page = first.page
		}
		if !isProse(cell) || hasLeaders(cell[0].text) {
			continue
		}
		setColumn(cell, first.column)
		for len(cell) > 0 {
			n := body.paragraphLength(cell)
			role := Body
			if listMarkLength(cell[0].text) > 0 {
				role = Item
			}
			prose, cell = append(prose, passage{role: role, lines: cell[:n:n], inCell: true}), cell[n:]
		}
		cells[i] = nil
	}
	if slices.ContainsFunc(cells, func(cell []line) bool { return cell != nil }) {
		passages = append(passages, row)
	}
	return append(passages, prose...)
}

func widthOf(spans []span) float64 {
	left, right := math.Inf(1), math.Inf(-1)
	for _, s := range spans {
		left, right = min(left, s.left), max(right, s.right)
	}
	return right - left
}

// judgeSide reports whether spans are mostly running text, and whether many are short cells.
func judgeSide(side []span) (isText, hasCells bool) {
	whole := widthOf(side)
	all, inFullLines, inCells, cells := 0, 0, 0, 0
	for _, s := range side {
		width := s.right - s.left
		all += len(s.text)
		switch {
		case s.isCellSized():
			inCells += len(s.text)
			cells++
		case width > 0.8*whole && width > 2*lineOfText*s.size && !endsSentence(s.text):
			inFullLines += len(s.text)
		}
	}
	return 2*inFullLines > all, 2*inCells > all || 5*cells >= 2*len(side)
}

// isSplitTable reports whether the two sides of a gutter are the columns of one
// table: neither is running text, and the cells of one stand beside those of the other.
func isSplitTable(sides [2][]span) bool {
	const fewestRows = 3
	short := -1
	for i, side := range sides {
		isText, hasCells := judgeSide(side)
		if isText || i == 0 && slices.ContainsFunc(side, func(s span) bool { return hasLeaders(s.text) }) { // contents in two columns
			return false
		} else if hasCells {
			short = i
		}
	}
	return short >= 0 && len(sides[short]) >= fewestRows && standsBeside(sides[short], sides[1-short])
}

// isTaggedList reports whether the left side is only the tags of the text on the right.
func isTaggedList(sides [2][]span) bool {
	const widestTags = 0.75 // of the text
	isText, hasCells := judgeSide(sides[0])
	return hasCells && !isText && len(sides[0]) <= len(sides[1]) && widthOf(sides[0]) < widestTags*widthOf(sides[1]) && standsBeside(sides[0], sides[1])
}

// standsBeside reports whether most cells share their baseline with a span of the other side.
func standsBeside(cells, other []span) bool {
	beside := 0
	for _, s := range cells {
		for len(other) > 1 && other[0].y < s.y-0.2*s.size {
			other = other[1:]
		}
		if math.Abs(other[0].y-s.y) < 0.2*s.size {
			beside++
		}
	}
	return 3*beside >= 2*len(cells)
}
