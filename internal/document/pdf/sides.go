package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"dppsum/internal/document/notation"
)

// lineNumber is a number that stands alone, or well apart at the start of a span.
type lineNumber struct {
	span
	value int
	index int  // of the span that it is from
	rest  span // what is left of that span
}

// dropLineNumbers removes each column of numbers that counts the lines beside it.
func (w *spanWriter) dropLineNumbers(spans []span) []span {
	const fewest, mostColumns = 4, 64
	var columns [][]lineNumber
	for i := range spans {
		number, found := w.leadingNumber(&spans[i])
		if !found {
			continue
		}
		number.index = i
		at := slices.IndexFunc(columns, func(column []lineNumber) bool {
			return sameSize(column[0].size, number.size) && number.left < column[0].right+number.size/4 && number.right > column[0].left-number.size/4
		})
		if at >= 0 {
			columns[at] = append(columns[at], number)
		} else if len(columns) < mostColumns {
			columns = append(columns, []lineNumber{number})
		}
	}
	var h heightIndex
	for _, column := range columns {
		if len(column) < fewest {
			continue
		}
		column = longestCount(column)
		if len(column) < fewest {
			continue
		}
		if h.order == nil {
			h = indexByHeight(spans)
		}
		if h.isNumberedText(column) {
			for _, number := range column {
				spans[number.index] = number.rest
			}
		}
	}
	return slices.DeleteFunc(spans, func(s span) bool { return s.text == "" })
}

func (w *spanWriter) leadingNumber(s *span) (number lineNumber, found bool) {
	const longest, leastRoom = 5, 0.5 // digits; ems
	digits, _, more := strings.Cut(s.text[:min(len(s.text), longest+1)], " ")
	if len(digits) > longest || !notation.IsWholeNumber(digits) {
		return number, false
	}
	number.span, number.rest.y = *s, s.y
	number.value, _ = strconv.Atoi(digits)
	if !more {
		return number, true
	}
	if s.firstGap == s.endGap || w.gaps[s.firstGap].width() < leastRoom*s.size {
		return number, false
	}
	number.span, number.rest, found = w.split(*s, float64(w.gaps[s.firstGap].right)-leastRoom/2*s.size)
	return number, found && number.text == digits
}

// longestCount returns the longest stretch of a column that counts down the page in ones, fives or tens.
func longestCount(column []lineNumber) (longest []lineNumber) {
	slices.SortStableFunc(column, func(a, b lineNumber) int { return int(math.Round(a.y) - math.Round(b.y)) })
	for _, step := range []int{1, 5, 10} {
		start := 0
		for i := range column {
			if i > 0 && column[i].value != column[i-1].value+step {
				start = i
			}
			if i+1-start > len(longest) {
				longest = column[start : i+1]
			}
		}
	}
	return longest
}

// isNumberedText tells line numbers from those of a list, a table or an axis: the
// text beside them runs on from line to line, and none runs through their column.
func (h heightIndex) isNumberedText(column []lineNumber) bool {
	const halfLine, fullLine = 10, 20 // ems
	runsOn, blank := 0, 0
	for _, number := range column {
		var text *span // the longest on its line
		for _, i := range h.between(number.y-0.6*number.size, number.y+0.6*number.size) {
			s := &h.spans[i]
			if int(i) == number.index {
				s = &number.rest
			}
			if s.text != "" && (text == nil || s.right-s.left > text.right-text.left) {
				text = s
			}
		}
		if text == nil {
			blank++
			continue
		}
		width := (text.right - text.left) / text.size
		if width > halfLine && startsLower(text.text) || width > fullLine && !endsSentence(text.text) {
			runsOn++
		}
	}
	first, last := column[0], column[len(column)-1]
	crossing := 0
	for _, i := range h.between(first.y, last.y) {
		s := &h.spans[i]
		if s.left < last.left-last.size && s.right > last.right {
			crossing++
		}
	}
	return runsOn > 0 && 4*(runsOn+blank) >= len(column) && 4*crossing < len(column)
}

// setAsideLastLineNumbers finds the numbers of every fifth line on a page that has too few
// to show a count. They stand left of all else, and a full line starts beside them.
func (p *page) setAsideLastLineNumbers() {
	const step, most, fullLine, firstYear = 5, 3, 20, 1500 // lines; numbers; ems
	isNumber := func(s span) bool {
		if len(s.text) > len("1000") || !notation.IsWholeNumber(s.text) {
			return false
		}
		value, _ := strconv.Atoi(s.text)
		return value > 0 && value < firstYear && value%step == 0
	}
	edge, fullEdge := math.Inf(1), math.Inf(1)
	for i := range p.spans {
		s := &p.spans[i]
		if s.right-s.left > fullLine*s.size {
			fullEdge = min(fullEdge, s.left)
		}
		if s.left < edge && !isNumber(*s) {
			edge = s.left
		}
	}
	var numbers []span
	for i := range p.spans {
		if p.spans[i].right < edge && fullEdge < edge+1 {
			numbers = append(numbers, p.spans[i])
		}
	}
	if len(numbers) > 0 && len(numbers) <= most {
		p.asides = append(p.asides, numbers...)
		p.spans = slices.DeleteFunc(p.spans, func(s span) bool { return s.right < edge })
	}
}

// setAsideMarginNotes takes out the running heads, page numbers and notes that
// stand left or right of the text, where they would enter its sentences.
func (p *page) setAsideMarginNotes() {
	const fullLine, fewestLines = 15, 5 // ems
	left, right, lines := math.Inf(1), math.Inf(-1), 0
	for i := range p.spans {
		s := &p.spans[i]
		if s.right-s.left > fullLine*s.size {
			left, right, lines = min(left, s.left), max(right, s.right), lines+1
		}
	}
	if lines < fewestLines {
		return
	}
	head, foot := p.margins()
	if head >= foot {
		return
	}
	top, bottom := p.spans[head].y, p.spans[foot-1].y
	for _, isOutside := range []func(span) bool{
		func(s span) bool {
			return s.right < left && s.y >= top && s.y <= bottom && listMarkLength(s.text+" ") == 0
		},
		func(s span) bool { return s.left > right && s.y >= top && s.y <= bottom },
	} {
		if !p.interrupts(isOutside) {
			continue
		}
		for _, s := range p.spans {
			if isOutside(s) {
				p.marginNotes = append(p.marginNotes, s)
			}
		}
		p.spans = slices.DeleteFunc(p.spans, isOutside)
	}
}

// spreadMarginNotes takes out what recurs from the side margins of a nearby page,
// where the page itself gave no sign of it.
func spreadMarginNotes(pages []page) {
	const near, most = 4, 8 // pages; notes, beyond which they are no running head
	for i, from := range pages {
		for _, note := range from.marginNotes[:min(len(from.marginNotes), most)] {
			forms := from.marginForms(note, i)
			for j := max(0, i-near); j < min(len(pages), i+near+1); j++ {
				p := &pages[j]
				p.spans = slices.DeleteFunc(p.spans, func(s span) bool {
					return math.Abs(s.y-note.y) < 1 && math.Abs(s.left-note.left) < note.size &&
						slices.ContainsFunc(p.marginForms(s, j), func(form marginText) bool { return slices.Contains(forms, form) })
				})
			}
		}
	}
}

// interrupts reports whether the spans in a margin stand beside the middle of
// sentences and are not set as part of their lines, as labels and cells would be.
func (p *page) interrupts(isOutside func(span) bool) bool {
	const mostInRow = 16
	beside, foreign := 0, 0
	for i, s := range p.spans {
		if !isOutside(s) {
			continue
		}
		for _, text := range p.spans[max(0, i-mostInRow):min(len(p.spans), i+mostInRow)] {
			offset := math.Abs(text.y-s.y) / text.size
			if offset > 0.7 || isOutside(text) || text.right-text.left < lineOfText*text.size {
				continue
			}
			beside++
			if startsLower(text.text) && (!sameSize(s.size, text.size) || offset > 0.1 || notation.IsWholeNumber(s.text) && beside == 1) {
				foreign++
			}
			break
		}
	}
	return foreign > 0 && 3*foreign >= beside
}
