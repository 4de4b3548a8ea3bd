package train

import (
	"os"
	"path/filepath"
	"testing"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/model"
	"dppsum/internal/rouge"
)

func data(t *testing.T, path string) string {
	t.Helper()
	if os.Getenv("DPPSUM_DATA") == "" {
		t.Skip("DPPSUM_DATA is not set")
	}
	return filepath.Join(os.Getenv("DPPSUM_DATA"), path)
}

// checkRecall holds a model to ROUGE-1 and ROUGE-2 floors in percent, and to summaries that are fit to read.
func checkRecall(t *testing.T, m *model.Model, path string, floors ...float64) {
	t.Helper()
	scoring := eval.Scoring{Irregular: must(rouge.LoadIrregular(data(t, "rouge/wordnet")))}
	result := must(eval.Experiment{Systems: []eval.System{{Name: "model", Model: m}}, Scoring: scoring}.Run(must(corpus.Load(data(t, path))))).Systems[0]
	for k, metric := range []rouge.Metric{rouge.R1, rouge.R2} {
		if got := 100 * result.Rouge[metric.String()].Recall.Mean; got < floors[k] {
			t.Errorf("%s: %v recall is %.2f, below %v", path, metric, got, floors[k])
		}
	}
	if r := result.Readability; r.Apparatus > 0 || r.OpenQuotations > 0 || r.LeaningOpeners > 0.02 || r.NearDuplicates > 0.04 {
		t.Errorf("%s: the rates of faults are %+v", path, *r)
	}
}

func TestBuiltinModelBeatsItsRivals(t *testing.T) {
	for suite, floors := range map[string][]float64{
		"news-2004": {40.3, 10.3}, "single": {48.5, 22.8}, "query": {41, 9.5}, "reviews": {36.5, 11.5}, "genres": {40.1, 13}, "languages": {45, 16},
	} {
		checkRecall(t, must(model.Builtin()), "suites/"+suite+".jsonl", floors...)
	}
}

func TestPaperRecipeFromDUC2003To2004(t *testing.T) {
	checkRecall(t, must(Train(must(corpus.Load(data(t, "duc/2003"))), Options{Recipe: model.Paper})), "duc/2004", 38, 9.2)
}

func TestFiveClustersDoNoHarm(t *testing.T) {
	five := must(corpus.Load(data(t, "suites/news-2001.jsonl")))[:5]
	checkRecall(t, must(Train(five, Options{Init: must(model.Builtin())})), "suites/news-2002.jsonl", 39, 9.5)
}
