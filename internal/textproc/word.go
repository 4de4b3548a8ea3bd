package textproc

import (
	"strings"
	"sync"
	"sync/atomic"
)

// wordCache keeps the terms of words from one call to the next, since stemming
// a word costs as much as scanning a hundred. Most runs make only one call, so
// the first does without it. It is split so that cores seldom wait on each other.
type wordCache struct {
	used  atomic.Bool
	parts [16]struct {
		sync.Mutex
		terms wordTable[cachedTerm]
		stems strings.Builder // back to back
	}
}

// cachedTerm has no pointer, so the garbage collector need not read the cache.
type cachedTerm struct {
	start  uint32 // of its stem among the part's stems
	size   uint16
	class  Class
	clitic uint8 // bytes at the word's end that are no part of it
}

// wordsPerPart bounds a part of the cache, which starts afresh when it is full.
const wordsPerPart = 1 << 12

// cachedTermOf is termOf through the cache.
func (l *language) cachedTermOf(key wordKey, word string) Term {
	part := &l.cache.parts[key.hash()>>32%uint64(len(l.cache.parts))]
	part.Lock()
	if part.terms.slots == nil {
		part.terms = newWordTable[cachedTerm](127)
	}
	known := part.terms.slot(key).value
	stem := part.stems.String()[known.start:][:known.size]
	part.Unlock()
	if stem != "" {
		return Term{Stem: stem, Word: word[:len(word)-int(known.clitic)], Class: known.class}
	}
	term := l.termOf(word)
	if term.Class.Has(Number) || len(word) > longestStemmed {
		return term
	}
	part.Lock()
	defer part.Unlock()
	if part.terms.count >= wordsPerPart {
		clear(part.terms.slots)
		part.terms.count = 0
		part.stems.Reset()
	}
	part.terms.put(key, cachedTerm{uint32(part.stems.Len()), uint16(len(term.Stem)), term.Class, uint8(len(word) - len(term.Word))})
	part.stems.WriteString(term.Stem)
	return term
}

// termOf reduces a word to its term. The class depends on the stem alone, so it
// does not matter which word brings a term in.
func (l *language) termOf(word string) Term {
	term := Term{Word: l.lexicon.withoutClitic(word)}
	lower := l.lexicon.fold(term.Word)
	switch {
	case hasDigit(lower):
		term.Stem, term.Class = strings.ReplaceAll(lower, ",", ""), Number
	case len(word) > longestStemmed:
		term.Stem = lower
	default:
		term.Stem, term.Class = l.reduce(term.Word, lower)
	}
	return term
}

// longestStemmed is the size in bytes past which a word is taken as it is.
const longestStemmed = 96

// reduce returns a word's stem and class.
func (l *language) reduce(word, lower string) (string, Class) {
	e := l.lexicon.exact(lower)
	if e.uses&hasCapitalForm != 0 && l.lexicon.exact(word).base != 0 {
		e = l.lexicon.exact(word)
	}
	if e.base != 0 {
		lower = l.lexicon.bases[e.base]
		e = l.lexicon.exact(lower)
	}
	if e.class != 0 || l.stemmer == nil {
		return lower, e.class
	}
	stem := l.stemmer(lower)
	class := l.lexicon.exact(stem).class
	if stem == "" || class.Has(Stop) { // "willing" must not become the stop word "will"
		return lower, 0
	}
	return stem, class
}

// withoutClitic drops a possessive or a contracted verb.
func (l *lexicon) withoutClitic(word string) string {
	for i := len(word) - 1; i > 0 && len(word)-i <= 6; i-- {
		if word[i] != '\'' && word[i] != "’"[0] {
			continue
		}
		r, size := runeAt(word, i)
		if (r == '\'' || r == '’') && l.is(word[i+size:], clitic) {
			return word[:i]
		}
	}
	return word
}

// fold makes the spellings of a word alike: "Don’t" and "don't", "U.N" and "UN", "CO₂" and "CO2".
func (l *lexicon) fold(word string) string {
	if l.lower != nil {
		word = l.lower(word)
	} else {
		word = strings.ToLower(word)
	}
	if byteAt(word, 1) == '.' && isLetter(word[0]) {
		joined := strings.ReplaceAll(word, ".", "")
		if l.exact(word) == (entry{}) && l.exact(joined).class == 0 {
			return joined
		}
	}
	if strings.IndexByte(word, "’"[0]) < 0 { // lowered digits start with the same byte
		return word
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case '₀' <= r && r <= '₉':
			return '0' + r - '₀'
		}
		return r
	}, word)
}

// gramClass tells which n-grams carry grammar and not content.
func (l *lexicon) gramClass(gram string) Class {
	for i := 0; i < len(gram); {
		r, size := runeAt(gram, i)
		if scriptOf(r) == hiragana || l.exact(gram[i:i+size]).uses&stopCharacter != 0 {
			return Stop
		}
		i += size
	}
	return l.exact(gram).class
}
