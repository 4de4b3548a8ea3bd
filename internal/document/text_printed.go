package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutOverstrikes cuts what man prints under a bold or underlined letter, and the backspace after it.
func withoutOverstrikes(w *rewriter) {
	for {
		at := strings.IndexByte(w.source[w.done:], '\b')
		if at < 0 {
			return
		}
		at += w.done
		_, size := utf8.DecodeLastRuneInString(w.source[w.done:at])
		if size > 0 && w.source[at-1] <= ' ' {
			size = 0
		}
		w.replace(at-size, at+1, "")
	}
}

// mendHyphens joins the words that a formatted manual page breaks at the ends of
// lines. The whole word moves down, so that the lines keep their numbers.
func mendHyphens(w *rewriter) {
	hyphen := "‐"
	if !strings.Contains(startOf(w.source), hyphen) {
		if !isManPage(w.source) {
			return
		}
		hyphen = "-"
	}
	for start, end := range lineRanges(w.source) {
		start = max(start, w.done)
		above, broken := strings.CutSuffix(w.source[min(start, end):end], hyphen)
		if !broken {
			continue
		}
		lineEnd := len(w.source) - len(strings.TrimLeft(w.source[end:], " \t"))
		below := strings.TrimLeft(strings.TrimPrefix(w.source[lineEnd:], "\n"), " \t")
		first, _ := utf8.DecodeRuneInString(below)
		last, _ := utf8.DecodeLastRuneInString(above)
		word := strings.LastIndexByte(above, ' ') + 1
		before := strings.TrimRight(above[:word], " ")
		if !unicode.IsLetter(first) || !unicode.IsLetter(last) || unicode.IsUpper(first) != unicode.IsUpper(last) || before == "" {
			continue
		}
		resume := len(w.source) - len(below)
		w.replace(start+len(before), start+word, w.source[lineEnd:resume])
		if above[word] == '-' { // an option is broken only at a hyphen of its own
			w.replace(end, resume, "")
		} else {
			w.replace(start+len(above), resume, "")
		}
	}
}

// isManPage knows a manual page by its first word, such as "LS(1)".
func isManPage(text string) bool {
	word, rest, found := strings.Cut(strings.TrimLeft(text[:min(len(text), longestName)], "\n"), "(")
	return found && word != "" && !strings.ContainsAny(word, " \n") && rest != "" && isDigit(rest[0])
}

// dropGutenbergWrapper leaves out the licence and credits around a book of Project Gutenberg.
func (d *Document) dropGutenbergWrapper() {
	textOf := func(b Block) string { return d.Text[b.Start:b.End] }
	opens := func(b Block) bool { return openingLength(textOf(b)) > 0 }
	closes := func(b Block) bool { return gutenbergMark(textOf(b), "END") > 0 }
	head, _ := slices.BinarySearchFunc(d.Blocks, signBytes, func(b Block, offset int) int { return int(b.Start) - offset })
	tail, _ := slices.BinarySearchFunc(d.Blocks, len(d.Text)-signBytes, func(b Block, offset int) int { return int(b.Start) - offset })
	first, last := slices.IndexFunc(d.Blocks[:head], opens), slices.IndexFunc(d.Blocks[tail:], closes)
	if first < 0 && last < 0 {
		return
	}
	kept := d.Blocks[:0]
	inBook := first < 0 || last >= 0 && tail+last < first // the header was cut off
	hasEnded := false
	for _, block := range d.Blocks {
		size := openingLength(textOf(block))
		if hasEnded { // the small print may also follow the book
			size = gutenbergMark(textOf(block), "START")
		}
		hasEnded = hasEnded || closes(block)
		block.Start += int32(size)
		text := textOf(block)
		inBook = (inBook || size > 0) && gutenbergMark(text, "END") == 0
		isNotice := strings.HasPrefix(text, "<<") && strings.Contains(text, "PROJECT GUTENBERG") // it may be repeated all through the book
		if inBook && text != "" && !isNotice && !hasAnyPrefix(text, "Produced by ", "E-text prepared by ", "End of the Project Gutenberg", "End of Project Gutenberg", "End of this Etext") {
			kept = append(kept, block)
		}
	}
	d.Blocks = kept
}

// openingLength measures the mark that a book follows. Until 2003 it was the last line of the small print.
func openingLength(text string) int {
	if strings.HasPrefix(text, "*END") && strings.Contains(text, "SMALL PRINT!") {
		line, _, _ := strings.Cut(text, "\n")
		return min(len(line)+1, len(text))
	}
	if strings.HasSuffix(text, "]") && strings.Contains(text, "SMALL PRINT!") { // its version follows
		return len(text)
	}
	return gutenbergMark(text, "START")
}

// gutenbergMark measures the "*** START OF THE PROJECT GUTENBERG EBOOK … ***" that text starts with.
func gutenbergMark(text, side string) int {
	rest, starred := strings.CutPrefix(text, "***")
	if !starred {
		return 0
	}
	mark, rest, _ := strings.Cut(rest, "***")
	if !strings.HasPrefix(strings.TrimSpace(mark), side+" OF ") || !strings.Contains(mark, "PROJECT GUTENBERG") {
		return 0
	}
	return len(text) - len(strings.TrimLeft(rest, "* \n"))
}
