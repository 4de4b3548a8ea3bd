package textproc

// NewStemmer returns a function that gives the stem of a word as the analysis of
// a text would, or false if the word is not one token. It is for one goroutine.
func NewStemmer(language string) func(word string) (stem string, ok bool) {
	const listBytes = 256 // the tables start small
	lang := languageOf(language)
	s := &scanner{terms: newTermTable(lang, nil, listBytes, listBytes), elides: lang.words().elides}
	return func(word string) (string, bool) {
		if word != "" && isLetter(word[0]) && s.wordEnd(word, 0) == len(word) {
			return lang.termOf(word).Stem, true // most words need no table
		}
		s.tokens, s.quotes = s.tokens[:0], quotes{}
		s.scan(word, 0, len(word))
		if len(s.tokens) != 1 {
			return "", false
		}
		return s.terms.list[s.tokens[0].Term()].Stem, true
	}
}
