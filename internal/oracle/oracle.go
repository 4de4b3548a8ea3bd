// Package oracle finds the extract of a cluster that is closest to its references.
package oracle

import (
	"math"
	"slices"
	"strconv"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// References returns the tokens of each reference in the term ids of text.
func References(text *textproc.Text, references []string) [][]textproc.Token {
	docs := make([]*document.Document, len(references))
	for i, reference := range references {
		docs[i] = document.FromText(strconv.Itoa(i), reference)
	}
	analysed, tokens := text.Also(docs), make([][]textproc.Token, len(references))
	for i, sentence := range analysed.Sentences {
		tokens[sentence.Document] = append(tokens[sentence.Document], analysed.TokensOf(i)...)
	}
	return slices.DeleteFunc(tokens, func(reference []textproc.Token) bool { return len(reference) == 0 })
}

// Rule says how sentences are scored. The zero value is the paper's.
type Rule struct {
	Pairs bool // match word pairs as well as words
	// LengthExponent divides a score by this power of the sentence's cost. That
	// finds a better extract, but one of short sentences that a model cannot tell from bad ones.
	LengthExponent float64
}

// Choices is a text with a budget.
type Choices struct {
	Text     *textproc.Text
	Cost     func(sentence int32) int
	Capacity int
}

// Extract greedily takes, among sentences and within the budget, the one
// with the best F-measure against what remains of the references, as Kulesza and
// Taskar (2011) do. The
// result holds indexes into sentences, in the order they were taken.
func Extract(c Choices, sentences []int32, references [][]textproc.Token, rule Rule) []int {
	// remaining[gram] counts a gram's unmatched occurrences in each reference.
	remaining, sizes := map[gram][]int{}, make([]int, len(references))
	for r, reference := range references {
		for _, g := range grams(reference, rule.Pairs) {
			if remaining[g] == nil {
				remaining[g] = make([]int, len(references))
			}
			remaining[g][r]++
			sizes[r]++
		}
	}
	type match struct {
		remaining []int
		times     int
	}
	matches, lengths, costWeight := make([][]match, len(sentences)), make([]int, len(sentences)), make([]float64, len(sentences))
	for i, sentence := range sentences {
		all := grams(c.Text.TokensOf(int(sentence)), rule.Pairs)
		slices.Sort(all)
		lengths[i], costWeight[i] = len(all), math.Pow(float64(c.Cost(sentence)), -rule.LengthExponent)
		for at, g := range all {
			switch counts := remaining[g]; {
			case counts == nil:
			case at > 0 && all[at-1] == g:
				matches[i][len(matches[i])-1].times++
			default:
				matches[i] = append(matches[i], match{counts, 1})
			}
		}
	}
	var picks []int
	for spare := c.Capacity; ; {
		best, most := -1, 0.0
		for i, sentence := range sentences {
			if c.Cost(sentence) > spare {
				continue
			}
			score := 0.0
			for r, size := range sizes {
				hits := 0
				for _, m := range matches[i] {
					hits += min(m.times, m.remaining[r])
				}
				score += 2 * float64(hits) / float64(size+lengths[i])
			}
			if score *= costWeight[i]; score > most {
				best, most = i, score
			}
		}
		if best < 0 {
			return picks
		}
		for _, m := range matches[best] {
			for r := range sizes {
				hits := min(m.times, m.remaining[r])
				m.remaining[r], sizes[r] = m.remaining[r]-hits, sizes[r]-hits
			}
		}
		picks, spare, matches[best] = append(picks, best), spare-c.Cost(sentences[best]), nil
	}
}

// gram is a term id, under the id of the term before it plus one if it is a pair.
type gram uint64

func grams(tokens []textproc.Token, pairs bool) []gram {
	all := make([]gram, 0, 2*len(tokens))
	for at, token := range tokens {
		all = append(all, gram(token.Term()))
		if pairs && at > 0 {
			all = append(all, gram(tokens[at-1].Term()+1)<<32|gram(token.Term()))
		}
	}
	return all
}
