package textproc

import "math/bits"

// A record may be in another language if it has at least so many words, and
// less than this share of them are stop words of the main one.
const (
	shortestForeign  = 3
	foreignStopShare = 0.3
)

// stopLanguages says, for each term, which languages list it as a stop word: a
// bit for each of languages(). It is filled as terms are asked for.
type stopLanguages struct {
	terms []Term
	masks []uint32
}

const maskKnown = 1 << 31

func (s *stopLanguages) of(token Token) uint32 {
	mask := &s.masks[token.Term()]
	if *mask == 0 {
		*mask = maskKnown
		word := s.terms[token.Term()].Word
		isGram := scriptOf(firstRune(word)) > spaced
		for i, lang := range languages() {
			if lang.conventions.usesGrams != isGram {
				continue
			}
			if isGram && lang.words().gramClass(word).Has(Stop) || lang.words().lookUp(word).class.Has(Stop) {
				*mask |= 1 << i
			}
		}
	}
	return *mask &^ maskKnown
}

// foreignLanguage returns the bit of the language whose stop words fit tokens
// clearly better than the main language's, or 0.
func (s *stopLanguages) foreignLanguage(tokens []Token) uint32 {
	own := 0
	for _, token := range tokens {
		if s.terms[token.Term()].Class&(Stop|Link) == Stop {
			own++
		}
	}
	if len(tokens) < shortestForeign || float64(own) >= foreignStopShare*float64(len(tokens)) {
		return 0
	}
	var hits [32]int
	best := 0
	for i, token := range tokens {
		if i > 0 && token&Capitalized != 0 { // "Van der Berg"
			continue
		}
		for mask := s.of(token); mask != 0; mask &= mask - 1 {
			lang := bits.TrailingZeros32(mask)
			hits[lang]++
			if hits[lang] > hits[best] {
				best = lang
			}
		}
	}
	const leastShare = 5 // one word in so many
	if hits[best] < own+2 || leastShare*hits[best] < len(tokens) {
		return 0
	}
	return 1 << best
}

// markForeignStopWords gives each article or record in another language that
// language's stop words. A word that is content elsewhere, as "die" and "war"
// are in English, gets a second term for its use as a stop word.
func (t *Text) markForeignStopWords() {
	if t.Units < 2 {
		return
	}
	terms := t.Vocabulary.Terms
	stops := stopLanguages{terms, make([]uint32, len(terms))}
	var foreign []*Token
	for first, end := range t.units {
		tokens := t.Tokens[t.Sentences[first].FirstToken:t.Sentences[end-1].EndToken]
		lang := stops.foreignLanguage(tokens)
		for i := 0; i < len(tokens) && lang != 0; i++ {
			if stops.of(tokens[i])&lang != 0 && !terms[tokens[i].Term()].Class.Has(Stop) {
				foreign = append(foreign, &tokens[i])
			}
		}
	}
	if len(foreign) == 0 {
		return
	}
	asStop, asContent := make([]int32, len(terms)), make([]int32, len(terms))
	for _, token := range t.Tokens {
		asContent[token.Term()]++
	}
	for _, token := range foreign {
		asStop[token.Term()]++
		asContent[token.Term()]--
	}
	seconds := map[int32]Token{}
	for _, token := range foreign {
		id := token.Term()
		// The few other uses of a frequent stop word are in records too short to tell their language.
		if 4*asContent[id] <= asStop[id] {
			terms[id].Class |= Stop
			continue
		}
		if seconds[id] == 0 {
			seconds[id] = Token(len(terms))
			terms = append(terms, Term{Stem: terms[id].Stem + " (stop)", Word: terms[id].Word, Class: Stop})
		}
		*token = *token&^termMask | seconds[id]
	}
	t.Vocabulary.Terms = terms
}
