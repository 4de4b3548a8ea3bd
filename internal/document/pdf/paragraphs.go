package pdf

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/parallel"
)

// typeface is how a document sets its running text.
type typeface struct {
	size    float64
	leading float64 // from one baseline to the next, in ems
	style
}

// passage is a paragraph whose lines are not yet joined.
type passage struct {
	lines []line
	role  Role
}

func compose(pages []page) []Paragraph {
	dropRunningText(pages)
	byPage := make([][]line, len(pages))
	parallel.For(len(pages), func(i int) { byPage[i] = pages[i].lines(i + 1) })
	body := findBodyType(byPage)
	var passages []passage
	for i, lines := range byPage {
		lowest := math.Inf(-1)
		for _, l := range lines {
			if sameSize(l.size, body.size) {
				lowest = max(lowest, l.y)
			}
		}
		for len(lines) > 0 {
			n := 1
			for n < len(lines) && body.continues(lines[n-1], lines[n]) {
				n++
			}
			passages, lines = append(passages, passage{lines[:n:n], body.roleOf(lines[:n], lowest)}), lines[n:]
		}
		for _, s := range pages[i].asides {
			passages = append(passages, passage{[]line{{span: s, page: i + 1}}, Note})
		}
	}
	return joinLines(resume(passages), byPage)
}

func sameSize(a, b float64) bool { return math.Abs(a-b) < 0.06*b }

func findBodyType(pages [][]line) (body typeface) {
	sizes, leadings, styles := map[float64]int{}, map[float64]int{}, map[style]int{}
	for _, lines := range pages {
		for _, l := range lines {
			if size := math.Round(l.size*4) / 4; !l.tabular || len(sizes) == 0 {
				if sizes[size] += len(l.text); sizes[size] > sizes[body.size] {
					body.size = size
				}
			}
			if styles[l.style] += len(l.text); styles[l.style] > styles[body.style] {
				body.style = l.style
			}
		}
	}
	for _, lines := range pages {
		for i := 1; i < len(lines); i++ {
			leading := math.Round((lines[i].y-lines[i-1].y)/lines[i].size*20) / 20
			if leading > 0.8 && leading < 3.5 && sameSize(lines[i].size, body.size) && !endsSentence(lines[i-1].text) && sameSize(lines[i-1].size, body.size) {
				if leadings[leading]++; leadings[leading] > leadings[body.leading] {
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
func (body typeface) continues(a, b line) bool {
	drop := (b.y - a.y) / b.size
	midSentence := !endsSentence(a.text) && startsLower(b.text)
	switch {
	case !sameSize(a.size, b.size) || b.footnoted || drop < -0.5 || drop > 1.22*body.leading && (!midSentence || drop > 2*body.leading):
		return false
	case listMarkLength(b.text) > 0 && (!startsLower(b.text) && !unicode.IsDigit(rune(b.text[0])) || endsSentence(a.text) || b.left != a.left || listMarkLength(a.text) > 0):
		return false
	case midSentence && a.monospaced == b.monospaced:
		return true
	case a.tabular != b.tabular || a.bold != b.bold && (b.bold == endsSentence(a.text) || a.bold) || a.monospaced != b.monospaced && a.isShort(b):
		return false
	case endsSentence(a.text) && b.left-a.left > 0.7*b.size && listMarkLength(a.text) == 0:
		return false
	}
	return !a.isShort(b) || a.size > 1.1*body.size && !endsSentence(a.text)
}

// isShort reports whether the first word of next would easily have fitted on the line.
func (l line) isShort(next line) bool {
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
	tabular, bold, monospaced := 0, !body.bold, !body.monospaced
	for _, l := range lines {
		if bold, monospaced = bold && l.bold, monospaced && l.monospaced; l.tabular {
			tabular++
		}
	}
	finished := endsSentence(last.text) && !strings.HasSuffix(last.text, ":")
	switch small := first.size < 0.94*body.size; {
	case 2*tabular > len(lines), strings.Contains(last.text, ". . . ."), strings.Contains(last.text, "......"):
		return Table
	case monospaced:
		return Code
	case len(lines) <= 3 && !strings.HasSuffix(last.text, ".") && (bold || first.size > 1.12*body.size):
		return Heading
	case small && (first.footnoted || first.y > lowest && !math.IsInf(lowest, 0) && len(lines) <= 6 || !finished && len(lines) < 3 || first.size < 0.7*body.size):
		return Note
	case listMarkLength(first.text) > 0:
		return Item
	}
	return Body
}

// resume joins a paragraph to its other half, past the end of a column or page
// and past the footnotes, tables and captions that lie between.
func resume(passages []passage) (joined []passage) {
	open, skipped := -1, 0 // the unfinished paragraph, and the running text seen since
	for _, p := range passages {
		first, last := p.lines[0], p.lines[len(p.lines)-1]
		if p.role != Body && p.role != Item || isFloat(first.text) {
			joined = append(joined, p)
			continue
		}
		at := len(joined)
		if open >= 0 && p.role == Body && resumes(joined[open].lines, first, skipped == 0 && joined[at-1].role != Heading) {
			at, joined[open].lines = open, append(joined[open].lines, p.lines...)
		} else {
			joined = append(joined, p)
		}
		switch isProse := len(p.lines) > 1 || last.right-last.left > 12*last.size || at == open; {
		case isProse && !endsSentence(last.text) && (last.right-last.columnLeft) > 0.6*(last.columnRight-last.columnLeft) && (open < 0 || at == open || len(p.lines) > 1):
			open, skipped = at, 0
		case at == open || skipped > 20 || len(p.lines) > 1 && open >= 0 && sameSize(first.size, joined[open].lines[0].size):
			open = -1
		default:
			skipped++
		}
	}
	return joined
}

func isFloat(text string) bool {
	label, rest, _ := strings.Cut(text, " ")
	number, _, _ := strings.Cut(rest, " ")
	return (label == "Figure" || label == "Fig." || label == "Table") && strings.TrimRight(number, ":.") != number
}

// resumes reports whether next goes on with a paragraph. A line that starts with
// a capital can do so only at the head of the column that follows directly.
func resumes(paragraph []line, next line, adjacent bool) bool {
	last := paragraph[len(paragraph)-1]
	if !sameSize(last.size, next.size) || next.page > last.page+2 {
		return false
	}
	moved := next.page != last.page || next.column != last.column && next.y < last.y
	return startsLower(next.text) && (moved || adjacent) || adjacent && moved && !last.isShort(next) && next.left-next.columnLeft < next.size*0.7
}
