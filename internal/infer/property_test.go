package infer

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// jumble strings together pieces of every role and trait.
func jumble(random *rand.Rand, pieces int) string {
	odd := []string{
		"\n\n", "\n\nResults\n\n", "\n\n1. ", "\n- ", "Why? ", "But it rained. ", "He left the harbour town at once. ", `"We stay here. `, `The boats go," she said. `,
		"It is what it is. ", "See below:\n", "(Photo: the harbour) ", "\n\nBy Ana Torres\n\n", "港口关闭了。", "word ", "The harbour closed. ", "\n\n| a | b |\n\n",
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
	}
	r := Request{
		Budget: []budget.Budget{
			{Unit: budget.Chars, Amount: float64(size(20_000))}, words(float64(size(3000))), {Unit: budget.Sentences, Amount: float64(size(200))},
		}[random.IntN(3)],
		Decoder: []Decoder{Refine, Refine, Greedy, Literal, Sample}[random.IntN(5)], Order: []Order{Reading, Source, Rank}[random.IntN(3)], Explain: true,
	}
	if random.IntN(3) == 0 {
		r.Query = "harbour boats"
	}
	if random.IntN(3) == 0 {
		r.Seen = texts(jumble(random, size(100)), contents[0][:strings.LastIndexByte(contents[0], ' ')+1])
	}
	for random.IntN(3) == 0 {
		r.Require = append(r.Require, []string{"harbour", "Results", "Torres", "rained", "boats", "关闭"}[random.IntN(6)])
	}
	return contents, r
}

func FuzzSummaryKeepsItsPromises(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		contents, r := randomCase(rand.New(rand.NewPCG(seed, 0)))
		summary, err := Summarize(textproc.Analyze(texts(contents...), textproc.Options{}), must(model.Builtin()), r)
		if err != nil {
			if !errors.Is(err, ErrNoText) && !strings.Contains(err.Error(), "required word") {
				t.Fatal(err)
			}
			return
		}
		limit, cost := r.Budget.Limit(0), 0
		for _, pick := range summary.Picks {
			cost += limit.Cost(textproc.Measure(pick.Text))
			if !(pick.Quality > 0) || math.IsNaN(pick.Reasons[0].Contribution) {
				t.Errorf("the pick %+v", pick)
			}
		}
		if cost > limit.Capacity || cost == 0 && (r.Seen == nil || len(summary.Notes) == 0) {
			t.Errorf("the summary costs %d of %v", cost, r.Budget)
		}
		if lines := slices.Sorted(slices.Values(summary.Lines())); len(slices.Compact(lines)) != len(summary.Picks) {
			t.Errorf("a sentence is repeated in:\n%s", summary)
		}
		for _, word := range r.Require {
			if !strings.Contains(summary.String(), word) {
				t.Errorf("%q is not in:\n%s", word, summary)
			}
		}
	})
}
