package train

import (
	"maps"
	"slices"
	"testing"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/model"
	"dppsum/internal/realdata"
	"dppsum/internal/rouge"
)

func suite(t *testing.T, name string) []*corpus.Cluster {
	t.Helper()
	return must(corpus.Load(realdata.Path(t, "suites/"+name+".jsonl")))
}

// score returns ROUGE-1 and ROUGE-2 in percent: recall at the corpus's cut, or uncut F1.
func score(t *testing.T, system eval.System, clusters []*corpus.Cluster, f1 bool) (scores [2]float64, _ *eval.Readability) {
	t.Helper()
	scoring := eval.Scoring{Irregular: must(rouge.LoadIrregular(realdata.Path(t, "rouge/wordnet")))}
	if f1 {
		scoring.Cut = new(eval.Cut)
	}
	result := must(eval.Experiment{Systems: []eval.System{system}, Scoring: scoring}.Run(clusters)).Systems[0]
	for k, metric := range []rouge.Metric{rouge.R1, rouge.R2} {
		scores[k] = 100 * result.Rouge[metric.String()].Recall.Mean
		if f1 {
			scores[k] = 100 * result.Rouge[metric.String()].F.Mean
		}
	}
	return scores, result.Readability
}

func checkAtLeast(t *testing.T, name string, got, least [2]float64) {
	t.Helper()
	t.Logf("%s: %.2f", name, got)
	if got[0] < least[0] || got[1] < least[1] {
		t.Errorf("%s: ROUGE is %.2f, below %v", name, got, least)
	}
}

// checkRecall also holds the summaries to be fit to read.
func checkRecall(t *testing.T, name string, system eval.System, clusters []*corpus.Cluster, least [2]float64) {
	t.Helper()
	got, r := score(t, system, clusters, false)
	checkAtLeast(t, name, got, least)
	if r.Apparatus > 0 || r.OpenQuotations > 0 || r.LeaningOpeners > 0.02 || r.NearDuplicates > 0 {
		t.Errorf("%s: the rates of faults are %+v", name, *r)
	}
}

func TestBuiltinModelOnDataThatItNeverSaw(t *testing.T) {
	builtin := eval.System{Model: must(model.Builtin())}
	checkRecall(t, "news-2004", builtin, suite(t, "news-2004"), [2]float64{40.3, 10.3})
	// The bounds are the lead baseline's scores, plus three points of ROUGE-1 and two of ROUGE-2.
	for name, least := range map[string][2]float64{"judgments": {55, 29.3}, "products": {28.6, 5.8}, "meetings-zh": {27.5, 8.6}} {
		got, _ := score(t, builtin, suite(t, name), true)
		checkAtLeast(t, name, got, least)
	}
}

// This trains as "make model" does, but in two folds, so each model learns from half of the data.
func TestBuiltinRecipeHeldOut(t *testing.T) {
	recall := map[string][2]float64{"single": {48.5, 22.8}, "query": {41, 9.5}, "reviews": {36.5, 11.5}, "genres": {40.1, 13}, "languages": {45, 16}}
	// The bounds are halfway between the first release's scores and those of five folds.
	f1 := map[string][2]float64{
		"papers": {43.5, 14.4}, "papers-whole": {51, 25}, "tldr": {31.5, 13.2}, "meetings": {31.9, 6.5},
		"meetings-query": {27.2, 5.8}, "mail": {30, 7}, "bills": {43.3, 21.3}, "stories": {43.6, 8.2},
	}
	names := slices.Concat([]string{"news-2001", "news-2002"}, slices.Sorted(maps.Keys(recall)), slices.Sorted(maps.Keys(f1)))
	suites := make([][]*corpus.Cluster, len(names))
	for i, name := range names {
		suites[i] = suite(t, name)
	}
	// One seed moves the score of a small suite by a point, so two are averaged.
	all := slices.Concat(suites...)
	first, second := must(HeldOut(all, 2, Options{Seed: 1})), must(HeldOut(all, 2, Options{Seed: 2}))
	for i, name := range names {
		n := len(suites[i])
		system, twice := eval.System{Models: slices.Concat(first[:n], second[:n])}, slices.Repeat(suites[i], 2)
		first, second = first[n:], second[n:]
		if least, ok := recall[name]; ok {
			checkRecall(t, name, system, twice, least)
		} else if least, ok := f1[name]; ok {
			got, _ := score(t, system, twice, true)
			checkAtLeast(t, name, got, least)
		}
	}
}

func TestReleasedModelsScoreAsTheyDid(t *testing.T) {
	for name, released := range map[string]map[string]float64{
		"v1-full":  {"news-2004": 41.5, "single": 50.4, "query": 44.5, "reviews": 38.1, "genres": 42.0, "languages": 49.2},
		"v1-paper": {"news-2004": 35.57, "single": 44.20, "query": 40.25},
	} {
		system := eval.System{Model: must(model.Load("../model/testdata/" + name + ".json"))}
		for corpus, want := range released {
			got, _ := score(t, system, suite(t, corpus), false)
			checkAtLeast(t, name+" on "+corpus, got, [2]float64{want - 0.5})
		}
	}
}

func TestPaperRecipeFromDUC2003To2004(t *testing.T) {
	m := must(Train(must(corpus.Load(realdata.Path(t, "duc/2003"))), Options{Recipe: model.Paper}))
	checkRecall(t, "duc/2004", eval.System{Model: m}, must(corpus.Load(realdata.Path(t, "duc/2004"))), [2]float64{38, 9.2})
}

func TestFiveClustersDoNoHarm(t *testing.T) {
	m := must(Train(suite(t, "news-2001")[:5], Options{Init: must(model.LoadWhole(model.BuiltinName))}))
	checkRecall(t, "news-2002", eval.System{Model: m}, suite(t, "news-2002"), [2]float64{39, 9.5})
}
