package pdf

import (
	"bytes"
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
}

func isOutsideWord(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsMark(r) }

// isBroken reports whether the hyphen that ends a line was put there only to
// break a word. The document's own spelling decides where it can.
func (v *vocabulary) isBroken(text, next string) bool {
	text, hyphenated := strings.CutSuffix(text, "-")
	if !hyphenated {
		return false
	}
	head := text[len(strings.TrimRightFunc(text, func(r rune) bool { return !isOutsideWord(r) })):]
	tail := next[:len(next)-len(strings.TrimLeftFunc(next, unicode.IsLetter))]
	if head == "" || tail == "" {
		return false
	}
	compound, lower := strings.Contains(head, "-") || strings.HasPrefix(next[len(tail):], "-"), startsLower(tail)
	head, tail = strings.ToLower(head[strings.LastIndexByte(head, '-')+1:]), strings.ToLower(tail)
	switch {
	case v.has(head + "-" + tail):
		return false
	case v.has(head + tail):
		return true
	case !lower || utf8.RuneCountInString(head) == 1:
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
		v.words = map[string]bool{}
		for _, lines := range v.pages {
			afterBreak := false
			for _, l := range lines {
				for word := range strings.FieldsFuncSeq(strings.ToLower(l.text), isOutsideWord) {
					if !afterBreak && !strings.HasSuffix(word, "-") {
						v.add(word)
					}
					afterBreak = false
				}
				afterBreak = strings.HasSuffix(l.text, "-")
			}
		}
	}
	return v.words[word]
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
