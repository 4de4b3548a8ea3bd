package pdf

import (
	"bytes"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document/notation"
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
	isTall      bool // it has scripts or fractions, which may push the next line down
	isFraction  bool
	style
	// Its gaps in the spanWriter, and the part of their offsets that a split has cut off.
	firstGap, endGap, textOffset int32
	boldBytes                    int32     // of its start, if the rest is not bold
	cells                        *[][]line // if it stands for a row of a ruled table
}

const askew = 4

// blackedOut stands for words under a bar, so that the sentence does not seem whole without them.
const blackedOut = "█"

const farthest = 1e9 // points from the origin at which a glyph is still placed

// TeX makes ≠ of a stroke and =, and © of c and a circle.
const negation, circle = "\u0338", "\u20dd"

const macron = "\u0304"

// spanWriter gathers glyphs into spans, in the order in which they are drawn.
type spanWriter struct {
	tally
	spans         []span // the last is open, with its text in pending
	pending       []byte
	last          *glyph
	lastLeft      float64
	spaceDrawn    bool
	gaps          []gap
	sizeLead      int       // by how many votes the open span's size leads
	spanGlyphs    int       // in the open span
	letterSpacing float64   // of the span before, if it had any
	rootEnds      []float64 // where the bars of the open root signs end
}

// pen is where a run of glyphs starts.
type pen struct {
	span
	inSpan        bool    // the open span ends in a plain letter that this pen drew
	letterSpacing float64 // which widens a space on both of its sides
	unit, em      float64 // page units for one of text space, and for one em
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

// skip passes over a glyph that cannot be seen. Its room is no gap in the line.
func (w *spanWriter) skip(p *pen, g *glyph, advance float64) {
	if g.text == " " {
		w.spaceDrawn = true
		return
	}
	w.hidden++
	left := p.left + advance*p.unit
	if len(w.pending) == 0 || p.direction == askew || !w.continues(p, left) {
		return
	}
	s := &w.spans[len(w.spans)-1]
	if left-s.right > wordGap*p.size && w.pending[len(w.pending)-1] != ' ' {
		w.pending = append(w.pending, ' ')
	}
	s.right, w.spaceDrawn = max(s.right, min(left+g.width*p.em, farthest)), false
	w.spanGlyphs++
}

// noticeRule looks at a rule that is drawn right after a glyph. TeX draws the bar
// of a root sign so, and an underscore.
func (w *spanWriter) noticeRule(rule box) {
	if len(w.pending) == 0 {
		return
	}
	s := &w.spans[len(w.spans)-1]
	width, height := rule.width()/s.size, (s.y+rule.y0)/s.size
	switch {
	case s.direction != 0 || math.Abs(rule.x0-s.right) > wordGap*s.size:
	case width > 1 && bytes.HasSuffix(w.pending, []byte("√")):
		w.pending = append(w.pending, '(')
		w.rootEnds = append(w.rootEnds, rule.x1)
	case width > 0.25 && width < 0.5 && math.Abs(height) < 0.05 && rule.x0 > s.right:
		w.pending = append(w.pending, '_')
		s.right = rule.x1
	}
}

// takesBar reports whether a bar over a glyph is its accent, and not that of a root sign.
func (w *spanWriter) takesBar(g *glyph) bool {
	r, _ := utf8.DecodeRuneInString(g.text)
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && (w.last == nil || w.last.text != "√")
}

// extendRoot takes a piece of a root sign's bar, which groff draws with a glyph. It returns false after any other sign.
func (w *spanWriter) extendRoot(right, size float64) bool {
	const overhang = 0.55 // ems by which the Symbol font draws the piece to the right of its place
	if bytes.HasSuffix(w.pending, []byte("√")) {
		w.pending = append(w.pending, '(')
		w.rootEnds = append(w.rootEnds, 0)
	}
	if len(w.rootEnds) == 0 || !bytes.HasSuffix(w.pending, []byte("√(")) {
		return false
	}
	w.rootEnds[len(w.rootEnds)-1] = right + overhang*size
	return true
}

// strikesOut reports whether a slash or an X is typed over the last words of the
// open span, as LibreOffice strikes them out. The first one takes those words away.
func (w *spanWriter) strikesOut(p *pen, mark string, left float64) bool {
	const slack = 0.1 // ems
	if len(w.spans) == 0 {
		return false
	}
	s := &w.spans[len(w.spans)-1]
	if left > s.right-slack*p.size || math.Abs(p.y-s.y) > slack*p.size || p.direction != s.direction {
		return false
	}
	if w.last == &struckOut {
		return true
	}
	if left > s.right-p.size { // TeX negates one sign so
		return false
	}
	end, at := int(s.firstGap), 0
	if math.Abs(left-s.left) > slack*p.size {
		for end < len(w.gaps) && float64(w.gaps[end].right) < left-slack*p.size {
			end++
		}
		if end == len(w.gaps) || float64(w.gaps[end].left) > left+slack*p.size || !w.gaps[end].drawn {
			return false
		}
		at = min(int(w.gaps[end].at), len(w.pending))
	}
	words := bytes.TrimSpace(w.pending[at:])
	if bytes.HasPrefix(words, []byte(mark)) { // struck twice for bold
		return false
	}
	w.hidden += utf8.RuneCount(words)
	w.pending, w.gaps, w.last = bytes.TrimRight(w.pending[:at], " "), w.gaps[:end], &struckOut
	p.inSpan = false
	return true
}

// struckOut stands for the last glyph when that was taken away.
var struckOut glyph

// closeRoots closes the parentheses of the root signs whose bars end before x.
func (w *spanWriter) closeRoots(x float64) {
	for len(w.rootEnds) > 0 && w.rootEnds[len(w.rootEnds)-1] < x {
		w.pending = append(w.pending, ')')
		w.rootEnds = w.rootEnds[:len(w.rootEnds)-1]
	}
}

func (w *spanWriter) add(p *pen, g *glyph, advance float64) {
	if g.text == " " {
		w.spaceDrawn = true
		return
	}
	w.glyphs++
	left := p.left + advance*p.unit
	right := left + g.width*p.em
	isPlain := len(g.text) == 1 && g.accent == "" && g.width > 2*leastGap
	if p.inSpan && isPlain && !w.spaceDrawn { // most glyphs simply go on with a word
		s := &w.spans[len(w.spans)-1]
		if math.Abs(left-s.right) < leastGap*p.size && right < farthest {
			w.pending = append(w.pending, g.text[0])
			s.right, w.last, w.lastLeft = right, g, left
			w.spanGlyphs++
			return
		}
	}
	if g.text == "‾" && w.extendRoot(right, p.size) || (g.text == "/" || g.text == "X") && w.strikesOut(p, g.text, left) {
		return
	}
	isUnknown := g.text == unknownText
	if isUnknown {
		w.unknown++
	}
	if !(p.size > 0 && p.size < 1e6 && math.Abs(left)+math.Abs(right)+math.Abs(p.y) < farthest) || isUnknown && g.width == 0 {
		return
	}
	if len(w.rootEnds) > 0 {
		w.closeRoots((left + right) / 2)
		if w.spans[len(w.spans)-1].y < p.y-1.1*p.size && left < w.lastLeft-4*p.size { // a new line
			w.closeRoots(math.Inf(1))
		}
	}
	if !w.continues(p, left) {
		w.close()
		opened := p.span
		opened.left, opened.right, opened.firstGap = left, left, int32(len(w.gaps))
		w.spans = append(w.spans, opened)
	}
	s := &w.spans[len(w.spans)-1]
	overlaps := len(w.pending) > 0 && (left+right)/2 > w.lastLeft && (left+right)/2 < s.right
	if len(w.pending) > 0 && left-s.right > leastGap*p.size {
		w.gaps = append(w.gaps, gap{float32(s.right), float32(left), int32(len(w.pending)), int32(w.spanGlyphs), w.spaceDrawn})
	}
	w.spanGlyphs++
	if s.bold && !p.bold && len(w.pending) > 0 {
		s.boldBytes, w.sizeLead = int32(len(w.pending)), 0 // a heading that runs into its text has no vote on the size
	}
	switch {
	case g.text == blackedOut && bytes.HasSuffix(w.pending, []byte(blackedOut)):
	case len(w.pending) > 0 && w.last.text == negation && unicode.IsSymbol([]rune(g.text + " ")[0]): // TeX draws it before the sign
		w.pending = append(bytes.TrimSuffix(w.pending, []byte(negation)), g.text+negation...)
	case g.text == circle && bytes.HasSuffix(w.pending, []byte("c")):
		w.pending = append(w.pending[:len(w.pending)-1], "©"...)
	case overlaps && w.last.text == "˜" && notation.IsWholeNumber(g.text): // meant as "about"
		w.pending = append(bytes.TrimSuffix(w.pending, []byte(w.last.text)), "~"+g.text...)
	case overlaps && w.last.accent != "": // TeX draws the accent, then steps back for its letter
		w.pending = append(bytes.TrimSuffix(w.pending, []byte(w.last.text)), strings.Replace(g.text, "ı", "i", 1)+w.last.accent...)
	case overlaps && g.accent != "":
		w.pending = append(w.pending, g.accent...)
	case overlaps && g == w.last && math.Abs(left-w.lastLeft) < 0.08*p.size: // struck twice for bold
	case len(w.pending) > 0 && (left-s.right > wordGap*p.size && !w.isSpreadOut(g, left-s.right, p.size) || w.spaceDrawn && left-s.right > 0.03*p.size):
		w.pending = append(append(w.pending, ' '), g.text...)
	case isUnknown && bytes.HasSuffix(w.pending, []byte(unknownText)):
	case len(g.text) == 1:
		w.pending = append(w.pending, g.text[0])
	default:
		w.pending = append(w.pending, g.text...)
	}
	w.voteOnSize(s, p)
	s.right, s.bold, s.monospaced = max(s.right, right), s.bold && p.bold, s.monospaced && p.monospaced
	w.last, w.lastLeft, w.spaceDrawn = g, left, false
	p.inSpan = isPlain && len(w.rootEnds) == 0
}

// voteOnSize gives a span the size of most of its words, since an acronym or a
// piece of code at its start may be set a little smaller.
func (w *spanWriter) voteOnSize(s *span, p *pen) {
	switch {
	case p.monospaced && !s.monospaced:
	case w.sizeLead == 0 || s.monospaced && !p.monospaced:
		s.size, w.sizeLead = p.size, 1
	case p.size == s.size:
		w.sizeLead++
	default:
		w.sizeLead--
	}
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
	if s.size > 1.8*p.size && utf8.RuneCount(w.pending[:min(len(w.pending), 8)]) == 1 && p.y < s.y-p.size/2 && p.y > s.y-s.size && math.Abs(left-s.right) < p.size &&
		!isLargeSign(span{text: string(w.pending)}) {
		s.y, s.size, s.right = p.y, p.size, left // a drop capital joins its first line
	}
	shift := 0.25 * s.size
	if w.last != nil && w.last.accent != "" { // raised over a capital
		if shift *= 2; math.Abs(p.y-s.y) < shift {
			s.y = p.y
		}
	}
	widest := spanGap * s.size
	if w.spaceDrawn && p.letterSpacing > 0 && p.letterSpacing < s.size/2 {
		widest += 2 * p.letterSpacing
	}
	return math.Abs(p.y-s.y) < shift && math.Abs(p.size-s.size) < 0.15*s.size && left-s.right < widest && left > w.lastLeft-0.6*s.size
}

func (w *spanWriter) close() {
	if len(w.spans) == 0 {
		return
	}
	s := &w.spans[len(w.spans)-1]
	w.closeUpLetters(s)
	s.text, s.endGap = string(bytes.TrimSpace(w.pending)), int32(len(w.gaps))
	s.textOffset = int32(len(w.pending) - len(bytes.TrimLeft(w.pending, " ")))
	if s.text == "" {
		w.spans = w.spans[:len(w.spans)-1]
	}
	w.pending, w.spanGlyphs, w.sizeLead = w.pending[:0], 0, 0
}
