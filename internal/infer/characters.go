package infer

import (
	"cmp"
	"slices"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// findCharacterFavour favours, in a book, the narration in which each main
// character first appears, and disfavours dialogue, which needs its scene.
func (x *Index) findCharacterFavour() []float32 {
	const characters, mentions, firstShare, dialogueShare = 6, 2, 0.4, -0.2
	text := x.Text
	balance := make([]int32, len(text.Vocabulary.Terms)) // uses with a capital inside a sentence, less those without
	for i := range text.Sentences {
		for _, token := range text.TokensOf(i)[1:] {
			if isName(text, token) && token&textproc.AfterBreak == 0 {
				balance[token.Term()]++
			} else if token&textproc.Capitalized == 0 {
				balance[token.Term()]--
			}
		}
	}
	terms := identity(len(balance))
	slices.SortStableFunc(terms, func(a, b int32) int { return cmp.Compare(balance[b], balance[a]) })
	met := map[int32]int{}
	for _, term := range terms[:min(characters, len(terms))] {
		met[term] = 0
	}
	favour := make([]float32, len(text.Sentences))
	for i, s := range text.Sentences {
		if s.Traits.Has(textproc.HasQuote | textproc.InsideQuote) {
			favour[i] = dialogueShare
			continue
		}
		from, to := x.Passages().Span(int32(i))
		if x.Passages().Grades[i] != passage.Fit || to-from > 1 {
			continue
		}
		for _, token := range text.TokensOf(i) {
			if count, isMain := met[token.Term()]; isMain && count < mentions {
				favour[i] = max(favour[i], firstShare/float32(1+count))
				met[token.Term()]++
			}
		}
	}
	return favour
}
