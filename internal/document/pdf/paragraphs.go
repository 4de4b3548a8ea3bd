package pdf

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// typeface is how a document sets its running text.
type typeface struct {
	size    float64
	leading float64 // from one baseline to the next, in ems
	style
}

// passage is a paragraph whose lines are not yet joined.
type passage struct {
	lines  []line
	role   Role
	level  int
	cells  [][]line // of a table's row
	inCell bool     // running text that a table lays out
}

// compose makes paragraphs of the lines of each page.
func compose(pages []page, byPage [][]line, stopped func() bool) []Paragraph {
	body := findBodyType(byPage)
	var passages []passage
	for i, lines := range byPage {
		if stopped() {
			return nil
		}
		lowest := math.Inf(-1)
		for j := range lines {
			lines[j].page = i + 1
			if sameSize(lines[j].size, body.size) {
				lowest = max(lowest, lines[j].y)
			}
		}
		for len(lines) > 0 {
			heading, rest := cutRunInHeading(lines)
			if heading != nil {
				passages, lines = append(passages, passage{lines: heading, role: Heading}), rest
			}
			cells, n := body.tableRow(lines)
			if n > 0 {
				passages = body.appendRow(passages, lines[0], cells)
			} else {
				n = body.paragraphLength(lines)
				passages = append(passages, passage{lines: lines[:n:n], role: body.roleOf(lines[:n], lowest)})
			}
			lines = lines[n:]
		}
		for _, s := range append(pages[i].asides, pages[i].marginNotes...) {
			passages = append(passages, passage{lines: []line{{span: s, page: i + 1}}, role: Note})
		}
	}
	markContents(passages)
	passages = resume(passages)
	body.setLevels(passages)
	return joinLines(passages, byPage, stopped)
}

// paragraphLength counts the lines of the paragraph that they start with.
func (body typeface) paragraphLength(lines []line) int {
	n := 1
	for n < len(lines) && body.continues(&lines[n-1], &lines[n]) {
		if lines[n].aligned || lines[n].cells != nil || hasLeaders(lines[n].text) {
			_, used := body.tableRow(lines[n:min(len(lines), n+4)])
			if used > 0 {
				break
			}
		}
		n++
	}
	return n
}

func (body typeface) isCode(l *line) bool { return l.monospaced && !body.monospaced }

func sameSize(a, b float64) bool { return math.Abs(a-b) < 0.06*b }

func findBodyType(pages [][]line) (body typeface) {
	sizes, leadings, styles := map[float64]int{}, map[float64]int{}, map[style]int{}
	for _, lines := range pages {
		for _, l := range lines {
			size := math.Round(l.size*4) / 4
			if !l.tabular || len(sizes) == 0 {
				sizes[size] += len(l.text)
				if sizes[size] > sizes[body.size] {
					body.size = size
				}
			}
			styles[l.style] += len(l.text)
			if styles[l.style] > styles[body.style] {
				body.style = l.style
			}
		}
	}
	for _, lines := range pages {
		for i := 1; i < len(lines); i++ {
			leading := math.Round((lines[i].y-lines[i-1].y)/lines[i].size*20) / 20
			if leading > 0.8 && leading < 3.5 && sameSize(lines[i].size, body.size) && !endsSentence(lines[i-1].text) && sameSize(lines[i-1].size, body.size) {
				leadings[leading]++
				if leadings[leading] > leadings[body.leading] {
					body.leading = leading
				}
			}
		}
	}
	body.leading = max(body.leading, 1.15)
	return body
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’»)]`))
	return strings.ContainsRune(".!?:。！？।؟", last)
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// continues reports whether b carries on the paragraph of a, the line before it.
func (body typeface) continues(a, b *line) bool {
	drop := (b.y - a.y) / b.size
	midSentence := !endsSentence(a.text) && startsLower(b.text) || strings.HasSuffix(a.text, "–") && endsInJoiner(a.text)
	// Small type, as of an abstract, may keep the leading of the text. Its justified lines show where it goes on.
	isJustified := a.size < body.size && math.Abs(a.left-b.left)+a.columnRight-a.right < a.size/2 && (math.Abs(a.right-b.right) < a.size/2 || endsSentence(b.text))
	isPushed := (a.isTall || b.isTall || isJustified && !a.isCellSized()) && drop < 1.5*body.leading && !endsSentence(a.text)
	switch {
	case body.isCode(a) && body.isCode(b) && sameSize(a.size, b.size):
		return drop > 0 && drop < 2.3*body.leading && !b.footnoted // past one empty line
	case body.isCode(a) != body.isCode(b) && strings.Contains(a.text+b.text, "://") && drop > 0 && drop < 1.3*body.leading && math.Abs(a.left-b.left) < 1:
		return !endsSentence(a.text) // a long address takes lines of its own
	case (drop > 1.22*body.leading || math.Abs(a.left-b.left) > 1.5*displayIndent*b.size) && (a.isDisplayed() || b.isDisplayed()):
		return false
	case !sameSize(a.size, b.size) || b.footnoted || drop < -0.5 || drop > 1.22*body.leading && (!midSentence && !isPushed || drop > 2*body.leading):
		return false
	case a.size > titleSize*body.size && strings.HasSuffix(a.text, ":") && numberingDepth(b.text) == 0: // a title
		return true
	case b.opensEntry(a):
		return false
	case listMarkLength(b.text) > 0 && (!mayBeInline(a, b) || endsSentence(a.text) || math.Abs(b.left-a.left) > leastGap*b.size || listMarkLength(a.text) > 0):
		return false
	case a.bold && !b.bold && !startsLower(a.text) && !strings.Contains(a.text, " ") && a.isShort(b): // a heading, above a name in small letters
		return false
	case midSentence && a.monospaced == b.monospaced:
		return true
	case a.tabular != b.tabular || a.bold != b.bold && (endsSentence(a.text) || a.bold && a.columnRight-a.right > a.size/2) || a.monospaced != b.monospaced && a.isShort(b):
		return false
	case endsSentence(a.text) && b.left-a.left > 0.7*b.size && listMarkLength(a.text) == 0:
		return false
	}
	return !a.isShort(b) || a.size > 1.1*body.size && !endsSentence(a.text)
}

// opensEntry reports whether a line starts with the tag of a list, which hangs out to the left of the text above.
func (l *line) opensEntry(above *line) bool {
	const slack = 0.1 // ems
	edge := above.left
	if above.hasTag() {
		edge = above.pieces[1].left
	}
	if l.hasTag() && (math.Abs(l.pieces[1].left-edge) < slack*l.size || above.bold && above.isShort(l)) {
		return true
	}
	return l.left < edge-l.size && !strings.Contains(l.text, " ") && above.isShort(l) && !l.isCentredOn(&above.span)
}

func (l *line) hasTag() bool {
	return len(l.pieces) > 1 && l.pieces[1].left-l.pieces[0].right > cellGap*l.size
}

// mayBeInline reports whether the list mark that starts b may be there only because a was full.
func mayBeInline(a, b *line) bool {
	if b.text[0] == '(' {
		return !a.isShort(b) && !strings.HasSuffix(a.text, ";") && !strings.HasSuffix(a.text, "; and") && !strings.HasSuffix(a.text, "; or")
	}
	return startsLower(b.text) || unicode.IsDigit(rune(b.text[0]))
}

const displayIndent = 2 // ems, at least

// isDisplayed reports whether a line is a formula that is set apart from the text.
func (l *line) isDisplayed() bool {
	return l.left-l.columnLeft > displayIndent*l.size && isFormula(l.text) && listMarkLength(l.text) == 0
}

// isShort reports whether the first word of next would easily have fitted on the line.
func (l *line) isShort(next *line) bool {
	word, _, _ := strings.Cut(next.text, " ")
	needed := (next.right - next.left) * float64(min(len(word), 24)) / float64(len(next.text))
	right := max(l.columnRight, l.columnLeft+next.right-next.columnLeft)
	return right-l.right > needed+0.2*(right-l.columnLeft)
}

// listMarkLength measures a leading bullet, "3." or "(b)" with its space.
func listMarkLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	if strings.ContainsRune("•◦▪▫●○■□‣∙➢✓", first) {
		return len(text) - len(strings.TrimLeft(text[size:], " "))
	}
	if strings.HasPrefix(text, unknownText+" ") && strings.IndexFunc(text, unicode.IsLetter) == size+1 { // a bullet from a font of signs
		return size + 1
	}
	mark, _, spaced := strings.Cut(text[:min(len(text), 6)], " ")
	label := strings.TrimRight(strings.TrimPrefix(mark, "("), ".)")
	numbered := len(label) > 0 && len(label) <= 2 && strings.Trim(label, "0123456789") == "" && label != mark
	lettered := len(label) == 1 && startsLower(label) && strings.HasSuffix(mark, ")")
	if spaced && (numbered || lettered) {
		return len(mark) + 1
	}
	return 0
}

// roleOf judges a paragraph. lowest is the last baseline of running text on its page.
func (body typeface) roleOf(lines []line, lowest float64) Role {
	first, last := lines[0], lines[len(lines)-1]
	bold, monospaced, formulas := !body.bold, !body.monospaced, listMarkLength(first.text) == 0
	for i := range lines {
		bold, monospaced = bold && lines[i].bold, monospaced && lines[i].monospaced
		formulas = formulas && isFormula(lines[i].text)
	}
	finished := endsSentence(last.text) && !strings.HasSuffix(last.text, ":")
	small := first.size < 0.94*body.size
	isFootnote := small && first.footnoted
	switch {
	case monospaced && !isFootnote, formulas && (first.isDisplayed() || first.tabular || !finished):
		return Code
	case body.isHeading(lines, bold):
		return Heading
	case small && (first.footnoted || first.y > lowest && !math.IsInf(lowest, 0) && len(lines) <= 6 || !finished && len(lines) < 3 || first.size < 0.7*body.size):
		return Note
	case listMarkLength(first.text) > 0:
		return Item
	}
	return Body
}
