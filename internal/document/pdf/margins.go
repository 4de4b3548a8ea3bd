package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"dppsum/internal/document/notation"
)

// titleSize is the least size of a title, in that of the text.
const titleSize = 1.3

// marginText is text at one height of a page. If one of its numbers is the page's
// own, text lacks that number and offset is what it differs by from the page's index.
type marginText struct {
	text           string
	height, offset int
}

// marginForms returns the forms in which a span may recur: as it is, or with one number that follows the page's.
func (p page) marginForms(s span, index int) []marginText {
	const heightStep, longest = 6, 300 // points; bytes
	text, height := s.text[:min(len(s.text), longest)], int(math.Round((s.y-p.top)/heightStep))
	forms := []marginText{{text, height, math.MinInt}}
	if isSentence(text) {
		return forms
	}
	for at := 0; at < len(text); at++ {
		digits := len(text[at:]) - len(strings.TrimLeft(text[at:], "0123456789"))
		if digits > 0 {
			number, _ := strconv.Atoi(text[at : at+digits])
			forms = append(forms, marginText{text[:at] + text[at+digits:], height, number - index})
			at += digits
		}
	}
	return forms
}

// dropRunningText removes page numbers, and what recurs in the same place in the
// top or bottom margin of pages that are near each other.
func dropRunningText(pages []page) {
	const near = 2 // pages, since left and right ones may differ
	forms := make([]map[marginText]bool, len(pages))
	for i, p := range pages {
		head, foot := p.margins()
		head, foot = p.withEdgeRows(head, foot)
		forms[i] = map[marginText]bool{}
		for _, s := range slices.Concat(p.spans[:head], p.spans[foot:]) {
			for _, form := range p.marginForms(s, i) {
				forms[i][form] = true
			}
		}
	}
	// The first page of a chapter may be alone in having its number at the foot.
	offsets := map[int]int{}
	for _, onPage := range forms {
		for form := range onPage {
			if form.text == "" {
				offsets[form.offset]++
			}
		}
	}
	for i, p := range pages {
		recurs := func(s span, from, to int) bool {
			for _, form := range p.marginForms(s, i) {
				for j := max(0, from); j <= min(len(pages)-1, to); j++ {
					if j != i && forms[j][form] || form.text == "" && offsets[form.offset] > 1 {
						return true
					}
				}
			}
			return false
		}
		usualSize := 0.0
		if len(p.spans) > 0 {
			usualSize = p.spans[len(p.spans)/2].size
		}
		isRunning := func(row []span, atTop bool) bool {
			if !slices.ContainsFunc(row, func(s span) bool { return !isPageNumber(s.text) }) {
				return len(row) <= 3
			}
			if len(row) == 1 && startsLower(row[0].text) && strings.HasSuffix(row[0].text, ".") { // the end of a paragraph
				return false
			}
			// A sentence or a title may be the text's own, so it is kept once.
			if atTop && len(row) == 1 && (isSentence(row[0].text) || row[0].size > titleSize*usualSize) {
				return recurs(row[0], i-near, i)
			}
			// A section's title may show only once, but it shares its row with the page number.
			return slices.ContainsFunc(row, func(s span) bool {
				return recurs(s, i-near, i+near) && listMarkLength(s.text+" ") != len(s.text)+1 || isPageNumber(s.text) && !notation.IsWholeNumber(s.text) && s.text != "I"
			})
		}
		// With no room between it and the text, a row needs more proof: all of it recurs on two pages.
		isAlwaysThere := func(row []span) bool {
			return !slices.ContainsFunc(row, func(s span) bool {
				count := 0
				for j := max(0, i-2*near); j <= min(len(pages)-1, i+2*near); j++ {
					if j != i && slices.ContainsFunc(p.marginForms(s, i), func(form marginText) bool { return forms[j][form] && form.isTelling() }) {
						count++
					}
				}
				return count < min(2, max(1, len(pages)-1))
			})
		}
		head, foot := p.margins()
		edgeHead, edgeFoot := p.withEdgeRows(head, foot)
		kept := p.spans[:0]
		for at := 0; at < len(p.spans); {
			row := p.spans[at : at+rowLength(p.spans[at:])]
			var isDropped bool
			switch {
			case at < head || at >= foot:
				isDropped = isRunning(row, at < head)
			case at < edgeHead || at >= edgeFoot:
				isDropped = row[0].size < titleSize*usualSize && isAlwaysThere(row)
			}
			if !isDropped {
				kept = append(kept, row...)
			}
			at += len(row)
		}
		pages[i].spans = kept
	}
}

// isTelling is false for what may recur by chance, such as a brace or a zero.
func (m marginText) isTelling() bool {
	const shortest = 8 // bytes
	return len(m.text) >= shortest || m.offset != math.MinInt
}

// withEdgeRows adds to an empty margin the row at the edge of the page, unless that is part of a table.
func (p page) withEdgeRows(head, foot int) (int, int) {
	const atEdge = 0.1 // of the page's height
	reach := atEdge * (p.bottom - p.top)
	if len(p.spans) == 0 || (head > 0 || p.spans[0].y > p.top+reach) && (foot < len(p.spans) || p.spans[foot-1].y < p.bottom-reach) {
		return head, foot
	}
	rows := splitRows(p.spans)
	isOwn := func(row, neighbour []span) bool {
		return row[0].cells == nil && (len(row) == 1 || len(row) != len(neighbour) || !slices.ContainsFunc(neighbour, func(s span) bool { return s.isCellSized() }))
	}
	last := len(rows) - 1
	if last > 0 && head == 0 && rows[0][0].y < p.top+reach && isOwn(rows[0], rows[1]) {
		head = len(rows[0])
	}
	if last > 0 && foot == len(p.spans) && rows[last][0].y > p.bottom-reach && isOwn(rows[last], rows[last-1]) {
		foot -= len(rows[last])
	}
	return head, max(head, foot)
}

// margins returns the range of spans that is the page's body. Outside it lie at
// most three rows on either side, near the edge and set off by a gap.
func (p page) margins() (head, foot int) {
	const nearEdge, setOff = 0.2, 1.7
	spans, height := p.spans, p.bottom-p.top
	foot = len(spans)
	for i, rows := 1, 0; i < len(spans) && rows < 3 && spans[i-1].y < p.top+nearEdge*height; i++ {
		if gap := (spans[i].y - spans[i-1].y) / min(spans[i].size, spans[i-1].size); gap > 0.5 {
			rows++
			if gap > setOff && (head == 0 || spans[i-1].y < p.top+nearEdge/2*height) {
				head = i
			}
		}
	}
	for i, rows := len(spans)-1, 0; i > head && rows < 3 && spans[i].y > p.bottom-nearEdge*height; i-- {
		if gap := (spans[i].y - spans[i-1].y) / min(spans[i].size, spans[i-1].size); gap > 0.5 {
			rows++
			if gap > setOff && (foot == len(spans) || spans[i].y > p.bottom-nearEdge/2*height) {
				foot = i
			}
		}
	}
	return head, foot
}

// isPageNumber matches "7", "- 7 -", "vii", "7/12" and "Page 7 of 12".
func isPageNumber(text string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if strings.Trim(word, "0123456789-–—/|[]") != "" && strings.Trim(word, "ivx") != "" && word != "page" && word != "of" {
			return false
		}
	}
	return true
}
