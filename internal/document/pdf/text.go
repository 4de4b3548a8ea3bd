package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// joinLines makes the text of each paragraph.
func joinLines(passages []passage, pages [][]line, stopped func() bool) []Paragraph {
	words := vocabulary{pages: pages}
	paragraphs := make([]Paragraph, 0, len(passages))
	for _, p := range passages {
		if stopped() {
			return nil
		}
		paragraph := Paragraph{Role: p.role, Level: p.level}
		if p.role == Item {
			p.lines[0].text = p.lines[0].text[listMarkLength(p.lines[0].text):]
		}
		if p.role == Body && p.level == 0 {
			paragraph.Term = p.lines[0].cutTerm()
		}
		if p.role == Code {
			paragraph.Parts = []Part{{keepLines(p.lines), p.lines[0].page}}
		} else {
			paragraph.Parts = words.join(p.lines)
		}
		for _, cell := range p.cells {
			text := ""
			for _, part := range words.join(cell) {
				text += part.Text
			}
			paragraph.Cells = append(paragraph.Cells, text)
		}
		if !isIllegible(p.lines) {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// isIllegible reports whether lines have under two letters or digits for each place that cannot be read.
func isIllegible(lines []line) bool {
	unknown, known := 0, 0
	for i := range lines {
		unknown += strings.Count(lines[i].text, unknownText) + strings.Count(lines[i].text, blackedOut)
	}
	for i := 0; i < len(lines) && known < 2*unknown; i++ {
		for _, r := range lines[i].text {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				known++
			}
		}
	}
	return known < 2*unknown
}

// keepLines writes code with its line ends, empty lines and indentation.
func keepLines(lines []line) string {
	const deepest, emptyLine = 80, 1.9 // characters; ems from the line before
	left := lines[0].left
	for i := range lines {
		left = min(left, lines[i].left)
	}
	var text strings.Builder
	for i, l := range lines {
		if i > 0 && l.y-lines[i-1].y > emptyLine*l.size {
			text.WriteByte('\n')
		}
		width := (l.right - l.left) / float64(utf8.RuneCountInString(l.text))
		if width < 0.4*l.size || width > 0.7*l.size { // wide gaps became single spaces
			width = 0.6 * l.size
		}
		text.WriteString(strings.Repeat(" ", int(min((l.left-left)/width+0.5, deepest))) + l.text + "\n")
	}
	return text.String()
}
