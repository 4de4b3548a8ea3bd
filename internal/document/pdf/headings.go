package pdf

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file tells headings from other text that is set apart.

// isHeading takes a paragraph in bold or large type, or one with the number of a section.
func (body typeface) isHeading(lines []line, bold bool) bool {
	const mostLines, largerThanBody = 3, 1.05
	first, last := &lines[0], &lines[len(lines)-1]
	depth := numberingDepth(first.text)
	switch {
	case len(lines) > mostLines:
		return false
	case strings.HasSuffix(last.text, "."):
		return bold && depth > 1 && !sameSize(first.size, body.size)
	case bold || body.isLarge(first):
		return true
	}
	_, name, _ := strings.Cut(first.text, " ")
	if depth == 0 || !unicode.IsUpper([]rune(name + " ")[0]) {
		return false
	}
	// A numbered clause of a contract ends in a mark, or fills its line.
	isLabel := len(lines) == 1 && first.isShort(first) && !strings.ContainsAny(name[len(name)-1:], ",;:") && !strings.Contains(name, "; ")
	return first.size > largerThanBody*body.size || isLabel && (depth > 1 || first.isCentred())
}

func (body typeface) isLarge(l *line) bool { return l.size > 1.12*body.size }

func (l *line) isCentred() bool {
	return l.left-l.columnLeft > 2*displayIndent*l.size && l.isCentredOn(&span{left: l.columnLeft, right: l.columnRight})
}

// cutRunInHeading takes a numbered heading in bold from the start of the paragraph that it opens.
func cutRunInHeading(lines []line) (heading, rest []line) {
	const mostLines = 3
	if numberingDepth(lines[0].text) < 2 {
		return nil, lines
	}
	at := slices.IndexFunc(lines[:min(len(lines), mostLines)], func(l line) bool { return !l.bold })
	if at < 0 || at > 0 && (lines[at].isApartFrom(&lines[at-1].span) || lines[at-1].isShort(&lines[at])) {
		return nil, lines
	}
	l := &lines[at]
	inBold := l.text[:min(int(l.boldBytes)+len(" "), len(l.text))]
	stop := max(strings.LastIndex(inBold, ". "), strings.LastIndex(inBold, "? "))
	if stop < 0 || !strings.ContainsFunc(l.text[:stop], unicode.IsLetter) {
		return nil, lines
	}
	heading = slices.Clone(lines[:at+1])
	heading[at].text, heading[0].size = strings.TrimSuffix(l.text[:stop+1], "."), l.size
	l.text, l.boldBytes, l.pieces = l.text[stop+len(". "):], 0, nil
	return heading, lines[at:]
}

// cutTerm takes a label with no mark after it from the start of a paragraph. It is in bold or
// before a wide gap, and a sentence starts after it, so that it is not that sentence's subject.
func (l *line) cutTerm() string {
	const mostWords = 4
	size := int(l.boldBytes)
	if l.hasTag() && strings.HasPrefix(l.text, l.pieces[0].text) {
		size = max(size, len(l.pieces[0].text))
	}
	term := strings.TrimSpace(l.text[:min(size, len(l.text))])
	rest, spaced := strings.CutPrefix(l.text[len(term):], " ")
	last, _ := utf8.DecodeLastRuneInString(term)
	first, _ := utf8.DecodeRuneInString(term)
	if !spaced || !unicode.IsLetter(first) || !unicode.IsLetter(last) && !unicode.IsDigit(last) || strings.Count(term, " ") >= mostWords || isFloat(l.text) || !opensSentence(rest) {
		return ""
	}
	l.text = rest
	return term
}

// opensSentence tells "Returns a list" from the rest of a name, such as "Berg, who" or "Street Station".
func opensSentence(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first) && strings.TrimFunc(word[size:], unicode.IsLower) == "" && (startsLower(rest) || word == "The" || word == "A" || word == "An")
}

// findTitle returns the place of the largest heading of the first page, or -1.
func findTitle(passages []passage) int {
	title := -1
	for i := 0; i < len(passages) && passages[i].lines[0].page == 1; i++ {
		if passages[i].role == Heading && (title < 0 || passages[i].lines[0].size > 1.01*passages[title].lines[0].size) {
			title = i
		}
	}
	return title
}

// dropFalseHeadings makes notes of what only looks like a heading: authors, dates and
// the labels of figures. They stand away from the edge of the text, and head none of it.
func dropFalseHeadings(passages []passage, title int) {
	const narrowestColumn = 12 // ems
	for i := len(passages) - 2; i >= 0; i-- {
		p, next := &passages[i], &passages[i+1]
		first := &p.lines[0]
		if p.role != Heading || i == title {
			continue
		}
		isAway := first.left-first.columnLeft > displayIndent*first.size || first.columnRight-first.columnLeft < narrowestColumn*first.size
		headsText := next.isRunningText() || next.role == Item || next.role == Code ||
			first.page > 1 && (next.role == Table || len(next.lines) > 1 && !isFloat(next.lines[0].text)) ||
			next.role == Heading && numberingDepth(next.lines[0].text) > 0 && next.lines[0].size <= first.size
		isAside := numberingDepth(first.text) == 0 && isAway && !headsText
		if isAside || !strings.ContainsFunc(first.text, unicode.IsLetter) {
			p.role = Note
		}
	}
}

func (p *passage) isRunningText() bool {
	const longestLabel = 3 // lines, as of an address
	return p.role == Body && !isFloat(p.lines[0].text) && (len(p.lines) > longestLabel || endsSentence(p.lines[len(p.lines)-1].text))
}

// markContents makes notes of the entries in a table of contents that have no leaders:
// the chapters, and the first lines of long entries.
func markContents(passages []passage) {
	const mostLines = 3
	isEntry := func(i int) bool {
		return i >= 0 && i < len(passages) && passages[i].role == Table && hasLeaders(passages[i].lines[0].text)
	}
	inContents := false
	for i := range passages {
		p := &passages[i]
		first, last := &p.lines[0], &p.lines[len(p.lines)-1]
		if isEntry(i) || len(p.lines) > mostLines && !inContents || !isEntry(i+1) {
			isLastEntry := inContents && p.role == Body && numberingDepth(first.text) > 0 && strings.TrimRightFunc(last.text, unicode.IsDigit) != last.text
			if isLastEntry {
				p.role = Note
			}
			inContents = isEntry(i)
			continue
		}
		next := &passages[i+1].lines[0]
		wraps := next.isBelow(p.lines) && !next.isApartFrom(&last.span) && !endsSentence(last.text)
		if p.role != Table && (wraps || !endsSentence(last.text) && (inContents || numberingDepth(first.text) > 0)) {
			p.role = Note
		}
	}
}
