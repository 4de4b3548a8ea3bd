package document

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// withoutBoxes blanks the sides of the boxes that are drawn around paragraphs.
func (d *Document) withoutBoxes(w *rewriter) {
	for _, block := range d.Blocks {
		text := d.Text[block.Start:block.End]
		side, width := boxOf(text)
		if side == "" {
			continue
		}
		blank := strings.Repeat(" ", len(side))
		for start, end := range lineRanges(text) {
			line := strings.TrimLeft(text[start:end], " \t")
			if isBoxedLine(line, side, width) {
				last := int(block.Start) + end
				w.replace(last-len(line), last-len(line)+len(side), blank)
				w.replace(last-len(side), last, blank)
			}
		}
	}
}

// boxOf returns the side and the width of the box whose lower edge ends a paragraph, or "".
func boxOf(paragraph string) (side string, width int) {
	const narrowest = 20
	corner, _ := utf8.DecodeLastRuneInString(paragraph)
	switch corner {
	case '*', '#':
		side = string(corner)
	case '+':
		side = "|"
	case '┘', '╯':
		side = "│"
	case '╝':
		side = "║"
	default:
		return "", 0
	}
	edge := strings.TrimLeft(paragraph[strings.LastIndexByte(paragraph, '\n')+1:], " \t")
	width = utf8.RuneCountInString(edge)
	if width < narrowest || strings.ContainsFunc(edge, isWordCharacter) {
		return "", 0
	}
	return side, width
}

// isBoxedLine rejects the edges of a box, and a table's row, which has more than two sides.
func isBoxedLine(line, side string, width int) bool {
	const slack = 2 // boxes are drawn by hand
	length := utf8.RuneCountInString(line)
	return width-slack <= length && length <= width+slack && strings.HasPrefix(line, side+" ") && strings.HasSuffix(line, side) &&
		(side == "*" || strings.Count(line, side) == 2)
}

// joinFences makes one block of the paragraphs between two lines of "```".
func (d *Document) joinFences() {
	const longestCode = 8 << 10 // bytes; a fence that is never closed must not swallow the text
	if !strings.Contains(d.Text, "```") {
		return
	}
	hasOddFences := func(b Block) bool {
		fences := 0
		for line := range strings.Lines(d.Text[b.Start:b.End]) {
			line = strings.TrimSpace(line)
			fences += oneIf(strings.HasPrefix(line, "```") && !strings.Contains(line, " "))
		}
		return fences%2 == 1
	}
	kept := d.Blocks[:0]
	for i := 0; i < len(d.Blocks); i++ {
		block := d.Blocks[i]
		if hasOddFences(block) {
			rest := d.Blocks[i+1:]
			closing := slices.IndexFunc(rest, hasOddFences)
			if closing >= 0 && rest[closing].End-block.Start <= longestCode {
				block.End = rest[closing].End
				i += closing + 1
			}
		}
		kept = append(kept, block)
	}
	d.Blocks = kept
}
