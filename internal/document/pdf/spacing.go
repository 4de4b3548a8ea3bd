package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// leastGap, in ems, is wider than most kerning. Narrower gaps are not recorded.
const leastGap = 0.06

// gap is the room between two glyphs of a span.
type gap struct {
	left, right float32
	at          int32 // in the span's text, before any space that was put there
	glyph       int32 // how many come before it
	drawn       bool  // the file has a space here
}

func (g gap) width() float64 { return float64(g.right - g.left) }

// split cuts a span at the gap that holds x, if there is one.
func (w *spanWriter) split(s span, x float64) (before, after span, found bool) {
	gaps := w.gaps[s.firstGap:s.endGap]
	i, _ := slices.BinarySearchFunc(gaps, x, func(g gap, x float64) int { return cmp.Compare(float64(g.right), x) })
	if i == len(gaps) || float64(gaps[i].left) > x {
		return s, s, false
	}
	at := int(gaps[i].at - s.textOffset)
	if at <= 0 || at >= len(s.text) {
		return s, s, false
	}
	before, after = s, s
	before.text, before.right, before.endGap = s.text[:at], float64(gaps[i].left), s.firstGap+int32(i)
	after.text, after.left, after.firstGap = strings.TrimLeft(s.text[at:], " "), float64(gaps[i].right), before.endGap+1
	after.textOffset += int32(len(s.text) - len(after.text))
	return before, after, after.text != ""
}

// closeUpLetters takes the spaces out of letter-spaced words in the open span. Either
// the whole span is spaced, or a word of it is, for emphasis.
func (w *spanWriter) closeUpLetters(s *span) {
	const (
		spacedShare  = 0.7  // of all pairs of glyphs; kerning closes a few
		leastLetters = 4    // fewer may be words of one letter
		narrowSpace  = 0.2  // ems; hardly a space between words is narrower
		widerBy      = 0.15 // ems that a space adds at least
	)
	gaps, before := w.gaps[s.firstGap:], w.letterSpacing
	w.letterSpacing = 0
	if len(gaps) == 0 {
		return
	}
	var closed []gap
	closeUp := func(run []gap, usual gap) {
		for _, g := range run {
			if g.width() < usual.width()+widerBy*s.size && (usual.drawn || !g.drawn) {
				closed = append(closed, g)
			}
		}
	}
	if float64(len(gaps)) >= spacedShare*float64(w.spanGlyphs-1) {
		usual := medianGap(gaps)
		mayBeSpace := usual.drawn || usual.width() >= narrowSpace*s.size
		isCode := s.monospaced && usual.width() > 2*narrowSpace*s.size
		isWords := w.spanGlyphs >= leastLetters && (!mayBeSpace || isMostlyLetters(w.pending) && !isCode)
		if isWords || math.Abs(usual.width()-before) < leastGap/2*s.size { // or it ends a spaced paragraph
			closeUp(gaps, usual)
			w.letterSpacing = usual.width()
		}
	}
	for start, end := 0, 1; w.letterSpacing == 0 && end <= len(gaps); end++ {
		if end < len(gaps) && gaps[end].glyph == gaps[end-1].glyph+1 {
			continue
		}
		run := gaps[start:end]
		start = end
		if len(run) < leastLetters || !isMostlyLetters(w.pending[run[0].at:run[len(run)-1].at]) {
			continue
		}
		usual := medianGap(run)
		if slices.ContainsFunc(run, func(g gap) bool { return g.width() >= usual.width()+widerBy*s.size }) {
			closeUp(run, usual)
		}
	}
	if closed == nil {
		return
	}
	text, from := w.pending[:0], 0
	for _, g := range closed {
		if int(g.at) < len(w.pending) && w.pending[g.at] == ' ' && int(g.at) >= from {
			text = append(text, w.pending[from:g.at]...)
			from = int(g.at) + 1
		}
	}
	w.pending = append(text, w.pending[from:]...)
	w.gaps = w.gaps[:s.firstGap] // their offsets no longer hold
}

func medianGap(gaps []gap) gap {
	sorted := slices.Clone(gaps)
	slices.SortFunc(sorted, func(a, b gap) int { return cmp.Compare(a.width(), b.width()) })
	return sorted[(len(sorted)-1)/2]
}

// isMostlyLetters tells words from a formula or a row of figures.
func isMostlyLetters(text []byte) bool {
	letters, others := 0, 0
	for _, r := range string(text) {
		switch {
		case unicode.Is(unicode.Sm, r):
			return false
		case unicode.IsLetter(r):
			letters++
		case r != ' ':
			others++
		}
	}
	return letters > 2*others
}
