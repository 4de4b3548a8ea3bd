package pdf

import (
	"cmp"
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
	tabular     bool // it has gaps that no justification explains
}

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
		if rows < 2 || sides[0] == nil || sides[1] == nil { // a short or loose line, not columns
			across, sides, rows = append(append(across, sides[0]...), sides[1]...), [2][]span{}, 0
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
	const lineOfText = 7 // ems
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

// rowLength counts the leading spans that share a line, raised and lowered ones included.
func rowLength(spans []span) int {
	main := spans[0]
	for i, s := range spans {
		if s.y-main.y > 0.7*min(s.size, main.size) {
			return i
		}
		if s.right-s.left > main.right-main.left {
			main = s
		}
	}
	return len(spans)
}

func (p page) lines(number int) (lines []line) {
	backward, all := 0, 0
	for _, s := range p.spans {
		if all += len(s.text); strings.ContainsFunc(s.text, isRightToLeft) {
			backward += len(s.text)
		}
	}
	rightToLeft := 2*backward > all
	for column, spans := range readingOrder(p.spans, rightToLeft, 0) {
		first, left, right := len(lines), math.Inf(1), math.Inf(-1)
		for len(spans) > 0 {
			n := rowLength(spans)
			l := joinRow(spans[:n])
			if backward > 0 {
				l.text = logicalOrder(l.text, rightToLeft)
			}
			if rightToLeft {
				l.left, l.right = -l.right, -l.left
			}
			lines, spans, left, right = append(lines, l), spans[n:], min(left, l.left), max(right, l.right)
		}
		for i := first; i < len(lines); i++ {
			// A quotation or an abstract is narrower than its column.
			nearby := slices.MaxFunc(lines[max(first, i-3):min(len(lines), i+4)], func(a, b line) int { return cmp.Compare(a.right, b.right) }).right
			if nearby-left < 0.4*(right-left) {
				nearby = right
			}
			lines[i].page, lines[i].column, lines[i].columnLeft, lines[i].columnRight = number, column, left, nearby
		}
	}
	return lines
}

func joinRow(row []span) line {
	l := line{span: slices.MaxFunc(row, func(a, b span) int { return len(a.text) - len(b.text) })}
	if len(row) == 1 {
		return l
	}
	slices.SortStableFunc(row, func(a, b span) int { return cmp.Compare(a.left, b.left) })
	var text strings.Builder
	l.left, l.right, l.footnoted = row[0].left, row[0].left, row[0].footnoted
	wideGaps := 0
	for i, s := range row {
		gap := (s.left - l.right) / l.size
		l.right = max(l.right, s.right)
		raised := s.size < 0.9*l.size && s.y < l.y-0.15*l.size && strings.Trim(s.text, "0123456789,-–*∗†‡§[] ") == ""
		switch {
		case i > 0 && s.text == row[i-1].text && s.left-row[i-1].left < 0.1*s.size: // struck twice for bold
			continue
		case raised && i == 0:
			l.footnoted = true
			continue
		case raised && takesFootnote(text.String()):
			continue
		case text.Len() > 0 && gap > wordGap && (gap > 0.6 || !joinsWithoutSpace(text.String(), s.text)):
			text.WriteByte(' ')
		}
		if gap > 1.6 && (i > 1 || listMarkLength(text.String()) == 0) {
			wideGaps += 1 + int(gap/4)
		}
		text.WriteString(s.text)
		l.bold, l.monospaced = l.bold && s.bold, l.monospaced && s.monospaced
	}
	l.text, l.tabular = text.String(), wideGaps >= 2
	return l
}

// takesFootnote tells a word or clause from the base of an exponent.
func takesFootnote(before string) bool {
	word := before[max(0, len(before)-4):]
	return strings.TrimRight(word, `.,;:"”)`) != word || len(word) == 4 && !strings.ContainsAny(word, " 0123456789/")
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
