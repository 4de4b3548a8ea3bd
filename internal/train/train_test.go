package train

import (
	"encoding/json"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample() []*corpus.Cluster { return must(corpus.Load("../../corpora/sample")) }

func TestOptimizersReachTheSameOptimum(t *testing.T) {
	newton := must(Train(sample(), Options{Recipe: model.Paper}))
	for _, optimizer := range []Optimizer{LBFGS, Gradient} {
		m := must(Train(sample(), Options{Recipe: model.Paper, Optimizer: optimizer}))
		if !floats.EqualApprox(m.Theta(), newton.Theta(), 0.005) || m.Training.Iterations <= newton.Training.Iterations {
			t.Errorf("%s reaches %v in %d steps, Newton %v in %d", optimizer, m.Theta(), m.Training.Iterations, newton.Theta(), newton.Training.Iterations)
		}
	}
}

// lastSentences makes each cluster's reference of its documents' last sentences.
func lastSentences() []*corpus.Cluster {
	clusters := sample()
	for _, cluster := range clusters {
		cluster.References = []string{""}
		for _, doc := range cluster.Documents {
			last := doc.Blocks[len(doc.Blocks)-1]
			cluster.References[0] += doc.Text[last.Start:last.End] + "\n"
		}
	}
	return clusters
}

func TestTrainingLearnsAPlantedPreference(t *testing.T) {
	clusters := lastSentences()
	meanPosition := func(m *model.Model) float64 {
		summary, sum := must(infer.Summarize(textproc.Analyze(clusters[0].Documents, textproc.Options{}), m, infer.Request{})), 0.0
		for _, pick := range summary.Picks {
			sum += float64(summary.Text.Sentences[pick.Sentence].Position)
		}
		return sum / float64(len(summary.Picks))
	}
	builtin := meanPosition(must(model.Builtin()))
	for name, options := range map[string]Options{"paper": {Recipe: model.Paper}, "full": {}, "from the built-in model": {Init: must(model.Builtin())}} {
		if got := meanPosition(must(Train(clusters[1:], options))); got < builtin+2 {
			t.Errorf("%s: the held-out picks' mean position is %v, and the built-in model's %v", name, got, builtin)
		}
	}
}

func TestModelIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	options := Options{Budget: budget.Budget{Unit: budget.Words, Amount: 50}}
	one := must(json.Marshal(must(Train(sample(), options))))
	runtime.GOMAXPROCS(5)
	if five := must(json.Marshal(must(Train(sample(), options)))); !slices.Equal(one, five) {
		t.Error("the models differ")
	}
}

func TestFoldsKeepSharedDocumentsTogether(t *testing.T) {
	clusters := sample()
	clusters[1].Documents = append(clusters[1].Documents, clusters[0].Documents[0])
	models := must(HeldOut(clusters, 2, Options{Recipe: model.Paper}))
	if models[0] != models[1] || models[1] == models[2] || models[0].Training.Corpora[0].Clusters != 2 {
		t.Errorf("the first model was trained on %v", models[0].Training.Corpora)
	}
	if _, err := HeldOut(clusters, 6, Options{Recipe: model.Paper}); err == nil {
		t.Error("five stories were split into six folds")
	}
}
