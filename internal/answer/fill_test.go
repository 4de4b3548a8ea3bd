package answer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

const lengthExponent = 0.5

// printedWith returns a match's sentences: its stems, itself and the rest of its code block.
func printedWith(text *textproc.Text, sentence int32) []int {
	var sentences []int
	for stem := text.Sentences[sentence].Stem; stem != none; stem = text.Sentences[stem].Stem {
		sentences = append(sentences, int(stem))
	}
	sentences = append(sentences, int(sentence))
	for i := int(sentence) + 1; i < len(text.Sentences) && continuesCode(text.Sentences, i); i++ {
		sentences = append(sentences, i)
	}
	return sentences
}

// fill takes matches by probability over the root of their length, while they fit.
func fill(text *textproc.Text, matches []Match, limit budget.Limit) []int {
	var kept []int
	cost := func(m Match) int {
		sum := 0
		for _, i := range printedWith(text, m.Sentence) {
			if !slices.Contains(kept, i) {
				sum += limit.Cost(text.Sentences[i].Size)
			}
		}
		return sum
	}
	worth := map[Match]float64{}
	for _, m := range matches {
		worth[m] = m.Probability / math.Pow(float64(cost(m)), lengthExponent)
	}
	room := limit.Capacity
	for _, m := range slices.SortedStableFunc(slices.Values(matches), func(a, b Match) int { return cmp.Compare(worth[b], worth[a]) }) {
		if c := cost(m); c <= room {
			room -= c
			kept = append(kept, printedWith(text, m.Sentence)...)
		}
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

func keepsAnswer(q question, sentences []int) bool {
	var output strings.Builder
	for _, i := range sentences {
		output.WriteString(q.Text.String(i) + " ")
	}
	squeeze := func(text string) string { return strings.NewReplacer(" ", "", "`", "").Replace(fold(text)) }
	kept := squeeze(output.String())
	return slices.ContainsFunc(q.Answers, func(answer string) bool { return strings.Contains(kept, squeeze(answer)) })
}

func tenthOf(text *textproc.Text) budget.Limit {
	chars := 0
	for _, s := range text.Sentences {
		chars += int(s.Size.Chars) + 1
	}
	return budget.Budget{Unit: budget.Ratio, Amount: 0.1}.Limit(chars)
}
