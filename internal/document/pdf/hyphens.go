package pdf

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// join runs lines together, with a part for each page.
func (v *vocabulary) join(lines []line) (parts []Part) {
	text := v.buffer[:0]
	for i := range lines {
		l := &lines[i]
		text = append(text, l.text...)
		isLast := i == len(lines)-1
		switch {
		case isLast:
		case isSuspended(l.text, lines[i+1].text):
			text = append(text, ' ')
		case v.isBroken(l.text, lines[i+1].text):
			text = bytes.TrimSuffix(text, []byte("-"))
		case hasLabel(lines[i+1].text) && !endsInJoiner(l.text):
			text = append(text, '\n')
		case !endsInJoiner(l.text) && !joinsWithoutSpace(l.text, lines[i+1].text):
			text = append(text, ' ')
		}
		if isLast || lines[i+1].page != l.page {
			parts, text = append(parts, Part{string(text), l.page}), text[:0]
		}
	}
	v.buffer = text
	return parts
}

// isSuspended knows the hyphen of "pre- and post-war" and "Ein- und Ausgang" at the end of a line.
func isSuspended(text, next string) bool {
	if !strings.HasSuffix(text, "-") {
		return false
	}
	link, rest, _ := strings.Cut(next, " ")
	word, _, _ := strings.Cut(rest, " ")
	return link == "und" || link == "oder" || (link == "and" || link == "or" || link == "to") && strings.Contains(word, "-")
}

// hasLabel reports whether a line has an early colon, as after a speaker's name.
func hasLabel(text string) bool {
	const longestLabel = 48
	return strings.Contains(text[:min(len(text), longestLabel)], ": ")
}

// endsInJoiner reports whether a line ends in a hyphen, dash or slash that is attached to a word.
func endsInJoiner(text string) bool {
	stem := strings.TrimRight(text, "-–—/")
	return stem != text && stem != "" && !strings.HasSuffix(stem, " ")
}

// vocabulary is the words that a document has whole, in lower case. It is
// gathered when the first hyphen needs it.
type vocabulary struct {
	pages  [][]line
	words  map[string]bool
	buffer []byte
	// A long text with hardly a hyphen at a line's end, and none known to split
	// a word, was set without hyphenation.
	neverBreaks bool
}

func isOutsideWord(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsMark(r) }

// halves returns the words on either side of a hyphen that ends a line, or two empty strings.
func halves(text, next string) (head, tail string) {
	text, hyphenated := strings.CutSuffix(text, "-")
	if !hyphenated || strings.HasSuffix(text, "-") {
		return "", ""
	}
	head = text[len(strings.TrimRightFunc(text, func(r rune) bool { return !isOutsideWord(r) })):]
	tail = next[:len(next)-len(strings.TrimLeftFunc(next, unicode.IsLetter))]
	if head == "" || tail == "" {
		return "", ""
	}
	return head, tail
}

// isBroken reports whether the hyphen that ends a line was put there only to
// break a word. The document's own spelling decides where it can.
func (v *vocabulary) isBroken(text, next string) bool {
	head, tail := halves(text, next)
	if head == "" {
		return false
	}
	compound, lower := strings.Contains(head, "-") || strings.HasPrefix(next[len(tail):], "-"), startsLower(tail)
	lower = lower || unicode.IsUpper([]rune(tail)[0]) && !strings.ContainsFunc(text+next, unicode.IsLower) // a passage in capitals
	head, tail = strings.ToLower(head[strings.LastIndexByte(head, '-')+1:]), strings.ToLower(tail)
	switch {
	case v.has(head + "-" + tail):
		return false
	case v.has(head + tail):
		return true
	case !lower || v.neverBreaks || utf8.RuneCountInString(head) == 1:
		return false
	case head == "self" || head == "well" || head == "non" || tail == "based":
		return false
	case len(head) > len("reply") && strings.HasSuffix(head, "ly") && strings.HasSuffix(tail, "ed"): // "statically-typed"
		return false
	case compound:
		return !v.has(head) || !v.has(tail)
	}
	return len(head) < 4 || len(tail) < 4 || !v.has(head) || !v.has(tail)
}

func (v *vocabulary) has(word string) bool {
	if v.words == nil {
		v.gather()
	}
	return v.words[word]
}

func (v *vocabulary) gather() {
	v.words = map[string]bool{}
	var mended []string
	count, previous := 0, ""
	for _, lines := range v.pages {
		for i := range lines {
			text := strings.ToLower(lines[i].text)
			head, tail := halves(previous, text)
			if head != "" {
				mended = append(mended, head+tail)
			}
			v.addWords(text[len(tail):])
			count, previous = count+1, text
		}
	}
	v.neverBreaks = count >= 100 && 50*len(mended) < count && !slices.ContainsFunc(mended, v.has)
}

// addWords records the words of a text in lower case, and of a compound each
// part and each pair of neighbours. It leaves out a word that ends in a hyphen.
func (v *vocabulary) addWords(text string) {
	start, previous := 0, -1 // of this part, and of the part before its hyphen
	add := func(end int) {
		if end-start > 1 && !v.words[text[start:end]] {
			v.words[text[start:end]] = true
		}
		if previous >= 0 {
			v.words[text[previous:end]] = true
		}
	}
	for at, r := range text {
		switch {
		case r >= 'a' && r <= 'z', r >= utf8.RuneSelf && !isOutsideWord(r):
		case r == '-' && at == len(text)-1:
			return
		case r == '-':
			add(at)
			start, previous = at+1, start
		default:
			add(at)
			_, size := utf8.DecodeRuneInString(text[at:])
			start, previous = at+size, -1
		}
	}
	add(len(text))
}
