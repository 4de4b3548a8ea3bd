package answer

import (
	_ "embed" // for synonyms
	"slices"
	"strings"
	"sync"
)

// synonyms has a line for each set of English words that askers and writers use
// for one thing. It is model-written. Each word must be one token.
//
//go:embed synonyms.txt
var synonyms string

// synonymStems holds, for each stem, the stems of the lines that have it.
var synonymStems = sync.OnceValue(func() map[string][]string {
	words := analyze(synonyms, "en")
	tokens := words.Tokens
	stems := make(map[string][]string, len(tokens))
	for line := range strings.Lines(synonyms) {
		set := make([]string, 1+strings.Count(line, " "))
		for i := range set {
			set[i] = words.Vocabulary.Terms[tokens[i].Term()].Stem
		}
		tokens = tokens[len(set):]
		for _, stem := range set {
			stems[stem] = append(stems[stem], set...)
		}
	}
	return stems
})

// addSynonyms adds to a term's variants the text's words that may stand for it.
func (x *Index) addSynonyms(t *queryTerm) {
	if x.text.Language != "en" || t.isName {
		return
	}
	for _, stem := range synonymStems()[t.stem] {
		term, _ := x.vocabulary.lookUp(stem)
		if term != none && term != t.term && !slices.Contains(t.variants, term) {
			t.variants = append(t.variants, term)
		}
	}
}
