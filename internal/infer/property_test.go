package infer

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"dppsum/internal/budget"
	"dppsum/internal/textproc"
)

// jumble strings together pieces of every role and trait.
func jumble(random *rand.Rand, pieces int) string {
	odd := []string{
		"\n\n", "\n\nResults\n\n", "\n\n1. ", "\n- ", "Why? ", "But it rained. ", "He left the harbour town at once. ", `"We stay here. `, `The boats go," she said. `,
		"It is what it is. ", "See below:\n", "(Photo: the harbour) ", "\n\nBy Ana Torres\n\n", "港口关闭了。", "word ", "The harbour closed. ", "\n\n| a | b |\n\n",
		"\n\nThe harbour master may not:\n\n- moor boats at night;\n- sell fuel.\n\n", "\n\n“Boats wait. Nobody sails. ", "The tide is out.”\n\n",
		"\n\n## 1.2.0\n\n- Boats now dock.\n", "\n\n```\nboats --harbour\n  -v\n```\n\n", "The harbour is not closed. ",
	}
	oddShare := random.Float64() * 1.2
	var text strings.Builder
	for range pieces {
		if random.Float64() < oddShare {
			text.WriteString(odd[random.IntN(len(odd))])
		} else {
			text.WriteString([]string{"", "", "However, "}[random.IntN(3)] + madeUp(1, random)[0] + " ")
		}
	}
	return text.String()
}

func randomCase(random *rand.Rand) ([]string, Request) {
	size := func(most float64) int { return int(math.Pow(most, random.Float64())) }
	contents := make([]string, size(6))
	for i := range contents {
		contents[i] = jumble(random, size(300))
		if random.IntN(5) == 0 {
			lines := strings.SplitAfter(strings.ReplaceAll(contents[i], "\n", " "), ". ")
			contents[i] = ""
			for _, line := range lines {
				contents[i] += []string{"Ana Torres: ", "Ben: ", "Ben: Um, hello. "}[random.IntN(3)] + line + "\n"
			}
		}
	}
	r := Request{
		Budget: []budget.Budget{
			{Unit: budget.Chars, Amount: float64(size(20_000))}, words(float64(size(3000))), {Unit: budget.Sentences, Amount: float64(size(200))},
			{Unit: budget.Bytes, Amount: float64(size(20_000))}, {Unit: budget.Tokens, Amount: float64(size(2000))}, {Unit: budget.Ratio, Amount: 1 / float64(size(100))},
		}[random.IntN(6)],
		Cite:    random.IntN(4) == 0,
		Decoder: []Decoder{Refine, Refine, Greedy, Literal, Sample}[random.IntN(5)], Order: []Order{Reading, Source, Rank}[random.IntN(3)], Explain: true,
	}
	if random.IntN(3) == 0 {
		r.Query = []string{"harbour boats", "Describe the harbour and its boats."}[random.IntN(2)]
	}
	if random.IntN(3) == 0 {
		r.Seen = seen(texts(jumble(random, size(100)), contents[0][:strings.LastIndexByte(contents[0], ' ')+1]))
	}
	for random.IntN(3) == 0 {
		r.Require = append(r.Require, []string{"harbour", "Results", "Torres", "rained", "boats", "关闭"}[random.IntN(6)])
	}
	return contents, r
}

func FuzzSummaryKeepsItsPromises(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		contents, r := randomCase(rand.New(rand.NewPCG(seed, 0)))
		docs := texts(contents...)
		if seed%3 == 0 {
			docs[0] = markdown(contents[0])[0]
		}
		summary, err := trySummarize(docs, r)
		if err != nil {
			if _, unmet := errors.AsType[*RequireError](err); !unmet && !errors.Is(err, ErrNoText) {
				t.Fatal(err)
			}
			return
		}
		chars := 0
		for _, doc := range docs {
			chars += utf8.RuneCountInString(doc.Text)
		}
		text, amount := summary.String(), r.Budget.Amount
		size := map[budget.Unit]int{
			budget.Chars: utf8.RuneCountInString(text), budget.Ratio: utf8.RuneCountInString(text), budget.Bytes: len(text),
			budget.Words: len(strings.Fields(text)), budget.Sentences: len(summary.Picks), budget.Tokens: r.Budget.Tokenizer.Count(text),
		}[r.Budget.Unit]
		if r.Budget.Unit == budget.Ratio {
			amount = max(1, amount*float64(chars))
		}
		if float64(size) > amount || size == 0 && (r.Seen == nil && r.Query == "" || len(summary.Notes) == 0) {
			t.Errorf("the summary has the size %d under %v:\n%s", size, r.Budget, text)
		}
		printed := map[int32]bool{}
		for _, pick := range summary.Picks {
			if !(pick.Quality > 0) || math.IsNaN(pick.Reasons[0].Contribution) || printed[pick.Sentence] {
				t.Errorf("the pick %+v", pick)
			}
			printed[pick.Sentence] = true
			if speaker := summary.Text.Speaker(int(pick.Sentence)); speaker != "" && !pick.Cut && !strings.HasPrefix(pick.Text, speaker+": ") {
				t.Errorf("%s is not named in %q", speaker, pick.Text)
			}
			stem := summary.Text.Sentences[pick.Sentence].Stem
			if stem != textproc.None && summary.Text.Speaker(int(stem)) == summary.Text.Speaker(int(pick.Sentence)) && !pick.Cut && !printed[stem] && !strings.Contains(text, summary.Text.String(int(stem))) {
				t.Errorf("%q lacks its stem in:\n%s", pick.Text, text)
			}
		}
		for _, word := range r.Require {
			if !strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
				t.Errorf("%q is not in:\n%s", word, summary)
			}
		}
	})
}
