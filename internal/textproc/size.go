package textproc

import (
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"

	"dppsum/internal/budget"
)

const ellipsis = "…"

// String returns sentence i as it is printed, with white space folded.
func (t *Text) String(i int) string {
	s := &t.Sentences[i]
	source := t.Documents[s.Document].Text[s.Start:s.End]
	if len(source) == int(s.Size.Bytes) && !strings.ContainsAny(source, "\n\t\r") {
		return source
	}
	var folded strings.Builder
	folded.Grow(int(s.Size.Bytes))
	for {
		gap := 0
		for gap < len(source) && !isSpace(source[gap]) {
			gap++
		}
		if gap == len(source) {
			folded.WriteString(source)
			return folded.String()
		}
		next := skipSpace(source, gap)
		folded.WriteString(source[:gap])
		if !isWrap(source, gap, next) {
			folded.WriteByte(' ')
		}
		source = source[next:]
	}
}

// isWrap reports whether the white space text[from:to] is only the end of a line that
// stands for no space: in Chinese or Japanese, or after the hyphen of "coal-fired".
func isWrap(text string, from, to int) bool {
	if byteAt(text, from-1) == '-' {
		return isBrokenWord(text, from, to)
	}
	if from == 0 || text[from-1] < utf8.RuneSelf || !strings.Contains(text[from:to], "\n") {
		return false
	}
	isWide := func(r rune) bool { return r >= 0x3000 && isUnspaced(r) }
	isMark := func(r rune) bool { return '‐' <= r && r <= '…' } // dashes and quotation marks
	before, after := lastRune(text[:from]), firstRune(text[to:])
	return isWide(before) && (isWide(after) || isMark(after)) || isMark(before) && isWide(after)
}

// isBrokenWord takes the white space after a hyphen. In "pre- and post-war" it is a real space.
func isBrokenWord(text string, from, to int) bool {
	if strings.IndexByte(text[from:to], '\n') < 0 || wordBefore(text[:from-1]) == "" {
		return false
	}
	switch wordAt(text, to) {
	case "", "and", "or", "und", "oder", "bzw", "en", "og", "och":
		return false
	case "to": // "two- to three-year", but "face-to-face"
		return byteAt(text, to+len("to")) == '-'
	}
	return true
}

func countBrokenWords(text string) (count int) {
	for at := 0; ; {
		skipped := strings.IndexByte(text[at:], '-')
		if skipped < 0 {
			return count
		}
		at += skipped + 1
		if isBrokenWord(text, at, skipSpace(text, at)) {
			count++
		}
	}
}

// countWraps counts those of Chinese and Japanese.
func countWraps(text string) (wraps int) {
	for at := lineEnd(text, 0); at < len(text); {
		_, from := trim(text, 0, at)
		to := skipSpace(text, at)
		if isWrap(text, from, to) && text[from-1] != '-' {
			wraps++
		}
		at = lineEnd(text, to)
	}
	return wraps
}

// Measure returns the size of s once its white space is folded. Chars are code
// points. Words are set apart by white space, except that each character of a
// script written without spaces is one.
func Measure(s string) budget.Size {
	var visible, chars, runs, words int // runs are set apart by white space alone
	afterSpace, inWord := true, false
	for i := 0; i < len(s); {
		if i+8 <= len(s) && inWord != afterSpace {
			x := load8(s, i)
			blank := between(x, ' ', ' ') | between(x, '\n', '\n')
			shown := between(x, '!', '~')
			if shown|blank == topBits {
				starts := shown & (blank << 8)
				if afterSpace {
					starts |= shown & 0x80
				}
				n, started := bits.OnesCount64(shown), bits.OnesCount64(starts)
				visible, chars, runs, words = visible+n, chars+n, runs+started, words+started
				afterSpace, inWord = blank>>63 != 0, blank>>63 == 0
				i += 8
				continue
			}
		}
		if !afterSpace && startsCommonHan(s, i) {
			for ; startsCommonHan(s, i); i += 3 {
				visible, chars, words = visible+3, chars+1, words+1
			}
			inWord = false
		}
		for stop := min(i+8, len(s)); i < stop; {
			if isSpace(s[i]) {
				afterSpace, inWord = true, false
				i++
				continue
			}
			size, unspaced := 3, true
			if !startsCommonHan(s, i) {
				var r rune
				r, size = runeAt(s, i)
				unspaced = size > 2 && isUnspaced(r)
			}
			if afterSpace {
				runs++
			}
			if !inWord || unspaced {
				words++
			}
			visible, chars, i = visible+size, chars+1, i+size
			afterSpace, inWord = false, !unspaced
		}
	}
	broken := countBrokenWords(s)
	gaps := max(runs-1, 0) - broken
	if gaps > 0 && visible > chars {
		gaps -= countWraps(s)
	}
	return budget.Size{Chars: int32(chars + gaps), Bytes: int32(visible + gaps), Words: int32(words - broken)}
}

// Cut shortens a printed sentence to fit limit, at a word where it can, and
// ends it with "…" where there is room for that. The result is never empty.
func Cut(sentence string, limit budget.Limit) string {
	fits := func(s string) bool { return limit.Cost(Measure(s)) <= limit.Capacity }
	if fits(sentence) {
		return sentence
	}
	longest := func(mark string) int {
		tooLong := sort.Search(len(sentence), func(n int) bool { return !fits(head(sentence, n) + mark) })
		return len(head(sentence, max(tooLong-1, 0)))
	}
	end := longest(ellipsis)
	if end == 0 {
		end = longest("")
		if end > 0 {
			return strings.TrimRight(sentence[:end], " ")
		}
		return "."
	}
	inWord := sentence[end] != ' ' && !isUnspaced(lastRune(sentence[:end])) && !isUnspaced(firstRune(sentence[end:]))
	gap := strings.LastIndexByte(sentence[:end], ' ')
	if inWord && gap > 0 {
		end = gap
	}
	kept := strings.TrimRight(sentence[:end], " ,;:，、")
	if kept != "" {
		end = len(kept)
	}
	return sentence[:end] + ellipsis
}
