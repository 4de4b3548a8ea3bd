package pdf

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Distances between glyphs, in ems.
const (
	wordGap = 0.14 // wider than kerning, narrower than the tightest space
	spanGap = 0.9  // a gutter between columns may be as narrow as one em
)

const maxSpans = 500_000 // on one page

// span is text of one size on one baseline, with no wide gap. Coordinates are
// turned so that it runs from left to right, and y grows down the page.
type span struct {
	text        string
	left, right float64
	y, size     float64
	direction   int  // quarter turns, or askew
	footnoted   bool // it opens with a raised mark
	style
}

const askew = 4

// tally counts what was drawn, to say why a file has no text.
type tally struct{ glyphs, unknown, images int }

type page struct {
	tally
	spans       []span // in the direction that most of the page's text runs
	asides      []span // the rest: labels of axes, stamps, watermarks
	top, bottom float64
}

// spanWriter gathers glyphs into spans, in the order in which they are drawn.
type spanWriter struct {
	tally
	spans      []span // the last is open, with its text in pending
	pending    []byte
	last       *glyph
	lastLeft   float64
	spaceDrawn bool
}

// pen is where a run of glyphs starts.
type pen struct {
	span
	unit, em float64 // page units for one of text space, and for one em
}

func (w *spanWriter) pen(m matrix, size float64, s style) pen {
	p := pen{unit: math.Sqrt(m[0]*m[0] + m[1]*m[1])}
	p.style, p.size, p.em = s, math.Abs(size)*math.Sqrt(m[2]*m[2]+m[3]*m[3]), size*p.unit
	x, y := m[0], m[1]
	if size < 0 {
		x, y, p.unit, p.em = -x, -y, -p.unit, -p.em
	}
	switch {
	case x > 8*math.Abs(y):
		p.direction = 0
	case y > 8*math.Abs(x):
		p.direction = 1
	case -x > 8*math.Abs(y):
		p.direction = 2
	case -y > 8*math.Abs(x):
		p.direction = 3
	default:
		p.direction = askew
	}
	p.left, p.y = turn(m[4], m[5], p.direction)
	return p
}

func turn(x, y float64, direction int) (along, down float64) {
	for range direction % 4 {
		x, y = y, -x
	}
	return x, -y
}

func (w *spanWriter) add(p *pen, g *glyph, advance float64, known bool) {
	if g.text == " " {
		w.spaceDrawn = true
		return
	}
	if w.glyphs++; !known {
		w.unknown++
	}
	left := p.left + advance*p.unit
	right := left + g.width*p.em
	if !(p.size > 0 && p.size < 1e6 && math.Abs(left)+math.Abs(right)+math.Abs(p.y) < 1e9) {
		return
	}
	if !w.continues(p, left) {
		w.close()
		w.spans = append(w.spans, p.span)
		w.spans[len(w.spans)-1].left, w.spans[len(w.spans)-1].right = left, left
	}
	s := &w.spans[len(w.spans)-1]
	overlaps := len(w.pending) > 0 && (left+right)/2 > w.lastLeft && (left+right)/2 < s.right
	switch {
	case overlaps && w.last.accent != "": // TeX draws the accent, then steps back for its letter
		w.pending = append(bytes.TrimSuffix(w.pending, []byte(w.last.text)), strings.Replace(g.text, "ı", "i", 1)+w.last.accent...)
	case overlaps && g.accent != "":
		w.pending = append(w.pending, g.accent...)
	case overlaps && g == w.last && math.Abs(left-w.lastLeft) < 0.08*p.size: // struck twice for bold
	case len(w.pending) > 0 && (left-s.right > wordGap*p.size && !w.isSpreadOut(g, left-s.right, p.size) || w.spaceDrawn && left-s.right > 0.03*p.size):
		w.pending = append(append(w.pending, ' '), g.text...)
	case len(g.text) == 1:
		w.pending = append(w.pending, g.text[0])
	default:
		w.pending = append(w.pending, g.text...)
	}
	s.right, s.bold, s.monospaced = max(s.right, right), s.bold && p.bold, s.monospaced && p.monospaced
	w.last, w.lastLeft, w.spaceDrawn = g, left, false
}

// isSpreadOut reports whether a gap only justifies a line of Chinese or Japanese.
func (w *spanWriter) isSpreadOut(g *glyph, gap, size float64) bool {
	return gap < 0.6*size && joinsWithoutSpace(w.last.text, g.text)
}

func joinsWithoutSpace(before, after string) bool {
	if len(before) < 3 || len(after) < 3 {
		return false
	}
	isUnspaced := func(r rune) bool { return r >= 0x3000 && r < 0xa000 || r >= 0xff00 && r < 0xff66 }
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return isUnspaced(last) && isUnspaced(first)
}

func (w *spanWriter) continues(p *pen, left float64) bool {
	if len(w.spans) == 0 {
		return false
	}
	s := &w.spans[len(w.spans)-1]
	if p.direction != s.direction || p.direction == askew {
		return p.direction == s.direction
	}
	if s.size > 1.8*p.size && utf8.RuneCount(w.pending[:min(len(w.pending), 8)]) == 1 && p.y < s.y-p.size/2 && p.y > s.y-s.size && math.Abs(left-s.right) < p.size {
		s.y, s.size, s.right = p.y, p.size, left // a drop capital joins its first line
	}
	shift := 0.25 * s.size
	if w.last != nil && w.last.accent != "" { // raised over a capital
		if shift *= 2; math.Abs(p.y-s.y) < shift {
			s.y = p.y
		}
	}
	return math.Abs(p.y-s.y) < shift && math.Abs(p.size-s.size) < 0.15*s.size && left-s.right < spanGap*s.size && left > w.lastLeft-0.6*s.size
}

func (w *spanWriter) close() {
	if last := len(w.spans) - 1; last >= 0 {
		if w.spans[last].text = strings.TrimSpace(string(w.pending)); w.spans[last].text == "" {
			w.spans = w.spans[:last]
		}
	}
	w.pending = w.pending[:0]
}

// touches reports whether next carries on the line in another size, or raised or lowered.
func (s span) touches(next span) bool {
	size := max(s.size, next.size)
	return s.direction == next.direction && math.Abs(next.y-s.y) < 0.7*min(s.size, next.size) && math.Abs(next.left-s.right) < spanGap*size && size < 2*min(s.size, next.size)
}

func (w *spanWriter) page(box [4]float64) page {
	w.close()
	var amounts [askew + 1]int
	for _, s := range w.spans {
		amounts[s.direction] += len(s.text)
	}
	main := slices.Index(amounts[:], slices.Max(amounts[:askew]))
	p := page{tally: w.tally, spans: w.spans[:0]}
	for rest := w.spans; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n-1].touches(rest[n]) {
			n++
		}
		s := joinRow(rest[:n]).span
		rest = rest[n:]
		if s.direction == main {
			p.spans = append(p.spans, s)
		} else {
			p.asides = append(p.asides, s)
		}
	}
	_, y0 := turn(box[0], box[1], main)
	_, y1 := turn(box[2], box[3], main)
	p.top, p.bottom = min(y0, y1), max(y0, y1)
	slices.SortStableFunc(p.spans, func(a, b span) int { return cmp.Compare(a.y, b.y) })
	return p
}
