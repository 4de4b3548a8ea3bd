package pdf

import (
	"cmp"
	"math"
	"slices"
)

// tally counts the glyphs of a page.
type tally struct{ glyphs, unknown, hidden int }

type page struct {
	tally
	spans       []span // in the direction that most of the page's text runs, from the top down
	asides      []span // the rest: labels of axes, stamps, watermarks
	marginNotes []span // left or right of the text
	top, bottom float64
	imageShare  float64 // of its area

	unreadFormulas int
}

// page arranges what was drawn.
func (w *spanWriter) page(c *canvas) page {
	w.closeRoots(math.Inf(1))
	w.close()
	var amounts [askew + 1]int
	for i := range w.spans {
		amounts[w.spans[i].direction] += len(w.spans[i].text)
	}
	main := slices.Index(amounts[:], slices.Max(amounts[:askew]))
	bounds := c.bounds.turned(main)
	p := page{tally: w.tally, top: bounds.y0, bottom: bounds.y1, imageShare: c.imageArea / bounds.area()}
	spans := w.spans[:0]
	for _, s := range w.spans {
		if s.direction == main {
			spans = append(spans, s)
		} else {
			p.asides = append(p.asides, s)
		}
	}
	level, upright := c.rules(main)
	spans = w.dropLineNumbers(spans)
	spans, p.unreadFormulas = placeFormulas(spans, level)
	spans = w.placeScripts(spans)
	addBullets(spans, c.dots(main))
	spans, rows := w.takeTables(spans, findGrids(level, upright))
	p.spans, p.asides = sortedDown(append(joinTouching(spans), rows...)), joinTouching(p.asides)
	p.setAsideLastLineNumbers()
	p.setAsideMarginNotes()
	return p
}

// addBullets writes the bullets that are drawn as shapes, as browsers do, before the text beside them.
func addBullets(spans []span, dots []box) {
	const most = 200 // more are the points of a plot
	if len(dots) == 0 || len(dots) > most {
		return
	}
	h := indexByHeight(spans)
	for _, dot := range dots {
		for _, i := range h.between(dot.y1-dot.height()/4, dot.y1+1.5*dot.height()) {
			s := &spans[i]
			gap := (s.left - dot.x1) / s.size
			if gap > 0.3 && gap < 1.5 && dot.width() < s.size/2 && listMarkLength(s.text) == 0 && (i == 0 || math.Abs(spans[i-1].y-s.y) > s.size/2) {
				s.text, s.left = "• "+s.text, dot.x0
				s.textOffset -= int32(len("• "))
			}
		}
	}
}

// sortedDown returns a copy in order from the top down.
func sortedDown(spans []span) []span {
	sorted := make([]span, len(spans))
	for i, at := range indexByHeight(spans).order {
		sorted[i] = spans[at]
	}
	return sorted
}

// joinTouching joins the spans that carry on a line in another size, or raised or lowered.
func joinTouching(spans []span) []span {
	joined := spans[:0]
	for len(spans) > 0 {
		reach, n := spans[0], 1 // the largest span so far, stretched to the end of all
		for ; n < len(spans) && reach.touches(&spans[n]); n++ {
			right := max(reach.right, spans[n].right)
			if spans[n].size > 0.95*reach.size {
				reach = spans[n]
			}
			reach.left, reach.right = min(reach.left, spans[n].left), right
		}
		if n == 1 {
			joined = append(joined, spans[0])
		} else {
			joined = append(joined, joinRow(spans[:n]).span)
		}
		spans = spans[n:]
	}
	return joined
}

// touches reports whether next starts where s ends. An index may start further
// back, under an exponent.
func (s *span) touches(next *span) bool {
	const mostOverlap = 4 // ems
	small, large := min(s.size, next.size), max(s.size, next.size)
	gap := next.left - s.right
	isNear := math.Abs(gap) < spanGap*large || next.size < 0.9*s.size && gap < 0 && gap > -mostOverlap*large && next.left > s.left
	return isNear && s.direction == next.direction && math.Abs(next.y-s.y) < max(0.7*small, 0.55*large) && large < 2.2*small
}

// heightIndex finds spans by their baseline, and leaves them in the order of drawing.
type heightIndex struct {
	spans []span
	order []int32
}

func indexByHeight(spans []span) heightIndex {
	order := make([]int32, len(spans))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		if spans[a].y < spans[b].y || spans[a].y == spans[b].y && a < b {
			return -1
		}
		return 1
	})
	return heightIndex{spans, order}
}

// between returns the spans with a baseline in a range, but no more than a few lines can hold.
func (h heightIndex) between(top, bottom float64) []int32 {
	const most = 256
	compare := func(i int32, y float64) int { return cmp.Compare(h.spans[i].y, y) }
	from, _ := slices.BinarySearchFunc(h.order, top, compare)
	count, _ := slices.BinarySearchFunc(h.order[from:min(len(h.order), from+most)], bottom, compare)
	return h.order[from : from+count]
}
