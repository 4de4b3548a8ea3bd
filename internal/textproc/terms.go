package textproc

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// termTable numbers the terms of one shard in order of first appearance.
type termTable struct {
	language *language
	lexicon  *lexicon
	list     []Term
	stems    stemIndex
	words    wordTable
}

// newTermTable starts from the known terms, with room for the words that size bytes usually bring.
func newTermTable(lang *language, known []Term, size int) *termTable {
	words := min(int(2*math.Pow(float64(size), 0.65)), 1<<16) + 4 // Heaps' law
	t := &termTable{
		language: lang, lexicon: lang.words(), list: make([]Term, 0, len(known)+words),
		stems: newStemIndex(len(known) + words), words: newWordTable(words),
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
		t.list = append(t.list, term)
	}
	return Token(id)
}

func (t *termTable) class(token Token) Class { return t.list[token.Term()].Class }

// token returns the token of a word or n-gram as it is written.
func (t *termTable) token(word string) Token {
	key := keyOf(word)
	if token, ok := t.words.get(key); ok {
		return token
	}
	return t.learn(key, word)
}

func (t *termTable) learn(key wordKey, word string) Token {
	token := t.intern(t.termOf(word))
	if startsUpper(word) {
		token |= Capitalized
	}
	t.words.put(key, token)
	return token
}

// termOf reduces a word to its term. The class depends on the stem alone, so it
// does not matter which word brings a term in.
func (t *termTable) termOf(word string) Term {
	if kind := scriptOf(firstRune(word)); kind > spaced {
		return Term{Stem: word, Word: word, Class: t.lexicon.gramClass(word, kind)}
	}
	word = t.lexicon.withoutClitic(word)
	stem := t.lexicon.fold(word)
	if hasDigit(stem) {
		return Term{Stem: strings.ReplaceAll(stem, ",", ""), Word: word, Class: Number}
	}
	entry := t.lexicon.entries[stem]
	if entry.uses&hasCapitalForm != 0 {
		if exact, ok := t.lexicon.entries[word]; ok {
			entry = exact
		}
	}
	if entry.base != "" {
		stem, entry = entry.base, t.lexicon.entries[entry.base]
	}
	if entry.class != 0 {
		return Term{Stem: stem, Word: word, Class: entry.class}
	}
	if short := t.language.stem(stem); short != stem {
		// "willing" must not become the stop word "will".
		if class := t.lexicon.entries[short].class; !class.Has(Stop) {
			return Term{Stem: short, Word: word, Class: class}
		}
	}
	return Term{Stem: stem, Word: word}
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
