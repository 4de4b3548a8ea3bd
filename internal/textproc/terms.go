package textproc

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// termTable numbers the terms of one shard in order of first appearance.
type termTable struct {
	language *language
	lexicon  *lexicon
	list     []Term
	classes  []Class // those of list, packed to stay in the cache
	stems    stemIndex
	words    wordTable[Token] // each word as it is written
}

// newTermTable starts from the known terms, with room for the words that size bytes usually bring.
func newTermTable(lang *language, known []Term, size int) *termTable {
	words := min(int(2*math.Pow(float64(size), 0.65)), 30_000) + 4 // Heaps' law
	if lang.habits.usesGrams {
		words = min(4*words, size/3+4)
	}
	t := &termTable{
		language: lang, lexicon: lang.words(), list: make([]Term, 0, len(known)+words),
		classes: make([]Class, 0, len(known)+words),
		stems:   newStemIndex(len(known) + words), words: newWordTable[Token](words),
	}
	for _, term := range known {
		t.intern(term)
	}
	return t
}

// intern returns the id of term's stem, which is new if the stem is.
func (t *termTable) intern(term Term) Token {
	id, found := t.stems.find(term.Stem, t.list)
	if !found {
		if len(t.list) == cap(t.list) {
			t.list = slices.Grow(t.list, len(t.list))
		}
		t.list, t.classes = append(t.list, term), append(t.classes, term.Class)
	}
	return Token(id)
}

func (t *termTable) class(token Token) Class { return t.classes[token.Term()] }

// uses returns what the lexicon says of the token's stem.
func (t *termTable) uses(token Token) use { return t.lexicon.exact(t.list[token.Term()].Stem).uses }

// mostWords bounds termTable.words. Words that come later are rare ones, and are worked out each time.
const mostWords = 1 << 18

// learn returns the token of a word or n-gram that is not in words.
func (t *termTable) learn(key wordKey, word string) Token {
	var token Token
	switch first := firstRune(word); {
	case first >= 0xe00 && scriptOf(first) > spaced:
		known := len(t.list)
		if token = t.intern(Term{Stem: word, Word: word}); len(t.list) > known {
			t.classes[known] = t.lexicon.gramClass(word)
			t.list[known].Class = t.classes[known]
		}
	case unicode.IsUpper(first):
		token = t.intern(t.language.termOf(key, word)) | Capitalized
	default:
		token = t.intern(t.language.termOf(key, word))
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
