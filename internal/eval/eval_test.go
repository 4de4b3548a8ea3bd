package eval

import (
	"errors"
	"math"
	"strings"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

func newCluster(reference string, texts ...string) *corpus.Cluster {
	c := &corpus.Cluster{ID: "c", Language: "en", References: []string{reference}}
	for _, text := range texts {
		c.Documents = append(c.Documents, document.FromText("", text))
	}
	return c
}

func sampleCorpus(t *testing.T) []*corpus.Cluster {
	t.Helper()
	clusters, err := corpus.Load("../../corpora/sample")
	if err != nil {
		t.Fatal(err)
	}
	return clusters
}

func TestBaselines(t *testing.T) {
	const (
		gulls  = "Gulls nested on the chapel roof."
		flood  = "The river flooded the town bridge and the market."
		again  = "The river flooded the town bridge and the old market."
		mayor  = "The mayor closed the town school."
		bakery = "A bakery sold plum tarts."
	)
	c := newCluster("Gulls nested on a roof, and the mayor closed a school.", gulls+" "+flood+" "+mayor, bakery+" "+again)
	sentences := func(n float64) budget.Budget { return budget.Budget{Unit: budget.Sentences, Amount: n} }
	for _, test := range []struct {
		baseline Baseline
		request  infer.Request
		want     []string
	}{
		{Lead, infer.Request{Budget: sentences(4)}, []string{gulls, bakery, flood, again}},
		{Lead, infer.Request{Budget: budget.Budget{Unit: budget.Words, Amount: 9}}, []string{gulls, "A bakery sold…"}},
		{LexRank, infer.Request{Budget: sentences(1)}, []string{flood}},
		{MMR, infer.Request{Budget: sentences(1)}, []string{flood}},
		{MMR, infer.Request{Budget: sentences(1), Query: "plum tarts"}, []string{bakery}},
		{Oracle, infer.Request{Budget: sentences(2)}, []string{gulls, mayor}},
	} {
		results, err := Experiment{Systems: []System{{Baseline: test.baseline}}, Request: test.request, PerCluster: true}.Run([]*corpus.Cluster{c})
		if err != nil {
			t.Fatal(err)
		}
		if got := results.Systems[0].Clusters[0].Summary; got != strings.Join(test.want, "\n") {
			t.Errorf("%s: got %q", test.baseline, got)
		}
	}
	results, err := Experiment{Systems: []System{{Baseline: LexRank}}, PerCluster: true}.Run([]*corpus.Cluster{c})
	if err != nil || strings.Contains(results.Systems[0].Clusters[0].Summary, again) {
		t.Errorf("LexRank repeats itself: %+v, %v", results, err)
	}
}

func TestBaselinesKeepEveryBudget(t *testing.T) {
	clusters := sampleCorpus(t)
	e := Experiment{PerCluster: true, Systems: collect([]string{"lead", "lexrank", "mmr", "oracle"}, BaselineSystem)}
	for _, unit := range []budget.Unit{budget.Chars, budget.Bytes, budget.Words, budget.Sentences} {
		for _, amount := range []float64{1, 2, 37, 300} {
			e.Request.Budget = budget.Budget{Unit: unit, Amount: amount}
			results, err := e.Run(clusters)
			if err != nil {
				t.Fatal(err)
			}
			for _, system := range results.Systems {
				for _, c := range system.Clusters {
					size := map[budget.Unit]int{
						budget.Chars: len([]rune(c.Summary)), budget.Bytes: len(c.Summary),
						budget.Words: len(strings.Fields(c.Summary)), budget.Sentences: strings.Count(c.Summary, "\n") + 1,
					}[unit]
					if size > int(amount) {
						t.Errorf("%s at %v: %q", system.Name, e.Request.Budget, c.Summary)
					}
				}
			}
		}
	}
}

func TestGivenSummariesScoreLikeTheirMaker(t *testing.T) {
	clusters := sampleCorpus(t)
	e := Experiment{Systems: []System{{Baseline: MMR}}, Scoring: Scoring{Cut: &Cut{Words: 50}}, PerCluster: true}
	made, err := e.Run(clusters)
	if err != nil {
		t.Fatal(err)
	}
	summaries := collect(made.Systems[0].Clusters, func(c ClusterResult) string { return c.Summary })
	e.Systems = append(e.Systems, System{Summaries: summaries})
	both, err := e.Run(clusters)
	if err != nil {
		t.Fatal(err)
	}
	if d := both.Comparisons[0].Difference["ROUGE-L"].F; d != (Estimate{P: 1}) || both.Systems[1].Readability != nil {
		t.Errorf("got %+v", both)
	}
}

func TestAModelForEachCluster(t *testing.T) {
	builtin, err := model.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	results, err := Experiment{Systems: []System{{Models: []*model.Model{builtin, builtin}}, {Model: builtin}}}.Run(sampleCorpus(t)[:2])
	if err != nil {
		t.Fatal(err)
	}
	if each, one := results.Systems[0], results.Systems[1]; each.Rouge["ROUGE-2"] != one.Rouge["ROUGE-2"] || *each.Readability != *one.Readability {
		t.Errorf("got %+v, want %+v", each, one)
	}
}

func TestAClusterWithoutTextIsNamed(t *testing.T) {
	_, err := Experiment{Systems: []System{{Baseline: Lead}}}.Run([]*corpus.Cluster{newCluster("Something.", " ")})
	if !errors.Is(err, infer.ErrNoText) || !strings.Contains(err.Error(), "cluster c") {
		t.Errorf("got %v", err)
	}
}

func TestEndlessTextsNeedACut(t *testing.T) {
	long := strings.Repeat("word ", 100_000)
	e, clusters := Experiment{Systems: []System{{Summaries: []string{long}}}}, []*corpus.Cluster{newCluster(long)}
	if _, err := e.Run(clusters); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
	e.Scoring.Cut = &Cut{Words: 100}
	if _, err := e.Run(clusters); err != nil {
		t.Error(err)
	}
}

func TestFaults(t *testing.T) {
	text := textproc.Analyze(newCluster("", "Title\nRain fell on Orsa.\nBanks burst.\nCaption\nSheep swam.\nQuote opens.\nQuote closes.\nOn Orsa rain fell.").Documents,
		textproc.Options{Language: "en"})
	// The faults are marked here, so that the test is of the counting alone.
	lines := strings.Split(text.Documents[0].Text, "\n")
	text.Sentences = nil
	for start, token, i := 0, 0, 0; i < len(lines); i++ {
		words := len(strings.Fields(lines[i]))
		text.Sentences = append(text.Sentences, textproc.Sentence{
			Start: int32(start), End: int32(start + len(lines[i])), FirstToken: int32(token), EndToken: int32(token + words),
			Role:   map[int]textproc.Role{0: textproc.Heading, 3: textproc.Apparatus}[i],
			Traits: map[int]textproc.Traits{2: textproc.Leans, 4: textproc.Leans, 5: textproc.OpenQuote, 6: textproc.OpenQuote}[i],
		})
		start, token = start+len(lines[i])+1, token+words
	}
	for _, test := range []struct {
		picks []int
		want  faults
	}{
		// The last two share a word that two of the eight sentences hold, and each has one of its own.
		{[]int{1, 2, 4, 5, 6}, faults{redundancy: withoutRounding(1 / (1 + math.Pow((1+math.Log(4.5))/(1+math.Log(3)), 2)))}},
		{[]int{0, 1, 3}, faults{apparatus: 2}},
		{[]int{2, 4}, faults{stranded: 1, leaningOpener: true}},
		{[]int{1, 4}, faults{stranded: 1}},
		{[]int{5, 1}, faults{openQuotation: true}},
		{[]int{1, 6}, faults{openQuotation: true}},
		{[]int{1, 7}, faults{nearDuplicate: true, redundancy: 1}},
	} {
		summary := &infer.Summary{Text: text, Picks: collect(test.picks, func(i int) infer.Pick { return newPick(text, i, 1) })}
		test.want.sentences, test.want.budgetUsed = len(test.picks), float64(len(test.picks))/8
		got := findFaults(summary, budget.Limit{Unit: budget.Sentences, Capacity: 8}, sentenceIDF(text))
		got.redundancy = withoutRounding(got.redundancy)
		if got != test.want {
			t.Errorf("%v: got %+v", test.picks, got)
		}
	}
	got := *newReadability([]faults{{sentences: 3, apparatus: 1, leaningOpener: true, budgetUsed: 1}, {sentences: 1, stranded: 2, budgetUsed: 0.5}})
	if got != (Readability{Apparatus: 0.25, Stranded: 0.5, LeaningOpeners: 0.5, BudgetUsed: 0.75}) {
		t.Errorf("got %+v", got)
	}
}
