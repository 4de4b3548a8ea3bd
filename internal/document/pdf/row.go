package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/document/notation"
)

func sortAcross(spans []span) {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.left, b.left) })
}

// rowLength counts the leading spans that share a line, raised and lowered ones included.
func rowLength(spans []span) int {
	main := &spans[0]
	for i := 1; i < len(spans); i++ {
		s := &spans[i]
		if s.y-main.y > 0.7*min(s.size, main.size) || s.cells != nil || main.cells != nil {
			return i
		}
		if s.right-s.left > main.right-main.left {
			main = s
		}
	}
	return len(spans)
}

// mainOf returns the span that sets a row's baseline and size: the longest, or
// in a formula, where an exponent may be longer than its base, the largest.
func mainOf(row []span) span {
	const longestScript = 16 // bytes
	weight := func(s *span) int {
		switch {
		case s.monospaced: // code within a line is often set smaller
			return len(s.text)
		case s.bold && endsSentence(s.text): // and so is a heading that runs into its text
			return 1
		}
		return 4 * len(s.text)
	}
	main := &row[0]
	for i := range row {
		if weight(&row[i]) > weight(main) {
			main = &row[i]
		}
	}
	if len(main.text) > longestScript {
		return *main
	}
	for i := range row {
		if row[i].size > 1.08*main.size && row[i].size < 2.2*main.size && listMarkLength(row[i].text) == 0 && !isLargeSign(row[i]) {
			main = &row[i]
		}
	}
	return *main
}

// joinRow makes a line of spans, which it puts in order.
func joinRow(row []span) line {
	l := line{span: mainOf(row)}
	if len(row) == 1 {
		return l
	}
	sortAcross(row)
	row = slices.CompactFunc(row, func(a, b span) bool { // struck twice for bold
		return a.text == b.text && max(a.left-b.left, b.left-a.left, a.y-b.y, b.y-a.y) < 0.1*a.size
	})
	l.left, l.right, l.footnoted, l.isFraction, l.pieces = row[0].left, row[0].left, row[0].footnoted, false, row
	l.boldBytes = 0
	var text strings.Builder
	inBold := true                 // all of the line so far
	wideGaps, endsOpen := 0, false // a letter or digit would run on from what was written last
	for i := 0; i < len(row); {
		s := &row[i]
		gap := (s.left - l.right) / l.size
		before := text.String()
		isStacked := i > 0 && gap < -0.4 && max(s.y-row[i-1].y, row[i-1].y-s.y) > 0.4*l.size
		spaced := before != "" && (gap > wordGap && (gap > 0.6 || !joinsWithoutSpace(before, s.text)) || isStacked ||
			(endsOpen || s.isFraction) && startsWordOrNumber(s.text) && !strings.ContainsAny(before[len(before)-1:], "([ "))
		piece, n := s.text, l.scriptCount(row[i:], gap, i == 0)
		if n > 0 {
			spaced = before != "" && gap > wordGap
			piece, n = l.scripts(before, spaced, row[i:], n)
			l.footnoted = l.footnoted || i == 0 && piece == ""
		} else {
			n = 1
			l.bold, l.monospaced = l.bold && s.bold, l.monospaced && s.monospaced
		}
		if spaced && piece != "" {
			text.WriteByte(' ')
		}
		if gap > 1.6 && (i > 1 || listMarkLength(before+" ") == 0) && !isSentenceBreak(before, s.text) {
			wideGaps += 1 + int(gap/4)
		}
		if inBold && !s.bold {
			l.boldBytes, inBold = int32(len(before)), false
			if s.boldBytes > 0 {
				l.boldBytes = int32(text.Len()) + s.boldBytes
			}
		}
		text.WriteString(piece)
		l.isTall = l.isTall || s.isTall || s.isFraction || piece != s.text
		endsOpen = s.isFraction || piece != s.text && strings.ContainsAny(piece, "^_/")
		for _, written := range row[i : i+n] {
			l.right = max(l.right, written.right)
		}
		i += n
	}
	l.text, l.tabular = text.String(), wideGaps >= 2
	return l
}

// isSentenceBreak explains a wide gap: justification stretches the space after a sentence the most.
func isSentenceBreak(before, after string) bool {
	const longestLabel = 8 // bytes
	first, _ := utf8.DecodeRuneInString(after)
	return len(before) > longestLabel && strings.HasSuffix(before, ".") && unicode.IsLetter(first)
}

func startsWordOrNumber(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || unicode.IsDigit(first) || first == '(' || first == '√'
}

// Where a script stands, in ems of its line.
const (
	leastRise    = 0.15
	leastDrop    = 0.05
	largestSmall = 0.92
)

// scriptCount counts the leading spans that are raised or lowered. gap is the room before them.
func (l *line) scriptCount(spans []span, gap float64, opensLine bool) int {
	const longest, widestGap = 48, 0.6 // bytes; ems
	right := spans[0].left
	for n, s := range spans {
		rise := (l.y - s.y) / l.size
		isSmall := s.size < largestSmall*l.size
		isScript := isSmall && (rise > leastRise || rise < -leastDrop)
		switch {
		case n > 0:
			isScript = isScript && s.left-right < widestGap/2*l.size
		case gap < -0.3: // the A of LaTeX's logo
			isScript = false
		case opensLine || gap > wordGap: // only a note's mark, a mass number or a numerator stands apart
			isScript = isScript && rise > 0 && (gap < widestGap || len(spans) > 1 && spans[1].left-s.right < wordGap*l.size) &&
				(len(s.text) == 1 && opensLine || !strings.ContainsFunc(s.text, unicode.IsLetter))
		case !isSmall:
			isScript = rise > 0.25 && s.size < 1.05*l.size && notation.IsWholeNumber(strings.TrimLeft(s.text, "-−–"))
		}
		if !isScript || len(s.text) > longest || n == longest {
			return n
		}
		right = max(right, s.right)
	}
	return len(spans)
}

// scripts writes the first n spans, which are raised or lowered, and returns how many it used.
func (l *line) scripts(before string, spaced bool, spans []span, n int) (text string, used int) {
	before = before[max(0, len(before)-64):]
	if spaced {
		before += " "
	}
	var raised, lowered []span
	for _, s := range spans[:n] {
		if s.y < l.y {
			raised = append(raised, s)
		} else {
			lowered = append(lowered, s)
		}
	}
	if lowered != nil {
		text = notation.Lowered(joinRow(lowered).text)
	}
	if raised == nil {
		return text, n
	}
	top, rest := joinRow(raised).text, spans[n:]
	if notation.IsWholeNumber(top) && lowered == nil && len(rest) > 0 {
		bottom, slanted := strings.CutPrefix(strings.Replace(rest[0].text, "⁄", "/", 1), "/")
		switch {
		case slanted && bottom == "" && len(rest) > 1 && rest[1].size < largestSmall*l.size:
			return notation.Fraction(before, top, rest[1].text), n + 2
		case slanted && notation.IsWholeNumber(bottom) && rest[0].size < largestSmall*l.size:
			return notation.Fraction(before, top, bottom), n + 1
		case before == "" && startsWithElement(rest[0].text):
			before = "the " // it is a mass number, and the line before ends in a word
		}
	}
	return text + notation.Raised(before+text, top), n
}

// startsWithElement knows the elements whose isotopes are often named, if their symbols are not words.
func startsWithElement(text string) bool {
	symbol := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	return slices.Contains(strings.Fields("H C N O F P S K U Cs Sr Pb Ra Rn Pu"), symbol) && !strings.HasPrefix(text[len(symbol):], ".")
}
