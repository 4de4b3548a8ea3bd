package pdf

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// joinLines makes the text of each paragraph.
func joinLines(passages []passage, pages [][]line) []Paragraph {
	words := vocabulary{pages: pages}
	paragraphs := make([]Paragraph, len(passages))
	var text []byte
	for i, p := range passages {
		paragraph := Paragraph{Role: p.role}
		if p.role == Item {
			p.lines[0].text = p.lines[0].text[listMarkLength(p.lines[0].text):]
		}
		for j, l := range p.lines {
			text = append(text, l.text...)
			isLast := j == len(p.lines)-1
			if !isLast {
				switch next := p.lines[j+1].text; {
				case words.isBroken(l.text, next):
					text = bytes.TrimSuffix(text, []byte("-"))
				case !endsInJoiner(l.text) && !joinsWithoutSpace(l.text, next):
					text = append(text, ' ')
				}
			}
			if isLast || p.lines[j+1].page != l.page {
				paragraph.Parts, text = append(paragraph.Parts, Part{string(text), l.page}), text[:0]
			}
		}
		paragraphs[i] = paragraph
	}
	return paragraphs
}

// endsInJoiner reports whether a line ends in a hyphen, dash or slash that is attached to a word.
func endsInJoiner(text string) bool {
	stem := strings.TrimRight(text, "-–—/")
	return stem != text && stem != "" && !strings.HasSuffix(stem, " ")
}

// vocabulary is the words that a document has whole, in lower case. It is
// gathered when the first hyphen needs it.
type vocabulary struct {
	pages [][]line
	words map[string]bool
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
		for _, l := range lines {
			text := strings.ToLower(l.text)
			head, tail := halves(previous, text)
			if head != "" {
				mended = append(mended, head+tail)
			}
			for word := range strings.FieldsFuncSeq(text[len(tail):], isOutsideWord) {
				if !strings.HasSuffix(word, "-") {
					v.add(word)
				}
			}
			count, previous = count+1, text
		}
	}
	v.neverBreaks = count >= 100 && 50*len(mended) < count && !slices.ContainsFunc(mended, v.has)
}

// add records a word, and of a compound each part and each pair of neighbours.
func (v *vocabulary) add(word string) {
	for {
		first, rest, compound := strings.Cut(word, "-")
		if v.words[first] = true; !compound {
			return
		}
		second, _, _ := strings.Cut(rest, "-")
		v.words[word[:len(first)+1+len(second)]], word = true, rest
	}
}
