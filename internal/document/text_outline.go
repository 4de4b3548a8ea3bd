package document

// An Emacs outline has one more star at each level. In a contract, stars that open a line stand for a redacted word.

import (
	"strings"
	"unicode"
)

// withoutOutlineStars cuts the stars of an outline's inner headings. One that has no blank line above it keeps a bullet, to set it apart.
func withoutOutlineStars(w *rewriter) {
	if !isOutline(startOf(w.source)) {
		return
	}
	for start, end := range lineRanges(w.source) {
		if level := outlineLevel(w.source[start:end]); level > 1 {
			w.replace(start, start+level+len(" "), pick(strings.HasSuffix(w.source[:start], "\n\n"), "", "* "))
		}
	}
}

// isOutline reports whether most lines with several stars lie just below their parent level, and start as a heading does.
func isOutline(text string) bool {
	const fewestHeadings = 3
	if !strings.Contains(text, "\n** ") {
		return false
	}
	depth, headings, others := 0, 0, 0
	for start, end := range lineRanges(text) {
		switch level := outlineLevel(text[start:end]); {
		case level == 1:
			depth = 1
		case level == 0:
		case level > depth+1, unicode.IsLower(initialRune(text[start+level+1:])) && !strings.HasSuffix(text[:start], "\n\n"):
			others++
		default:
			depth, headings = level, headings+1
		}
	}
	return headings >= fewestHeadings && headings > others
}

// outlineLevel counts the stars that open a line, unless they frame it.
func outlineLevel(line string) int {
	rest := strings.TrimLeft(line, "*")
	if !strings.HasPrefix(rest, " ") || strings.HasSuffix(rest, "**") {
		return 0
	}
	return len(line) - len(rest)
}
