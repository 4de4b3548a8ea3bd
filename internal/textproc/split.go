package textproc

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sentenceCutter finds the ends of sentences in one passage.
type sentenceCutter struct {
	*lexicon
	text      string // the document, up to the passage's end
	start     int
	punkt     bool
	punktEnds []int32
	glue      glue
	items     enumeration
}

func (src *source) sentenceCutter(doc int, text string, start int) sentenceCutter {
	c := sentenceCutter{lexicon: src.lexicon, text: text, start: start, punkt: src.splitter == Punkt}
	if c.punkt {
		c.punktEnds = src.punktEnds[doc]
	} else {
		c.items = findEnumeration(text, start)
	}
	return c
}

// next returns the end of the sentence that starts at start, and the start of
// the next one. Between them are only white space and footnote marks.
func (c *sentenceCutter) next(start int) (end, next int) {
	if c.punkt {
		if i, _ := slices.BinarySearch(c.punktEnds, int32(start+1)); i < len(c.punktEnds) && int(c.punktEnds[i]) < len(c.text) {
			return int(c.punktEnds[i]), skipSpace(c.text, int(c.punktEnds[i]))
		}
		return len(c.text), len(c.text)
	}
	from, limit := c.items.bounds(c.text, start)
	text := c.text[:limit]
	for i := c.indexTerminator(text, from); i < limit; {
		s := readStop(text, start, i)
		if s.next == limit || c.ends(&s) {
			return s.end, s.next
		}
		i = c.indexTerminator(text, s.end)
	}
	return limit, limit
}

func (c *sentenceCutter) indexTerminator(text string, i int) int {
	for i < len(text) {
		if text[i] < utf8.RuneSelf && !c.semicolonAsks {
			if i = indexStop(text, i); i == len(text) {
				break
			}
		}
		r, size := runeAt(text, i)
		if isTerminator(r) || r == ';' && c.semicolonAsks {
			break
		}
		i += size
	}
	return i
}

func isTerminator(r rune) bool {
	return r == '.' || r == '?' || r == '!' || r == '…' || isFullStop(r)
}

// isFullStop reports whether r has no other use than to end a sentence.
func isFullStop(r rune) bool {
	switch r {
	case '。', '？', '！', '｡', '।', '॥', '؟', '۔', '።', '፧', '။', '։', '។':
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
	text          string
	start         int // of the sentence
	at, end, next int // of the run; past its closing marks; of what follows
	dots          int
	last          rune // of the run
	closed        bool // a quotation mark or bracket follows the run
}

func readStop(text string, start, at int) stop {
	s := stop{text: text, start: start, at: at, end: at}
	for {
		r, size := runeAt(text, s.end)
		if r == ' ' && s.last == '.' && byteAt(text, s.end+1) == '.' && !isAlnum(byteAt(text, s.end+2)) {
			r, size = '.', 2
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
	s.next = skipFootnoteMarks(text, s.end)
	return s
}

// closedBy reports whether the mark r at text[i:after] belongs to this sentence and not the next.
func (s *stop) closedBy(r rune, i, after int) bool {
	if i == s.end {
		opensNext := r == '“' || r == '‘' || r == '«' || r == '"' && strings.Count(s.text[max(s.start, i-1000):i], `"`)%2 == 0
		return !opensNext || wordAt(s.text, after) == ""
	}
	if r == '\'' && byteAt(s.text, after) == '\'' {
		after++
	}
	if after < len(s.text) && !isSpace(s.text[after]) && !isOneOf(s.text[after], ",.") {
		return false
	}
	return r == '»' || r == '”' || r == ')' || r == '\'' || r == '"' && strings.Count(s.text[max(s.start, i-1000):i], `"`)%2 == 1
}

// skipFootnoteMarks passes white space and marks such as "[3]", "[1, 2]" and "[citation needed]".
func skipFootnoteMarks(text string, i int) int {
	for {
		if i = skipSpace(text, i); byteAt(text, i) != '[' {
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

// ends decides whether a stop with text after it ends its sentence.
func (c *sentenceCutter) ends(s *stop) bool {
	following, _ := runeAt(s.text, s.next)
	if strings.ContainsRune(",;:，、", following) || isTerminator(following) && s.closed {
		return false
	}
	if isFullStop(s.last) {
		return !s.closed || following != 'と' && following != 'っ' && following != '的'
	}
	if s.next == s.end {
		return c.endsWithoutSpace(s)
	}
	word, wordEnd := nextWord(head(s.text[s.next:], 2*longestWord), 0)
	wordEnd += s.next
	lower := startsLower(word) && !strings.ContainsFunc(word, unicode.IsUpper) // and not "iPhone"
	switch {
	case inShortBrackets(s):
		return false
	case lower && (s.closed || scriptOf(following) == noScript) && !startsLower(s.text[s.start:]):
		return false
	case s.dots == 1 && s.last == '.':
		return c.dotEnds(s, word, wordEnd, lower)
	case s.last == '.' || s.last == '…':
		if s.dots == 2 || s.dots > 3 {
			return !lower || s.dots == 2
		}
		return startsUpper(word) && word != "I" && byteAt(s.text, s.at-1) != '[' && byteAt(s.text, s.at-1) != '('
	case lower: // "Yahoo! in"
		before := wordBefore(s.text[s.start:s.at])
		return !startsUpper(before) || s.end-s.at > 1 || s.at-len(before) == s.start && c.fewShortForms
	}
	return !s.closed || !c.isAttribution(s.text[s.next:])
}

// dotEnds decides for one full stop, followed by a space and then word.
func (c *sentenceCutter) dotEnds(s *stop, word string, wordEnd int, lower bool) bool {
	before := wordBefore(s.text[s.start:s.at])
	if before == "" {
		return !strings.HasSuffix(s.text[:s.at], "°")
	}
	beforeStart := s.at - len(before)
	preceding := byteAt(s.text, beforeStart-1)
	e := c.lookUp(before)
	_, firstSize := runeAt(before, 0)
	letter := firstSize == len(before) && !isDigit(before[0]) && preceding != '\'' && !strings.HasSuffix(s.text[:beforeStart], "’") && unicode.IsLetter(firstRune(before)) && firstSize < 3
	number := skipDigits(before, 0) == len(before)
	switch {
	case s.closed && !lower:
		return true
	case e.uses&title != 0 && (startsUpper(before) || e.uses&abbreviation == 0):
		return false
	case e.uses&beforeNumber != 0 && word != "" && (isDigit(word[0]) || len(word) == 1 && word != "I" && word != "A" && !lower):
		return false
	case number && beforeStart == s.start && len(before) <= 3: // a list number
		return false
	case letter && before == "I" && c.fewShortForms && preceding == ' ' && startsLower(wordBefore(s.text[s.start:max(s.start, beforeStart-1)])):
		return !lower && byteAt(s.text, wordEnd) != '.'
	case e.uses&abbreviation != 0, letter,
		preceding == '.' && len(before) <= 2 && !number && isLetter(byteAt(s.text, beforeStart-2)) && startsUpper(wordBefore(s.text[:beforeStart-1])), // "Ph.D."
		number && c.dottedOrdinals && preceding != '.' && preceding != ',' && preceding != ':' && (len(before) <= 2 || lower):
		return c.opensSentence(word) && (len(word) > 1 || byteAt(s.text, wordEnd) != '.')
	case lower && !startsLower(s.text[s.start:]): // an abbreviation that is not listed, or a careless writer
		return c.fewShortForms && (len(before) > 4 || e.class.Has(Stop) || c.lookUp(word).class.Has(Pronoun))
	}
	return true
}

// opensSentence reports whether word has its capital only because it comes first.
func (c *sentenceCutter) opensSentence(word string) bool {
	if !startsUpper(word) {
		return false
	}
	e := c.lookUp(word)
	if len(word) > 1 && !hasLower(word) {
		return e.uses&(leaning|clauseOpener) != 0 && e.uses&linking == 0
	}
	return (e.class.Has(Stop) || e.uses&leaning != 0) && e.uses&hasCapitalForm == 0
}

// isAttribution recognizes `Smith asked.` after a quoted question or cry.
func (c *sentenceCutter) isAttribution(text string) bool {
	text = head(text, 2*longestWord)
	for i, n := 0, 0; n < 4; n++ {
		word := wordAt(text, i)
		i += len(word)
		if n > 0 && startsLower(word) {
			e := c.lookUp(word)
			return (e.class | c.entries[e.base].class).Has(Saying)
		}
		if byteAt(text, i) != ' ' {
			break
		}
		i++
	}
	return false
}

// inShortBrackets reports whether the stop is inside an aside that the sentence outlasts.
func inShortBrackets(s *stop) bool {
	const reach = 100
	ahead := head(s.text[s.end:], reach)
	closing := strings.IndexByte(ahead, ')')
	if closing < 0 || strings.IndexByte(ahead[:closing], '(') >= 0 {
		return false
	}
	from := max(s.start, s.end-reach)
	opening := strings.LastIndexAny(s.text[from:s.end], "()")
	return opening >= 0 && from+opening > s.start && s.text[from+opening] == '('
}

// endingTraits reads the punctuation that ends a sentence.
func (l *lexicon) endingTraits(sentence string) Traits {
	for sentence != "" {
		r, size := utf8.DecodeLastRuneInString(sentence)
		switch {
		case r == '?' || r == '？' || r == '؟' || r == '፧' || r == ';' && l.semicolonAsks:
			return Question
		case r == '!' || r == '！':
			return Exclamation
		case isTerminator(r), l.noFullStops && r != ':':
			return 0
		case r != ' ' && !isCloser(r):
			return Unfinished
		}
		sentence = sentence[:len(sentence)-size]
	}
	return Unfinished
}
