package answer

import (
	"slices"
	"strings"

	"dppsum/internal/textproc"
)

// A stem is common if it is written in lower case in this share of a language's
// texts, and in at least leastTexts that share no document, so that no one text's words are stored.
const (
	commonShare = 0.08
	leastTexts  = 3
	// leastOfLanguage is how many texts it takes to tell common words from the texts' subjects.
	leastOfLanguage = 100
)

// findCommon returns the common stems of the examples' texts, as Model.Common holds them.
func findCommon(examples []Example) string {
	type word struct{ language, stem string }
	holders, separateHolders, texts := map[word]int{}, map[word]int{}, map[string]int{}
	seen := map[string]bool{}
	for _, e := range examples {
		// A text counts once, however many questions are asked of it.
		isNew := make([]bool, len(e.Text.Documents))
		for i, doc := range e.Text.Documents {
			isNew[i] = !seen[doc.Text]
			seen[doc.Text] = true
		}
		if !slices.Contains(isNew, true) {
			continue
		}
		texts[e.Text.Language]++
		inNew := map[word]bool{}
		for i, sentence := range e.Text.Sentences {
			for _, token := range e.Text.TokensOf(i) {
				term := &e.Text.Vocabulary.Terms[token.Term()]
				if token&textproc.Capitalized == 0 && !term.Class.Has(textproc.Stop|textproc.Number) {
					w := word{e.Text.Language, term.Stem}
					inNew[w] = inNew[w] || isNew[sentence.Document]
				}
			}
		}
		for w, isSeparate := range inNew {
			holders[w]++
			if isSeparate {
				separateHolders[w]++
			}
		}
	}
	var stems []string
	for w, count := range holders {
		if separateHolders[w] >= leastTexts && float64(count) >= commonShare*float64(texts[w.language]) && texts[w.language] >= leastOfLanguage {
			stems = append(stems, w.stem)
		}
	}
	slices.Sort(stems)
	return strings.Join(slices.Compact(stems), " ")
}

// isListed reports whether a sorted list of words, parted by spaces, has word.
// The list is searched as it is, so a model costs nothing to load.
func isListed(list, word string) bool {
	for list != "" {
		start := strings.LastIndexByte(list[:len(list)/2], ' ') + 1
		middle, rest, _ := strings.Cut(list[start:], " ")
		switch {
		case word == middle:
			return true
		case word > middle:
			list = rest
		default:
			list = list[:max(0, start-1)]
		}
	}
	return false
}
