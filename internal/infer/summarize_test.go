package infer

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"dppsum/internal/budget"
	"dppsum/internal/model"
)

func TestBudgetsAreHardLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	docs := append(sample("bridge"), texts("The café in Zürich’s old town closed after the bridge did. 大桥关闭了三个月。")...)
	chars := 0
	for _, doc := range docs {
		chars += utf8.RuneCountInString(doc.Text)
	}
	for trial := range 150 {
		share := random.Float64() * random.Float64()
		unit := []budget.Unit{budget.Chars, budget.Bytes, budget.Words, budget.Sentences, budget.Ratio}[trial%5]
		amount := map[budget.Unit]int{budget.Words: 1 + int(share*800), budget.Sentences: 1 + int(share*50)}[unit]
		if amount == 0 {
			amount = 1 + int(share*float64(chars))
		}
		r := Request{Budget: budget.Budget{Unit: unit, Amount: float64(amount)}, Decoder: decoders[trial/5%len(decoders)], Seed: uint64(trial)}
		if unit == budget.Ratio {
			r.Budget.Amount /= float64(chars)
		}
		summary := summarize(t, docs, r)
		text := summary.String()
		size := map[budget.Unit]int{
			budget.Chars: utf8.RuneCountInString(text), budget.Ratio: utf8.RuneCountInString(text), budget.Bytes: len(text),
			budget.Words: len(strings.Fields(text)), budget.Sentences: len(summary.Picks),
		}[unit]
		if size == 0 || size > amount {
			t.Errorf("%v by %s: the size is %d:\n%s", r.Budget, r.Decoder, size, text)
		}
		if lines := slices.Sorted(slices.Values(summary.Lines())); len(slices.Compact(lines)) != len(summary.Picks) {
			t.Errorf("%v by %s repeats a sentence:\n%s", r.Budget, r.Decoder, text)
		}
	}
}

func TestSentenceBudgetIsMet(t *testing.T) {
	for count := 1; count <= 12; count++ {
		summary := summarize(t, sample("strike"), Request{Budget: budget.Budget{Unit: budget.Sentences, Amount: float64(count)}})
		if len(summary.Picks) != count {
			t.Errorf("asked for %d sentences and got %d", count, len(summary.Picks))
		}
	}
}

func TestSmallInputs(t *testing.T) {
	const story = "The ferry left at noon. It was late. Why? Nobody could say."
	const whole = "The ferry left at noon.\nIt was late.\nWhy?\nNobody could say."
	for input, want := range map[string]string{
		"Hello":                              "Hello",
		"42":                                 "42",
		"The ferry left at noon.":            "The ferry left at noon.",
		"It is what it is. So be it.":        "It is what it is.\nSo be it.",
		"THE DAM HAS FAILED. LEAVE AT ONCE.": "THE DAM HAS FAILED.\nLEAVE AT ONCE.",
		story:                                whole,
		strings.Repeat(story+" ", 3):         whole,
	} {
		for _, decoder := range decoders {
			if got := summarize(t, texts(input), Request{Decoder: decoder}).String(); got != want {
				t.Errorf("%q by %s gives %q, want %q", input, decoder, got, want)
			}
		}
	}
	if _, err := trySummarize(texts(" ... \n"), Request{}); !errors.Is(err, ErrNoText) {
		t.Errorf("no text gives the error %v", err)
	}
}

func TestBestSentenceIsCutWhenNoneFits(t *testing.T) {
	summary := summarize(t, sample("bridge")[:1], Request{Budget: words(4)})
	if got := summary.String(); got != "The Harrow Narrows Bridge…" || !summary.Picks[0].Cut || len(summary.Notes) != 1 {
		t.Errorf("got %q with the notes %q", got, summary.Notes)
	}
}

func TestRepeatedTextChangesNothing(t *testing.T) {
	article := sample("wildfire")[0].Text
	once, thrice := summarize(t, texts(article), Request{Budget: words(60)}), summarize(t, texts(article, article, article), Request{Budget: words(60), Order: Source})
	if once.String() != thrice.String() {
		t.Errorf("once:\n%s\nthree times:\n%s", once, thrice)
	}
}

func TestEditedCopyIsNotQuotedTwice(t *testing.T) {
	article := sample("bridge")[0].Text
	edit := strings.NewReplacer(" the ", " that ", "crack", "fracture", "only", "sole", "about", "some")
	for _, decoder := range decoders {
		for _, size := range []float64{100, 250, 5000} {
			summary := summarize(t, texts(article, edit.Replace(article)), Request{Budget: words(size), Decoder: decoder})
			for _, line := range summary.Lines() {
				if twin := edit.Replace(line); twin != line && slices.Contains(summary.Lines(), twin) {
					t.Errorf("%s at %v words says twice: %s", decoder, size, line)
				}
			}
		}
	}
}

func TestOrders(t *testing.T) {
	docs := sample("bridge")
	slices.Reverse(docs)
	source, rank := summarize(t, docs, Request{Order: Source}), summarize(t, docs, Request{Order: Rank})
	if !slices.IsSortedFunc(source.Picks, func(a, b Pick) int { return int(a.Sentence - b.Sentence) }) {
		t.Errorf("not in source order: %v", source.Picks)
	}
	for at, pick := range rank.Picks {
		if pick.Rank != at+1 {
			t.Errorf("pick %d has rank %d", at+1, pick.Rank)
		}
	}
	aside := texts("Oyster growers on Skerne Island have farmed the east shore since 1890, and they employ 300 people.\n\nCrowds came on Sunday to the oyster fair on Skerne Island.")
	reading := summarize(t, append(aside, docs...), Request{Require: []string{"fair"}})
	if first := reading.Picks[0]; !strings.Contains(first.Text, "Harrow Narrows Bridge") {
		t.Errorf("the summary opens with %q", first.Text)
	}
}

func TestLongSummaryCoversTheWholeText(t *testing.T) {
	const count = 2000
	text := strings.Join(madeUp(count, rand.New(rand.NewPCG(2, 1))), " ")
	// The second half repeats the first with one word changed in each sentence.
	text += " " + strings.ReplaceAll(text, "The ", "One ")
	summary := summarize(t, texts(text), Request{Budget: budget.Budget{Unit: budget.Ratio, Amount: 0.1}})
	if used := float64(len(summary.String())) / float64(len(text)); used > 0.1 || used < 0.09 {
		t.Errorf("the summary is %.3f of the text", used)
	}
	tenths, said := make([]int, 10), map[string]bool{}
	for _, pick := range summary.Picks {
		if tenths[pick.Sentence%count*10/count]++; said[pick.Text[4:]] {
			t.Errorf("said twice: %s", pick.Text)
		}
		said[pick.Text[4:]] = true
	}
	if slices.Min(tenths) < len(summary.Picks)/15 {
		t.Errorf("picks in each tenth of the text: %v", tenths)
	}
}

func TestSamplesVaryWithTheSeedAlone(t *testing.T) {
	drawn := map[string]bool{}
	for seed := range uint64(10) {
		r := Request{Decoder: Sample, Seed: seed}
		summary := summarize(t, sample("probe"), r).String()
		if again := summarize(t, sample("probe"), r).String(); again != summary {
			t.Errorf("seed %d gives two summaries", seed)
		}
		drawn[summary] = true
	}
	if len(drawn) < 7 {
		t.Errorf("ten seeds give %d summaries", len(drawn))
	}
}

func TestEverySimilarityGivesASummary(t *testing.T) {
	for _, name := range model.Similarities() {
		for _, docs := range [][]string{{"Hello"}, {"It is what it is. So be it."}, {sample("recall")[0].Text, sample("recall")[1].Text}} {
			summary := summarize(t, texts(docs...), Request{Similarity: name, Budget: words(60)})
			if size := len(strings.Fields(summary.String())); size == 0 || size > 60 || len(docs) > 1 && size < 40 {
				t.Errorf("%s gives %d words", name, size)
			}
		}
	}
}

func TestSupportCountsRecordsThatAgree(t *testing.T) {
	answers := append(slices.Repeat([]string{"Too expensive"}, 6), "Not too expensive", "The parking is hard to find", "Nice staff at the desk")
	summary := summarize(t, texts(append(answers, madeUp(15, rand.New(rand.NewPCG(1, 1)))...)...), Request{Budget: sentences(3), Explain: true})
	if pick := summary.Picks[0]; pick.Text != "Too expensive" || len(pick.Supporters) != 6 || len(pick.Reasons) == 0 {
		t.Errorf("got %+v", pick)
	}
}
