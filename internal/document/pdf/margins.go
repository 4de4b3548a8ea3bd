package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// dropRunningText removes page numbers, and what recurs in the same place in the
// top or bottom margin of several pages.
func dropRunningText(pages []page) {
	type place struct {
		text   string
		height int
	}
	placeOf := func(p page, s span) place {
		return place{strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) || r == ' ' {
				return -1
			}
			return r
		}, s.text), int(math.Round((s.y - p.top) / 6))}
	}
	counts := map[place]int{}
	for _, p := range pages {
		head, foot := p.margins()
		onPage := map[place]bool{}
		for _, s := range slices.Concat(p.spans[:head], p.spans[foot:]) {
			onPage[placeOf(p, s)] = true
		}
		for at := range onPage {
			counts[at]++
		}
	}
	for i, p := range pages {
		head, foot := p.margins()
		kept := p.spans[:0]
		for at := 0; at < len(p.spans); {
			// A section's title may show only once, but it shares its row with the page number.
			row := p.spans[at : at+rowLength(p.spans[at:])]
			if at >= head && at < foot || !slices.ContainsFunc(row, func(s span) bool { return counts[placeOf(p, s)] > 1 || isPageNumber(s.text) }) {
				kept = append(kept, row...)
			}
			at += len(row)
		}
		pages[i].spans = kept
	}
}

// margins returns the range of spans that is the page's body. Outside it lie at
// most three rows on either side, near the edge and set off by a gap.
func (p page) margins() (head, foot int) {
	const nearEdge, setOff = 0.2, 1.7
	spans, height := p.spans, p.bottom-p.top
	foot = len(spans)
	for i, rows := 1, 0; i < len(spans) && rows < 3 && spans[i-1].y < p.top+nearEdge*height; i++ {
		if gap := (spans[i].y - spans[i-1].y) / min(spans[i].size, spans[i-1].size); gap > 0.5 {
			if rows++; gap > setOff && (head == 0 || spans[i-1].y < p.top+nearEdge/2*height) {
				head = i
			}
		}
	}
	for i, rows := len(spans)-1, 0; i > head && rows < 3 && spans[i].y > p.bottom-nearEdge*height; i-- {
		if gap := (spans[i].y - spans[i-1].y) / min(spans[i].size, spans[i-1].size); gap > 0.5 {
			if rows++; gap > setOff && (foot == len(spans) || spans[i].y > p.bottom-nearEdge/2*height) {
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
