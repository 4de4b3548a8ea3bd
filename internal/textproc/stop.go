package textproc

// What stands around a mark that may end a sentence. Whether it does is for split.go to decide.

import "strings"

func isTerminator(r rune) bool {
	return r == '.' || r == '?' || r == '!' || r == '…' || isFullStop(r)
}

// isFullStop reports whether r has no other use than to end a sentence.
func isFullStop(r rune) bool {
	switch r {
	case '。', '．', '？', '！', '｡', '।', '॥', '؟', '۔', '።', '፧', '။', '։', '។':
		return true
	}
	return false
}

func isCloser(r rune) bool {
	switch r {
	case '"', '\'', ')', ']', '”', '’', '»', '“', '‘', '«', '」', '』', '）', '】', '》', '*':
		return true
	}
	return false
}

// stop is a run of final punctuation and its surroundings.
type stop struct {
	text           string
	passage, start int // where it starts, and its sentence
	at, end, next  int // of the run; past its closing marks; of what follows
	dots           int
	last           rune // of the run
	closed         bool // a quotation mark or bracket follows the run
	semicolon      bool // and then a semicolon, with which archives join paragraphs
}

func readStop(text string, passage, start, at int) stop {
	s := stop{text: text, passage: passage, start: start, at: at, end: at}
	for {
		r, size := runeAt(text, s.end)
		if r == ' ' && isOneOf(byteAt(text, s.end+1), ".?!") && !isAlnum(byteAt(text, s.end+2)) {
			r, size = rune(text[s.end+1]), 2
		} else if !isTerminator(r) && s.end > at {
			break
		}
		switch r {
		case '.':
			s.dots++
		case '…':
			s.dots += 3
		}
		s.last, s.end = r, s.end+size
	}
	for {
		i := s.end
		if byteAt(text, i) == ' ' {
			i++
		}
		r, size := runeAt(text, i)
		if !isCloser(r) || !s.closedBy(r, i, i+size) {
			break
		}
		s.end, s.closed = i+size, true
	}
	i := skipSpace(text, s.end)
	if smileySize(text, i) > 0 {
		s.end = i + smileySize(text, i)
	}
	s.semicolon = byteAt(text, s.end) == ';' && (s.end+1 == len(text) || isSpace(text[s.end+1]))
	rest := strings.TrimLeft(text[s.end:], "-—")
	if s.semicolon {
		s.next = skipSpace(text, s.end+1)
	} else if len(rest) < len(text)-s.end-1 { // "Go!"--She went.
		s.next, s.closed = skipSpace(text, len(text)-len(rest)), true
	} else {
		s.next = skipFootnoteMarks(text, s.end)
	}
	return s
}

// closedBy reports whether the mark r at text[i:after] belongs to this sentence and not the next.
func (s *stop) closedBy(r rune, i, after int) bool {
	if i == s.end {
		opensNext := r == '“' || r == '‘' || r == '«' || r == '"' && !s.inQuotes(i)
		return !opensNext || wordAt(s.text, after) == ""
	}
	if r == '\'' && byteAt(s.text, after) == '\'' {
		after++
	}
	if after < len(s.text) && !isSpace(s.text[after]) && !isOneOf(s.text[after], ",.") {
		return false
	}
	return r == '»' || r == '”' || r == ')' || r == '\'' || r == '"' && s.inQuotes(i)
}

// inQuotes reports whether a straight double quotation mark is open at i.
func (s *stop) inQuotes(i int) bool {
	const reach = 2000
	return strings.Count(s.text[max(s.passage, i-reach):i], `"`)%2 == 1
}

// smileySize measures a ":)" or ";-)" at i, with which people also end sentences.
func smileySize(text string, i int) int {
	c := byteAt(text, i)
	if c != ':' && c != ';' {
		return 0
	}
	end := i + 1
	if byteAt(text, end) == '-' {
		end++
	}
	if !isOneOf(byteAt(text, end), ")(DP") || end+1 < len(text) && !isSpace(text[end+1]) {
		return 0
	}
	return end + 1 - i
}

// skipFootnoteMarks passes white space and marks such as "[3]", "[1, 2]" and "[citation needed]".
func skipFootnoteMarks(text string, i int) int {
	for {
		i = skipSpace(text, i)
		if byteAt(text, i) != '[' {
			return i
		}
		inside, _, closed := strings.Cut(head(text[i+1:], 24), "]")
		after := i + len(inside) + 2
		numbers := strings.Trim(inside, "0123456789,-–… ") == ""
		word := len(inside) == 1 || strings.HasPrefix(inside, "note ") || strings.HasSuffix(inside, " needed")
		if !closed || !numbers && !word || isLetter(byteAt(text, after)) || startsLower(text[skipSpace(text, after):]) {
			return i
		}
		i = after
	}
}
