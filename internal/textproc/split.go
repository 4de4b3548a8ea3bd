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
	document  string // all of it, where text ends with the passage
	start     int
	punkt     bool
	punktEnds []int32
	spacing   spacing
	items     enumeration

	abbreviations map[string]bool // that the document shows
}

func (src *source) sentenceCutter(doc int, text string, start int) sentenceCutter {
	c := sentenceCutter{lexicon: src.lexicon, text: text, document: src.docs[doc].Text, start: start, punkt: src.splitter == Punkt}
	if c.punkt {
		c.punktEnds = src.punktEnds[doc]
	} else {
		c.items, c.abbreviations = findEnumeration(text, start), src.abbreviations[doc]
	}
	return c
}

// next returns the end of the sentence that starts at start, and the start of
// the next one. Between them are only white space and footnote marks.
func (c *sentenceCutter) next(start int) (end, next int) {
	if c.punkt {
		i, _ := slices.BinarySearch(c.punktEnds, int32(start+1))
		if i < len(c.punktEnds) && int(c.punktEnds[i]) < len(c.text) {
			return int(c.punktEnds[i]), skipSpace(c.text, int(c.punktEnds[i]))
		}
		return len(c.text), len(c.text)
	}
	from, limit := c.items.bounds(c.text, start)
	text := c.text[:limit]
	end = c.greetingEnd(text, start)
	if end > start {
		return end, skipSpace(text, end)
	}
	for i := c.indexTerminator(text, from); i < limit; {
		s := readStop(text, c.start, start, i)
		c.skipCitationNumbers(&s)
		if s.next == limit && c.endsInNumbers(&s) {
			return limit, limit
		}
		if s.next == limit || c.ends(&s) {
			return s.end, s.next
		}
		i = c.indexTerminator(text, s.end)
	}
	return limit, limit
}

// greetingEnd returns the end of a "Dear Ann," or "Thanks," that a sentence or a
// signature follows on the same line, or else start.
func (c *sentenceCutter) greetingEnd(text string, start int) int {
	const longestGreeting = 24
	opening := head(text[start:], longestGreeting)
	comma := strings.IndexByte(opening, ',')
	if comma < 0 || byteAt(text, start+comma+1) != ' ' {
		return start
	}
	next := wordAt(text, start+comma+2)
	if !startsUpper(next) || next == "I" || !hasLower(next) {
		return start
	}
	uses, _ := c.opening(opening[:comma], greeting)
	signed := uses != 0 && len(text)-start-comma < longestGreeting && c.endingTraits(text[start:]).Has(Unfinished)
	addressed := start == c.start && (uses != 0 || c.isTitleCase(opening[:comma]) && !hasDigit(opening[:comma]) && !c.opensSentence(wordAt(opening, 0))) &&
		c.opensSentence(next) && !c.is(next, title) && startsLower(text[skipSpace(text, start+comma+2+len(next)):])
	if signed || addressed {
		return start + comma + 1
	}
	return start
}

func (c *sentenceCutter) indexTerminator(text string, i int) int {
	for i < len(text) {
		if text[i] < utf8.RuneSelf && !c.semicolonIsQuestion {
			i = indexStop(text, i)
			if i == len(text) {
				break
			}
		}
		if startsCommonHan(text, i) {
			i += 3
			continue
		}
		r, size := runeAt(text, i)
		if isTerminator(r) || r == ';' && c.semicolonIsQuestion {
			break
		}
		i += size
		if byteAt(text, i) == ':' && endsInArmenian(text[:i]) {
			break
		}
	}
	return i
}

// ends decides whether a stop with text after it ends its sentence.
func (c *sentenceCutter) ends(s *stop) bool {
	following, _ := runeAt(s.text, s.next)
	if strings.ContainsRune(",;:，、", following) || isTerminator(following) && s.closed {
		return false
	}
	if c.inTitle(s) || isWideDot(s) {
		return false
	}
	if isFullStop(s.last) || s.last == ':' {
		afterTitle := strings.HasSuffix(s.text[:s.end], "』") && scriptOf(following) == hiragana
		return !s.closed || !afterTitle && !strings.ContainsRune("とっを的", following)
	}
	if s.next == s.end {
		return c.endsWithoutSpace(s)
	}
	word, wordEnd := nextWord(head(s.text[s.next:], 2*longestWord), 0)
	wordEnd += s.next
	lower := startsLower(word) && !strings.ContainsFunc(word, unicode.IsUpper) && !strings.HasPrefix(word, "http") // nor "iPhone"
	switch {
	case inShortBrackets(s):
		return false
	case s.semicolon:
		before := wordBefore(s.text[s.start:s.at])
		return !lower && (s.closed || len(before) > 2 && !c.is(before, title|abbreviation))
	case lower && isSignOff(s.text[s.next:]):
		return true
	case lower && (s.closed || scriptOf(following) == noScript) && !startsLower(s.text[s.start:]):
		return false
	case s.dots == 1 && s.last == '.':
		return c.dotEnds(s, word, wordEnd, lower)
	case s.last == '.' || s.last == '…':
		before := wordBefore(strings.TrimRight(s.text[s.start:s.at], " "))
		if s.text[s.end-1] == ')' && s.text[s.start] != '(' && s.dots <= 3 { // "f(args..) -> T"
			return c.opensSentence(wordAt(s.text, s.next))
		}
		if s.dots != 3 {
			return !lower
		}
		if startsUpper(before) && hasLower(before) && !s.closed && s.at-s.start > len(before)+1 && !c.opensSentence(word) && startsUpper(s.text[skipSpace(s.text, wordEnd):]) {
			return false // inside a title: "Old Roads ... New Towns"
		}
		return startsUpper(word) && word != "I" && byteAt(s.text, s.at-1) != '[' && byteAt(s.text, s.at-1) != '('
	case lower: // "Yahoo! in"
		before := wordBefore(s.text[s.start:s.at])
		return !startsUpper(before) || s.end-s.at > 1 || s.at-len(before) == s.start && c.listsAbbreviations && !c.isInName(s)
	case c.isInName(s):
		return false
	}
	return !s.closed || !c.isAttribution(s.text[s.next:])
}

// dotEnds decides for one full stop, followed by a space and then word.
func (c *sentenceCutter) dotEnds(s *stop, word string, wordEnd int, lower bool) bool {
	before := wordBefore(s.text[s.start:s.at])
	if before == "" {
		return !strings.HasSuffix(s.text[:s.at], "°") && !c.isSpacedOutDot(s, word)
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
	case e.uses&beforeNumber != 0 && word != "" && (isDigit(word[0]) || len(word) == 1 && word != "I" && word != "A" && !lower || len(word) > 1 && isRoman(word)):
		return false
	case beforeStart == s.start && (number && len(before) <= 3 || len(before) > 1 && isRoman(before)): // a list number
		return false
	case c.inLegalCitation(s, before), c.isCaselessInitial(s, before, word, wordEnd):
		return false
	case letter && before == "I" && c.listsAbbreviations && preceding == ' ' && startsLower(wordBefore(s.text[s.start:max(s.start, beforeStart-1)])):
		return !lower && byteAt(s.text, wordEnd) != '.'
	case letter && preceding == ' ' && startsUpper(before) && c.is(wordBefore(s.text[s.start:max(s.start, beforeStart-1)]), beforeLetter):
		return !lower && (len(word) > 1 || byteAt(s.text, wordEnd) != '.')
	case e.uses&abbreviation != 0, letter,
		preceding == '.' && len(before) <= 2 && isDegree(wordBefore(s.text[:beforeStart-1]), before),
		c.isDottedOrdinal(s, before, lower), e == (entry{}) && c.isUnlisted(s, before, word):
		if e.uses&abbreviation != 0 && isOneOf(s.text[s.next], "\"`") {
			return !lower
		}
		return c.opensSentence(word) && (len(word) > 1 || byteAt(s.text, wordEnd) != '.') && !c.carriesOn(s, word)
	case lower && !startsLower(s.text[s.start:]): // an abbreviation that is not listed, or a careless writer
		if strings.HasSuffix(s.text[:beforeStart], " et ") && c.listsAbbreviations { // Latin: "et seq."
			return false
		}
		length := utf8.RuneCountInString(before)
		return length > 6 || c.listsAbbreviations && length > 2 && !startsUpper(before) && hasVowel(before) || e.class.Has(Stop) || c.lookUp(word).class.Has(Pronoun)
	}
	return true
}

// isSpacedOutDot recognizes "mr . lund", "n . m ." and "1 . 5" in text that has
// no capitals and a space before each mark. next is the word after the stop.
func (c *sentenceCutter) isSpacedOutDot(s *stop, next string) bool {
	const reach = 100 // bytes
	lead, spaced := strings.CutSuffix(s.text[max(s.start, s.at-reach):s.at], " ")
	word := wordBefore(lead)
	if !spaced || word == "" || next == "" || startsUpper(next) || strings.ContainsFunc(lead, isCapital) {
		return false
	}
	lead = lead[:len(lead)-len(word)]
	switch {
	case isDigit(word[0]):
		return isDigit(next[0]) && !hasYear(word)
	case len(word) > 1:
		return c.lookUp(word).uses&(title|abbreviation) == title
	case word == "i":
		return strings.HasSuffix(lead, " . ") || len(next) == 1 && strings.HasPrefix(s.text[s.next+1:], " .")
	}
	return lead == "" || isOneOf(lead[len(lead)-1], " \n")
}

// isDegree recognizes the two parts of "Ph.D" and "M.Sc", but not of "Node.js".
func isDegree(first, second string) bool {
	return startsUpper(first) && !hasDigit(first) && !hasDigit(second) && (len(first) <= 2 || startsUpper(second))
}

// carriesOn reports whether the word after an abbreviation seldom opens a sentence,
// although it has a capital. Some programs put one after every full stop: "the U.S. And Japan".
func (c *sentenceCutter) carriesOn(s *stop, word string) bool {
	if !c.listsAbbreviations || !c.is(word, continuing|finiteVerb) {
		return false
	}
	next, _ := nextWord(head(s.text[s.next:], 2*longestWord), len(word))
	return !c.lookUp(next).class.Has(Pronoun) && byteAt(s.text, indexStop(s.text, s.next)) != '?'
}

// isSignOff recognizes the writers' initials, "ab-cd" or "ab/cd", that end a wire story.
func isSignOff(rest string) bool {
	const longest = 20
	return len(rest) <= longest && strings.ContainsAny(rest, "-/") && !strings.ContainsAny(rest, " .")
}

// opensSentence reports whether word has its capital only because it comes first.
func (l *lexicon) opensSentence(word string) bool {
	if !startsUpper(word) {
		return false
	}
	e := l.lookUp(word)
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
			return (e.class | c.exact(c.bases[e.base]).class).Has(Saying)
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
		case r == '?' || r == '？' || r == '؟' || r == '፧' || r == ';' && l.semicolonIsQuestion:
			return Question
		case r == '!' || r == '！':
			return Exclamation
		case isTerminator(r), l.noFullStops && r != ':', r == ':' && endsInArmenian(sentence[:len(sentence)-1]):
			return 0
		case r == ']' && strings.HasSuffix(strings.TrimRight(sentence, "0123456789, ]"), ". ["):
			return 0 // see endsInNumbers
		case r != ' ' && !isCloser(r):
			return Unfinished
		}
		sentence = sentence[:len(sentence)-size]
	}
	return Unfinished
}
