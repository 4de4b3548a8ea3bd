package document

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutCitations cuts marks such as "[3]" and "[4, 7]" where they can be
// nothing else: after the punctuation that ends a clause.
func withoutCitations(text string) string {
	w := rewriter{source: text}
	eachCitation(text, func(start, open, end int) {
		if followsClause(text[:start], start < open, text[open:end], text[end:]) {
			w.replace(start, end, "")
		}
	})
	return w.result()
}

// eachCitation visits each run of marks, text[open:end]. The spaces before it begin at start.
func eachCitation(text string, visit func(start, open, end int)) {
	for at := 0; ; {
		open := strings.IndexByte(text[at:], '[')
		if open < 0 {
			return
		}
		open += at
		end := open
		for n := citationLength(text[end:]); n > 0; n = citationLength(text[end:]) {
			end += n
		}
		if end > open {
			visit(len(strings.TrimRight(text[:open], " \n")), open, end)
		}
		at = max(end, open+1)
	}
}

const citationNeeded = "[citation needed]"

// citationLength measures the mark that text starts with, if any.
func citationLength(text string) int {
	const longestMark = 40
	if strings.HasPrefix(text, citationNeeded) {
		return len(citationNeeded)
	}
	if len(text) < 3 || text[0] != '[' || text[1] < '1' || text[1] > '9' {
		return 0
	}
	inner := text[1:min(len(text), longestMark)]
	rest := strings.TrimLeft(inner, "0123456789,-– ")
	if !strings.HasPrefix(rest, "]") {
		return 0
	}
	return len(inner) - len(rest) + len("[]")
}

func followsClause(before string, spaced bool, marks, after string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	earlier := finalRune(before[:len(before)-size])
	next := initialRune(strings.TrimLeft(after, " \n"))
	switch {
	case strings.Contains(marks, citationNeeded):
		return true
	case strings.ContainsRune(".!?。", last) && spaced:
		// "It fails. [1, 2] is no set" and "e.g. [1, 2]." need theirs. Only the whole text tells what a closing "[1, 2]" is.
		return strings.TrimSpace(after) == "" && !strings.Contains(marks, ",") || unicode.IsUpper(next)
	case strings.ContainsRune(".!?。", last):
		// Code goes on after it: "use x.[1] to read it", "x.[1] = 5".
		return !unicode.IsLower(next) && !strings.ContainsRune("=+*/<>|.,)", next) || strings.HasSuffix(before, " al.")
	case spaced:
		return false
	case strings.ContainsRune(`,;，"”`, last):
		return unicode.IsLetter(earlier) || strings.ContainsRune(".!?", earlier)
	}
	return isUnspaced(last) && unicode.IsLetter(last) && strings.ContainsRune("。，", next)
}

// cutClosingCitations cuts the marks that close a clause, as in "it rose [3, 4]."
// They look like a pair of numbers, so the document must list that many references.
func (b *builder) cutClosingCitations(references int) {
	text := asString(b.text)
	if !b.citesByNumber() {
		return
	}
	w := rewriter{source: text}
	cut, nextMark := 0, 0
	moveMarks := func(upTo, from int) {
		for ; nextMark < len(b.marks) && int(b.marks[nextMark].at) < upTo; nextMark++ {
			b.marks[nextMark].at = int32(min(int(b.marks[nextMark].at), from) - cut)
		}
	}
	for i, block := range b.blocks {
		offset, prose := int(block.Start), text[block.Start:block.End]
		b.blocks[i].Start -= int32(cut)
		eachCitation(prose, func(start, open, end int) {
			if isProse(block.Kind) && start < open && closesClause(prose[:start], prose[end:]) && countsUpTo(prose[open:end], references) {
				w.replace(offset+start, offset+end, "")
				moveMarks(offset+end, offset+start)
				cut += end - start
			}
		})
		b.blocks[i].End -= int32(cut)
	}
	moveMarks(len(text)+1, len(text))
	b.text = asBytes(w.result())
}

// citesByNumber reports whether the prose has a mark that is no pair of numbers, such as "[3]".
func (b *builder) citesByNumber() (found bool) {
	for _, block := range b.blocks {
		prose := asString(b.text[block.Start:block.End])
		eachCitation(prose, func(start, open, end int) {
			found = found || isProse(block.Kind) && start < open && !strings.Contains(prose[open:end], ",")
		})
		if found {
			break
		}
	}
	return found
}

func closesClause(before, after string) bool {
	const longestLinkingWord = 3 // a mark after "in" or "of" is part of the sentence
	if !strings.ContainsRune(".,;:", initialRune(after)) {
		return false
	}
	word := strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])
	switch strings.TrimSuffix(word, "s") {
	case "from", "with", "within", "into", "onto", "over", "also", "like", "than", "between", "following", "reference", "interval", "range",
		"array", "list", "vector", "shape", "size", "dimension", "value", "point", "pair", "equal", "return", "give", "print", "yield", "become":
		return false
	}
	return len(word) > longestLinkingWord && !strings.ContainsAny(word, "=<>[]:") && !AwaitsObject(before)
}

// AwaitsObject reports whether English text ends in a verb or a "not", so that
// a citation after it is part of the sentence: "We reimplemented [3]".
func AwaitsObject(text string) bool {
	space := strings.LastIndexByte(text, ' ')
	last, earlier := text[space+1:], text[:max(space, 0)]
	switch strings.ToLower(earlier[strings.LastIndexByte(earlier, ' ')+1:]) {
	case "we", "i", "they", "it", "which", "who", "not", "cannot", "also", "can", "could", "will", "would", "may":
		return true
	}
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e"} {
		stem, found := strings.CutSuffix(last, ending)
		if found {
			last = stem
			break
		}
	}
	switch last {
	case "not", "nor", "except", "versu", "beat", "outperform", "underperform", "surpass", "surpas", "exceed", "exce", "match", "contradict", "confirm", "refut", "disput",
		"support", "improv", "extend", "generaliz", "generalis", "replicat", "reproduc", "implement", "reimplement", "adopt", "adapt", "cit", "resembl", "trail":
		return true
	}
	return false
}

// countsUpTo reports whether no number in the marks is over the limit.
func countsUpTo(marks string, limit int) bool {
	for digits := range strings.FieldsFuncSeq(marks, func(r rune) bool { return r < '0' || r > '9' }) {
		number, err := strconv.Atoi(digits)
		if err != nil || number > limit {
			return false
		}
	}
	return true
}
