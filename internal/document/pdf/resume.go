package pdf

import "strings"

// resume joins a paragraph to its other half, past the end of a column or page
// and past the footnotes, tables and captions that lie between.
func resume(passages []passage) (joined []passage) {
	open, skipped := -1, 0 // the unfinished paragraph, and the running text seen since
	captioned := false
	for _, p := range passages {
		first, last := p.lines[0], p.lines[len(p.lines)-1]
		if p.role == Code && open >= 0 && first.isJustBelow(joined[open].lines) {
			open = -1 // it is part of the sentence, which must not be read without it
		}
		if p.role != Body && p.role != Item || p.inCell || isFloat(first.text) {
			captioned = captioned || isFloat(first.text)
			joined = append(joined, p)
			continue
		}
		at := len(joined)
		if open >= 0 && open < at-1 && !captioned && first.isBelow(joined[open].lines) && joined[at-1].lines[0].isBelow(joined[open].lines) {
			open = -1 // what lies between is no float, so it is part of the sentence
		}
		if open >= 0 && p.role == Body && resumes(joined[open].lines, first, skipped == 0 && joined[at-1].role != Heading) {
			at, joined[open].lines = open, append(joined[open].lines, p.lines...)
		} else {
			joined = append(joined, p)
		}
		switch isText := len(p.lines) > 1 || last.right-last.left > 12*last.size || at == open; {
		case isText && !endsSentence(last.text) && (last.right-last.columnLeft) > 0.6*(last.columnRight-last.columnLeft) && (open < 0 || at == open || len(p.lines) > 1):
			open, skipped, captioned = at, 0, false
		case at == open || skipped > 20 || len(p.lines) > 1 && open >= 0 && sameSize(first.size, joined[open].lines[0].size):
			open = -1
		default:
			skipped++
		}
	}
	return joined
}

// isBelow reports whether a line comes further down in the column in which a paragraph ends.
func (l *line) isBelow(paragraph []line) bool {
	last := &paragraph[len(paragraph)-1]
	return l.page == last.page && l.column == last.column && l.y > last.y
}

func (l *line) isJustBelow(paragraph []line) bool {
	const widestSkip = 4 // ems
	return l.isBelow(paragraph) && l.y-paragraph[len(paragraph)-1].y < widestSkip*l.size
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
	return startsLower(next.text) && (moved || adjacent && !next.opensEntry(&last)) || adjacent && moved && !last.isShort(&next) && next.left-next.columnLeft < next.size*0.7
}
