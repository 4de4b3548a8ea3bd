package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document/notation"
)

// mathAxis is the height of a fraction's bar above the baseline, in ems.
const mathAxis = 0.25

// placeFormulas puts stacked fractions and large signs on the baseline of their line.
// It marks and counts the formulas that no line can hold.
func placeFormulas(spans []span, bars []box) (placed []span, unread int) {
	if len(bars) == 0 && !slices.ContainsFunc(spans, mayHoldStack) {
		return spans, 0
	}
	h := indexByHeight(spans)
	bars = joinDashes(bars)
	// The shortest bar comes first, for a fraction within a fraction.
	slices.SortFunc(bars, func(a, b box) int { return int(math.Ceil(a.width()) - math.Ceil(b.width())) })
	heights := map[int32]float64{} // the index must keep its order until the end
	for i, s := range spans {
		if isLargeSign(s) {
			heights[int32(i)] = h.baselineBeside(s)
		}
	}
	for _, bar := range bars {
		h.joinFraction(bar, heights)
	}
	for i := range spans {
		if mayHoldStack(spans[i]) && h.hasStack(&spans[i]) {
			spans[i].text += unknownText
			unread++
		}
	}
	for i, y := range heights {
		spans[i].y = y
	}
	return slices.DeleteFunc(spans, func(s span) bool { return s.text == "" }), unread
}

// joinDashes returns the bars with those joined that are drawn piece by piece, as groff does.
func joinDashes(pieces []box) (bars []box) {
	const longestDash, slack = 12, 0.1 // points
	for _, piece := range pieces {
		last := len(bars) - 1
		if last >= 0 && piece.width() < longestDash && piece.y0 == bars[last].y0 && piece.x0 > bars[last].x0 && piece.x0 < bars[last].x1+slack {
			bars[last] = bars[last].union(piece)
		} else {
			bars = append(bars, piece)
		}
	}
	return bars
}

func isLargeSign(s span) bool {
	text := strings.TrimSuffix(s.text, unknownText)
	return len(text) <= 12 && text != "" && strings.Trim(text, "√∑∏ΣΠ∫∪∩()[]{}⟨⟩⌊⌋⌈⌉ ") == ""
}

func mayHoldStack(s span) bool { return strings.HasSuffix(s.text, "(") || isLargeSign(s) }

// hasStack reports whether a sign goes with text that no line can hold: a sum with
// a limit under it, or a bracket around the rows of a binomial or a matrix.
func (h heightIndex) hasStack(sign *span) bool {
	const longestPart, reach = 16, 2.5 // bytes; ems
	last, _ := utf8.DecodeLastRuneInString(sign.text)
	isSum := strings.ContainsRune("∑∏ΣΠ∪∩", last)
	if !isSum && !strings.ContainsRune("([{", last) {
		return false
	}
	var beside []*span
	for _, i := range h.between(sign.y-reach*sign.size, sign.y+reach*sign.size) {
		s := &h.spans[i]
		if s == sign || s.text == "" || len(s.text) > longestPart || isLargeSign(*s) {
			continue
		}
		if isSum && s.size < largestSmall*sign.size && s.y > sign.y && s.isCentredOn(sign) {
			return true
		}
		if s.left > sign.right-wordGap*s.size && s.left < sign.right+1.5*s.size {
			beside = append(beside, s)
		}
	}
	for i, above := range beside {
		for _, below := range beside[i+1:] {
			drop := (below.y - above.y) / above.size
			touches := min(above.left, below.left) < sign.right+0.4*above.size
			// The limits beside a sum are read as its scripts, unless a capital letter stands for its sign.
			isStack := !isSum && above.isCentredOn(below) || last == 'Σ' || last == 'Π'
			if isStack && touches && drop > 0.6 && drop < 1.8 && sameSize(above.size, below.size) {
				return true
			}
		}
	}
	return false
}

func (s *span) isCentredOn(other *span) bool {
	const slack = 0.3 // ems
	return math.Abs(s.left+s.right-other.left-other.right)/2 < slack*s.size
}

// baselineBeside returns the baseline of the text next to a sign. TeX's large signs
// hang from a point well above it.
func (h heightIndex) baselineBeside(sign span) float64 {
	const longestDrop = 1.8 // ems
	y := sign.y
	for _, i := range h.between(sign.y-0.1*sign.size, sign.y+longestDrop*sign.size) {
		s := &h.spans[i]
		distance := min(math.Abs(s.left-sign.right), math.Abs(sign.left-s.right))
		if distance < 0.4*sign.size && s.size > 0.9*sign.size && !isLargeSign(*s) {
			return s.y
		}
		if y == sign.y && s.left > sign.right && s.left < sign.right+2*sign.size && s.size > 0.9*sign.size && !isLargeSign(*s) {
			y = s.y // past its limits
		}
	}
	return y
}

// joinFraction makes one span of what lies above and below a bar, if that is a
// fraction and not a table or an underline. Its new height goes to heights.
func (h heightIndex) joinFraction(bar box, heights map[int32]float64) {
	const largestType, widest, slack = 24, 300, 0.75 // points
	if bar.width() > widest {
		return
	}
	y := (bar.y0 + bar.y1) / 2
	var parts [2][]span // above and below
	var members []int32
	var beside *span
	for _, i := range h.between(y-largestType, y+largestType) {
		s := h.spans[i]
		moved, found := heights[i]
		if found {
			s.y = moved
		}
		drop := (s.y - y) / s.size
		switch {
		case s.text == "":
		case s.left > bar.x0-slack && s.right < bar.x1+slack:
			if drop > -1.1 && drop < 1.4 || s.isFraction && math.Abs(drop) < 1.6 {
				side := min(max(int(math.Ceil(drop)), 0), 1)
				parts[side], members = append(parts[side], s), append(members, i)
			}
		case drop > 0.1 && drop < 0.75 && min(math.Abs(s.left-bar.x1), math.Abs(bar.x0-s.right)) < 0.8*s.size:
			if beside == nil || math.Abs(drop-mathAxis) < math.Abs((beside.y-y)/beside.size-mathAxis) {
				beside = &h.spans[i]
			}
		}
	}
	if parts[0] == nil || parts[1] == nil || beside == nil {
		return
	}
	above, below := joinRow(parts[0]), joinRow(parts[1])
	offCentre := math.Abs(above.left+above.right-below.left-below.right) / 2
	if offCentre > 0.3*above.size || bar.width()-max(above.right-above.left, below.right-below.left) > 0.7*above.size {
		return
	}
	size, baseline := above.size, y+mathAxis*above.size
	if math.Abs((beside.y-y)/beside.size-mathAxis) < 0.12 || sameSize(size, beside.size) { // or else it is within an exponent
		size, baseline = beside.size, beside.y
	}
	for _, i := range members {
		h.spans[i].text = ""
	}
	first := slices.Min(members)
	s := &h.spans[first]
	s.text, s.isFraction = notation.Fraction("", above.text, below.text), true
	s.left, s.right, s.size, s.endGap = bar.x0, bar.x1, size, s.firstGap
	heights[first] = baseline
}

// placeScripts moves each exponent or index that was drawn apart from its line,
// as LibreOffice does, to its place in that line.
func (w *spanWriter) placeScripts(spans []span) []span {
	const longest = 24 // bytes
	var h heightIndex
	guests := map[int32][]span{}
	for i := range spans {
		s := &spans[i]
		if len(s.text) > longest || i > 0 && spans[i-1].text != "" && spans[i-1].touches(s) || i+1 < len(spans) && spans[i+1].size > s.size && s.touches(&spans[i+1]) {
			continue
		}
		if h.order == nil {
			h = indexByHeight(spans)
		}
		host, found := w.hostOf(s, h)
		if found && guests[int32(i)] == nil {
			guests[host] = append(guests[host], *s)
			s.text = ""
		}
	}
	if len(guests) == 0 {
		return spans
	}
	var placed []span
	for i, s := range spans {
		scripts := guests[int32(i)]
		sortAcross(scripts)
		for _, script := range scripts {
			before, after, inside := w.split(s, (script.left+script.right)/2)
			switch {
			case inside:
				placed, s = append(placed, before), after
			case script.left > s.left:
				placed, s.text = append(placed, s), ""
			}
			placed = append(placed, script)
		}
		placed = append(placed, s)
	}
	return slices.DeleteFunc(placed, func(s span) bool { return s.text == "" })
}

// hostOf finds the larger span that has room for a script, or that ends where the script starts.
func (w *spanWriter) hostOf(script *span, h heightIndex) (host int32, found bool) {
	for _, i := range h.between(script.y-script.size, script.y+1.2*script.size) {
		s := &h.spans[i]
		if s.text == "" || script.size > 0.92*s.size || s.size > 2.2*script.size || math.Abs(s.y-script.y) > 0.55*s.size {
			continue
		}
		_, _, inside := w.split(*s, (script.left+script.right)/2)
		if inside || math.Abs(script.left-s.right) < wordGap*s.size {
			return i, true
		}
	}
	return 0, false
}

// isFormula reports whether a line states a relation and has hardly a word.
func isFormula(text string) bool {
	const longestName = 3 // letters, as in "log"
	if !strings.Contains(text, "=") && !containsAny(text, "≤", "≥", "≈", "∑", "∫") {
		return false
	}
	inWords := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters := utf8.RuneCountInString(word)
		if letters > longestName {
			inWords += letters
		}
	}
	opening, _, spaced := strings.Cut(text, " ")
	opensWithWord := len(opening) > 1 && strings.TrimFunc(opening[1:], unicode.IsLower) == "" && unicode.IsLetter(rune(opening[0]))
	return spaced && 4*inWords < utf8.RuneCountInString(text) && !opensWithWord
}
