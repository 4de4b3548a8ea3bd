package textproc

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"dppsum/internal/memory"
	"dppsum/internal/parallel"
)

// termTable numbers the terms of one shard in order of first appearance.
type termTable struct {
	language *language
	lexicon  *lexicon
	list     []Term
	classes  []Class // those of list, packed to stay in the cache
	stems    wordTable[Token]
	words    wordTable[Token] // each word as it is written

	usesCache bool
}

// newTermTable starts from the known terms, with room to look up the words that
// size bytes usually bring, and to list those of finalSize.
func newTermTable(lang *language, known []Term, size, finalSize int) *termTable {
	words, terms := lang.expect(size)
	_, listed := lang.expect(finalSize)
	t := &termTable{
		language: lang, lexicon: lang.words(), list: memory.Make[Term](len(known) + listed)[:0],
		classes: make([]Class, 0, len(known)+terms),
		stems:   newWordTable[Token](len(known) + min(terms/2, mostWords-1)), words: newWordTable[Token](words),
	}
	for _, term := range known {
		t.intern(term)
	}
	return t
}

// expect guesses by Heaps' law how many different words and terms size bytes hold.
func (l *language) expect(size int) (words, terms int) {
	words = int(2*math.Pow(float64(size), 0.65)) + 4
	if l.conventions.usesGrams {
		return min(words/8, 4000), min(5*words, size/3+4)
	}
	return min(words, 30_000), words
}

// intern returns the id of term's stem, which is new if the stem is.
func (t *termTable) intern(term Term) Token {
	key := keyOf(term.Stem)
	slot := t.stems.slot(key)
	if slot.isEmpty() {
		return t.add(key, term)
	}
	return slot.value
}

func (t *termTable) add(key wordKey, term Term) Token {
	if len(t.list) == cap(t.list) {
		t.list = memory.Grow(t.list, 3*len(t.list)+1) // room that is never used costs no memory, and old copies do
	}
	id := Token(len(t.list))
	t.list, t.classes = append(t.list, term), append(t.classes, term.Class)
	t.stems.put(key, id)
	return id
}

// absorb adds another table's terms and returns their ids. After the last one
// only the list is of use, so the index is spared.
func (t *termTable) absorb(terms []Term, last bool) []Token {
	const unknown = ^Token(0)
	ids := make([]Token, len(terms))
	parallel.Chunks(len(terms), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			slot := t.stems.slot(keyOf(terms[i].Stem))
			ids[i] = slot.value
			if slot.isEmpty() {
				ids[i] = unknown
			}
		}
	})
	for i, id := range ids {
		switch {
		case id != unknown:
		case last:
			if len(t.list) == cap(t.list) {
				t.list = memory.Grow(t.list, len(terms)-i)
			}
			ids[i], t.list = Token(len(t.list)), append(t.list, terms[i])
		default:
			ids[i] = t.intern(terms[i])
		}
	}
	return ids
}

func (t *termTable) class(token Token) Class { return t.classes[token.Term()] }

// uses returns what the lexicon says of the token's stem.
func (t *termTable) uses(token Token) use { return t.lexicon.exact(t.list[token.Term()].Stem).uses }

// mostWords bounds termTable.words. Words that come later are rare ones, and are worked out each time.
const mostWords = 1 << 17

// learn returns the token of a word that is not in words.
func (t *termTable) learn(key wordKey, word string) Token {
	var token Token
	if t.usesCache {
		token = t.intern(t.language.cachedTermOf(key, word))
	} else {
		token = t.intern(t.language.termOf(word))
	}
	if startsUpper(word) {
		token |= Capitalized
	}
	if t.words.count < mostWords {
		t.words.put(key, token)
	}
	return token
}

// inferStopWords marks the terms that behave like function words: among the most
// frequent, short, and not names. Length matters because the subject of a short
// text is as frequent as its function words.
func (t *Text) inferStopWords() {
	const mostStops, leastCount = 100, 3
	terms := t.Vocabulary.Terms
	counts := make([]int32, len(terms))
	for _, token := range t.Tokens {
		if token&Capitalized == 0 {
			counts[token.Term()]++
		}
	}
	var frequent []int
	letters := 0
	for id, count := range counts {
		letters += int(count) * utf8.RuneCountInString(terms[id].Stem)
		if count >= leastCount && int(count)*2000 >= len(t.Tokens) && !terms[id].Class.Has(Number) {
			frequent = append(frequent, id)
		}
	}
	slices.SortStableFunc(frequent, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	meanLength := float64(letters) / float64(max(1, len(t.Tokens)))
	for _, id := range frequent[:min(len(frequent), mostStops)] {
		short := float64(utf8.RuneCountInString(terms[id].Stem)) <= max(2, 0.75*meanLength)
		everywhere := len(t.Sentences) >= 50 && int(counts[id])*3 >= len(t.Sentences)
		if short || everywhere {
			terms[id].Class |= Stop
		}
	}
}
