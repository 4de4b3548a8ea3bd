package textproc

import (
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"
)

// scanner turns sentences into tokens.
type scanner struct {
	terms      *termTable
	tokens     []Token
	quotes     quotes
	queue      []queuedWord // found, but not yet looked up
	prefetched Token        // keeps the compiler from dropping the loads that warm the cache
	elides     bool         // an apostrophe ends a word, as in "l'eau"
}

type queuedWord struct {
	key        wordKey
	start, end int32
	marks      Token
	isGram     bool // it is its own stem
}

// longestQueue is how many words are worth looking up together.
const longestQueue = 48

// marks is what a scan saw besides words.
type marks struct {
	traits     Traits // those of quotation
	symbols    int    // characters that are common in code and rare in prose
	extraGrams int    // roughly how many more n-grams there are than words
}

// scan appends the tokens of text[i:end]. It may read past end.
func (s *scanner) scan(text string, i, end int) marks {
	var m marks
	sentence, start, first := text[:end], i, len(s.tokens)
	s.quotes.startSentence()
	quoted, broken := s.quotes.mark(), Token(0)
	for i < end {
		i, broken = s.scanASCII(text, i, end, quoted, broken)
		if len(s.queue) >= longestQueue {
			s.flush(text)
			continue
		}
		if i >= end {
			break
		}
		r, size := runeAt(sentence, i)
		switch kind := scriptOf(r); {
		case kind == spaced && (r < 0x300 || !unicode.IsMark(r)):
			size = s.addWord(sentence, i, quoted|broken)
			broken = 0
		case kind > spaced:
			size = s.scanGrams(sentence, i, kind, quoted, broken, &m) - i
			broken = 0
		case r <= ' ', r == '.' && byteAt(sentence, i+1) != '.': // a lone full stop inside a sentence ends an abbreviation
		case (r == '-' || r == '‐' || r == '‑') && i > start && text[i-1] != ' ' && byteAt(sentence, i+size) != '-':
		default:
			var breaks bool
			size, breaks = s.quotes.read(text, start, i, end)
			if breaks && len(s.tokens)+len(s.queue) > first {
				broken = AfterBreak
			}
			quoted = s.quotes.mark()
			if r < utf8.RuneSelf && isOneOf(byte(r), `{}=<>\|_#*^~@`) {
				m.symbols++
			}
		}
		i += size
	}
	s.flush(text)
	m.traits = s.quotes.traits()
	return m
}

// scanASCII is the fast path. It takes short ASCII words and single spaces for
// as long as it finds them, and returns where it stopped.
func (s *scanner) scanASCII(text string, i, end int, quoted, broken Token) (int, Token) {
	for i < end && i+keyBytes < len(text) && len(s.queue) < longestQueue {
		var high uint64
		low, n := alnumPrefix(load8(text, i))
		if n == 8 {
			high, n = alnumPrefix(load4(text, i+8))
			n += 8
		}
		next := text[i+n]
		if n == 0 && next == ' ' {
			i++
			continue
		}
		if n == 0 || i+n > end || next != ' ' && (n == keyBytes || next >= utf8.RuneSelf || s.joint(text[:end], i+n) > 0 || linkSize(text[i:end], n) > 0) {
			break
		}
		s.add(packKey(low, high), i, i+n, quoted|broken)
		broken = 0
		i += n
		if next == ' ' {
			i++
		}
	}
	return i, broken
}

// addWord takes the word or the link that starts at i, and returns its size.
func (s *scanner) addWord(text string, i int, marks Token) int {
	first := i
	for isAlnum(byteAt(text, first)) {
		first++
	}
	size := linkSize(text[i:], first-i)
	if size > 0 {
		s.flush(text)
		s.tokens = append(s.tokens, s.terms.intern(Term{Stem: linkStem, Word: text[i : i+size], Class: Stop | Link})|marks)
		return size
	}
	end := s.wordEnd(text, i)
	s.add(keyOf(text[i:end]), i, end, marks)
	return end - i
}

func (s *scanner) add(key wordKey, start, end int, marks Token) {
	s.queue = append(s.queue, queuedWord{key: key, start: int32(start), end: int32(end), marks: marks})
}

// flush turns the queued words into tokens. Looking a word up is mostly waiting
// for memory, so it first loads the slots of many at once.
func (s *scanner) flush(text string) {
	if len(s.tokens)+len(s.queue) > cap(s.tokens) {
		s.tokens = slices.Grow(s.tokens, len(s.tokens)+len(s.queue)) // append would grow by a quarter, and copy far more
	}
	for i := range s.queue {
		table := s.tableOf(&s.queue[i])
		s.prefetched ^= table.slots[table.home(s.queue[i].key)].value
	}
	for i := range s.queue {
		word := &s.queue[i]
		slot := s.tableOf(word).slot(word.key)
		token := slot.value
		if slot.isEmpty() {
			token = s.learn(word, text[word.start:word.end])
		}
		s.tokens = append(s.tokens, token|word.marks)
	}
	s.queue = s.queue[:0]
}

func (s *scanner) tableOf(word *queuedWord) *wordTable[Token] {
	if word.isGram {
		return &s.terms.stems
	}
	return &s.terms.words
}

func (s *scanner) learn(word *queuedWord, text string) Token {
	if word.isGram {
		return s.terms.add(word.key, Term{Stem: text, Word: text, Class: s.terms.lexicon.gramClass(text)})
	}
	return s.terms.learn(word.key, text)
}

// wordEnd returns the end of the word that starts at i.
func (s *scanner) wordEnd(text string, i int) int {
	for i < len(text) {
		r, size := runeAt(text, i)
		if scriptOf(r) != spaced {
			size = s.joint(text, i)
			if size == 0 {
				break
			}
		}
		i += size
	}
	return i
}

// joint returns the size of the mark at i if it lies inside a word, as in "3.5",
// "1,000", "U.S" and "don't", and otherwise 0. A letter or digit comes before i.
func (s *scanner) joint(text string, i int) int {
	r, size := runeAt(text, i)
	switch r {
	case '.', ',':
		before, after := text[i-1], byteAt(text, i+1)
		number := isDigit(before) && isDigit(after)
		acronym := r == '.' && isLetter(after) && isLetter(before) && len(wordBefore(text[:i])) == 1 && len(wordAt(text, i+1)) == 1
		if number || acronym {
			return 1
		}
	case '\'', '’':
		next, _ := runeAt(text, i+size)
		if !s.elides && unicode.IsLetter(next) && scriptOf(next) == spaced {
			return size
		}
	case '\u200c', '\u200d': // they shape letters inside Persian and Indic words
		next, _ := runeAt(text, i+size)
		if scriptOf(next) == spaced {
			return size
		}
	}
	return 0
}

// scanGrams takes the run of one script that starts at start as overlapping character
// n-grams, or whole if it is shorter than one, and returns its end.
func (s *scanner) scanGrams(text string, start int, kind script, quoted, broken Token, m *marks) int {
	n, perWord := 2, 2
	if kind == thai { // its characters are letters, not syllables
		n, perWord = 4, 4
	}
	end, held, grams := start, 0, 0
	for {
		size := 3
		if kind != han || !startsCommonHan(text, end) {
			var r rune
			r, size = runeAt(text, end)
			if scriptOf(r) != kind {
				break
			}
		}
		end += size
		held++
		if held >= n {
			s.addGram(text, start, end, quoted|broken)
			size = bits.LeadingZeros8(^text[start]) // UTF-8 counts a character's bytes in its first
			start, broken, grams = start+size, 0, grams+1
		}
	}
	if grams == 0 {
		s.addGram(text, start, end, quoted|broken)
	}
	m.extraGrams += grams - (grams+perWord-1)/perWord
	return end
}

func (s *scanner) addGram(text string, start, end int, marks Token) {
	if len(s.queue) >= longestQueue {
		s.flush(text)
	}
	s.queue = append(s.queue, queuedWord{keyOf(text[start:end]), int32(start), int32(end), marks, true})
}
