package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"dppsum/internal/document/notation"
)

// setLevels ranks the headings, and finds the depth of items and the header rows of tables.
func (body typeface) setLevels(passages []passage) {
	title := findTitle(passages)
	dropFalseHeadings(passages, title)
	rankHeadings(passages, title, body.size)
	var indents []float64 // of the lists that are open
	for i := range passages {
		p := &passages[i]
		first := &p.lines[0]
		indent := first.left - first.columnLeft
		switch {
		case p.role == Item:
			for len(indents) > 0 && indent < indents[len(indents)-1]+first.size/2 {
				indents = indents[:len(indents)-1]
			}
			indents = append(indents, indent)
			p.level = len(indents)
		case p.role == Table:
			p.level = 2
			opensTable := i == 0 || passages[i-1].role != Table && !passages[i-1].inCell
			if opensTable && i+1 < len(passages) && passages[i+1].role == Table && len(p.cells) > 1 && (first.bold || !hasFigures(p.cells)) {
				p.level = 1
			}
		case p.role == Heading, p.role == Body && len(indents) > 0 && indent < indents[0]+first.size/2:
			indents = indents[:0]
		case p.role == Body:
			// A paragraph is inside the items whose marks are left of it. Its first line may be indented in any case.
			last := &p.lines[len(p.lines)-1]
			for p.level < len(indents) && min(indent, last.left-last.columnLeft) >= indents[p.level]+first.size/2 {
				p.level++
			}
		}
	}
}

// hasFigures reports whether a cell after the first is a number, other than a year.
func hasFigures(cells [][]line) bool {
	return slices.ContainsFunc(cells[1:], func(cell []line) bool {
		if len(cell) != 1 {
			return false
		}
		isYear := len(cell[0].text) == 4 && notation.IsWholeNumber(cell[0].text)
		return !isYear && !strings.ContainsFunc(cell[0].text, unicode.IsLetter)
	})
}

// rankHeadings orders headings by their size, and those of one size by their numbering.
// A title comes first even where the chapters have larger type.
func rankHeadings(passages []passage, title int, bodySize float64) {
	type class struct {
		size  float64
		depth int
	}
	classOf := func(p *passage) class {
		c := class{math.Round(p.lines[0].size * 2), numberingDepth(p.lines[0].text)}
		if title >= 0 && p == &passages[title] && c.depth == 0 && p.lines[0].size > titleSize*bodySize {
			c.size = math.Inf(1)
		}
		return c
	}
	compare := func(a, b class) int { return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.depth, b.depth)) }
	var classes []class
	for i := range passages {
		if passages[i].role == Heading {
			classes = append(classes, classOf(&passages[i]))
		}
	}
	slices.SortFunc(classes, compare)
	classes = slices.Compact(classes)
	// Without a number, a heading ranks with the highest numbered ones of its size.
	ranks, rank := make([]int, len(classes)), 0
	for i, c := range classes {
		if i == 0 || classes[i-1] != (class{c.size, 0}) {
			rank++
		}
		ranks[i] = rank
	}
	for i := range passages {
		if passages[i].role == Heading {
			at, _ := slices.BinarySearchFunc(classes, classOf(&passages[i]), compare)
			passages[i].level = ranks[at]
		}
	}
}

// numberingDepth is 1 for "3 Results", 2 for "3.1" or "A.1", and 0 without a number.
func numberingDepth(heading string) int {
	label, _, _ := strings.Cut(heading, " ")
	parts := strings.Split(strings.TrimSuffix(label, "."), ".")
	for i, part := range parts {
		isAppendix := i == 0 && len(parts) > 1 && len(part) == 1
		if !isAppendix && (!notation.IsWholeNumber(part) || len(part) > 2) {
			return 0
		}
	}
	return len(parts)
}
