package answer

import (
	"cmp"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

// BM25 returns, in source order, the sentences that plain BM25 keeps within a
// limit. It ranks sentences, or paragraphs with the heading above them, on stems
// without stop words, and takes each in turn. Of a paragraph that does not fit
// whole it takes the best sentences that do.
func BM25(text *textproc.Text, query string, limit budget.Limit, byParagraph bool) []int {
	own := scoreSentences(text, query, false)
	scores := own
	if byParagraph {
		scores = scoreSentences(text, query, true)
	}
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(own[b], own[a]))
	})
	var kept []int
	room := limit.Capacity
	for _, i := range order {
		cost := limit.CostOf(text.String(i), text.Sentences[i].Size)
		if cost <= room {
			kept = append(kept, i)
			room -= cost
		}
	}
	slices.Sort(kept)
	return kept
}

// scoreSentences gives each sentence its own score, or that of its paragraph.
func scoreSentences(text *textproc.Text, query string, byParagraph bool) []float32 {
	groups := groupSentences(text, byParagraph)
	scores := make([]float32, len(text.Sentences))
	for g, score := range scoreGroups(text, query, groups) {
		for _, i := range groups[g] {
			scores[i] = score
		}
	}
	return scores
}

func groupSentences(text *textproc.Text, byParagraph bool) [][]int {
	var groups [][]int
	for i := range text.Sentences {
		s, before := &text.Sentences[i], &text.Sentences[max(0, i-1)]
		opens := s.Traits.Has(textproc.OpensParagraph) && !continuesCode(text.Sentences, i) && !isHeading(before)
		if !byParagraph || i == 0 || opens || s.Unit != before.Unit {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

func scoreGroups(text *textproc.Text, query string, groups [][]int) []float32 {
	words := analyze(query, text.Language)
	places := map[string]int{}
	for _, token := range words.Tokens {
		stem := words.Vocabulary.Terms[token.Term()].Stem
		places[stem] = cmp.Or(places[stem], len(places)+1)
	}
	terms := text.Vocabulary.Terms
	placeOf := make([]int, len(terms))
	for id, term := range terms {
		placeOf[id] = places[term.Stem]
	}
	counts := make([]map[int]float32, len(places)+1) // by place and group
	for place := range counts {
		counts[place] = map[int]float32{}
	}
	lengths, total := make([]float32, len(groups)), float32(0)
	for g, sentences := range groups {
		for _, i := range sentences {
			for _, token := range text.TokensOf(i) {
				if terms[token.Term()].Class.Has(textproc.Stop) {
					continue
				}
				lengths[g]++
				place := placeOf[token.Term()]
				if place > 0 {
					counts[place][g]++
				}
			}
		}
		total += lengths[g]
	}
	scores := make([]float32, len(groups))
	for _, holders := range counts {
		weight := idf(len(holders), len(groups))
		for g, count := range holders {
			scores[g] += weight * saturate(count, lengths[g]*float32(len(groups))/total)
		}
	}
	return scores
}
