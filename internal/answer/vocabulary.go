package answer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/textproc"
)

// vocabulary finds the terms of a text by their spelling. Spellings that start
// alike are chained, which finds the forms that a stemmer fails to unite.
type vocabulary struct {
	chains    map[string]int32 // by prefix
	latest    []int32          // of each chain, an index into spellings
	spellings []spelling
}

// spelling is a term's stem, or one part of a word such as "maxRetries".
type spelling struct {
	text     string
	term     int32
	previous int32 // the next in its chain, or none
	isPart   bool
}

// prefixLength is the fewest letters that two forms of a word share.
const prefixLength = 4

func newVocabulary(terms []textproc.Term) vocabulary {
	v := vocabulary{chains: make(map[string]int32, len(terms)/2), spellings: make([]spelling, 0, len(terms)+len(terms)/8)}
	for id, term := range terms {
		v.add(spelling{text: term.Stem, term: int32(id)})
		for _, part := range camelParts(term.Word) {
			v.add(spelling{text: strings.ToLower(part), term: int32(id), isPart: true})
		}
	}
	return v
}

func (v *vocabulary) add(s spelling) {
	prefix := prefixOf(s.text)
	chain, found := v.chains[prefix]
	if !found {
		chain = int32(len(v.latest))
		v.chains[prefix] = chain
		v.latest = append(v.latest, none)
	}
	s.previous = v.latest[chain]
	v.latest[chain] = int32(len(v.spellings))
	v.spellings = append(v.spellings, s)
}

// prefixOf keeps a word with digits whole: numbers that start alike are not related.
func prefixOf(word string) string {
	end, letters := len(word), 0
	for i, r := range word {
		if unicode.IsDigit(r) {
			return word
		}
		if letters == prefixLength {
			end = i
		}
		letters++
	}
	return word[:end]
}

// lookUp returns the term with a stem, or none, and the terms that are other
// forms of it or have it as a part.
func (v *vocabulary) lookUp(stem string) (term int32, variants []int32) {
	term = none
	chain, found := v.chains[prefixOf(stem)]
	if !found {
		return none, nil
	}
	for i := v.latest[chain]; i != none; i = v.spellings[i].previous {
		switch s := &v.spellings[i]; {
		case s.text == stem && !s.isPart:
			term = s.term
		case areRelated(s.text, stem):
			variants = append(variants, s.term)
		}
	}
	return term, variants
}

// areRelated reports whether two stems of one chain differ only in their endings.
func areRelated(a, b string) bool {
	const longestEnding, longSharedStart = 4, 6 // letters
	shared := 0
	for a != "" && b != "" {
		r, size := utf8.DecodeRuneInString(a)
		other, _ := utf8.DecodeRuneInString(b)
		if other != r {
			break
		}
		a, b, shared = a[size:], b[size:], shared+1
	}
	endA, endB := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	if shared >= longSharedStart {
		return min(endA, endB) <= longestEnding
	}
	return min(endA, endB) <= shared-prefixLength && max(endA, endB) <= longestEnding
}

// camelParts cuts "parseHTTPHeader" into "parse", "HTTP" and "Header". It
// returns nothing for a word of one part.
func camelParts(word string) []string {
	isUpper := func(i int) bool { return 'A' <= word[i] && word[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(word) && 'a' <= word[i] && word[i] <= 'z' }
	var parts []string
	start := 0
	for i := 1; i < len(word); i++ {
		if isUpper(i) && (isLower(i-1) || isUpper(i-1) && isLower(i+1) && isLower(i+2)) {
			parts = append(parts, word[start:i])
			start = i
		}
	}
	if start == 0 {
		return nil
	}
	return append(parts, word[start:])
}
