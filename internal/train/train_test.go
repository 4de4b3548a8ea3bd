package train

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/floats"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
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

func summarize(t *testing.T, m *model.Model, c *corpus.Cluster, r infer.Request) *infer.Summary {
	return must(must(infer.NewIndex(textproc.Analyze(c.Documents, textproc.Options{Language: "en"}), m)).Summarize(t.Context(), r))
}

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
		summary, sum := summarize(t, m, clusters[0], infer.Request{}), 0.0
		for _, pick := range summary.Picks {
			sum += float64(summary.Text.Sentences[pick.Sentence].Position)
		}
		return sum / float64(len(summary.Picks))
	}
	builtin := meanPosition(must(model.Builtin()))
	for name, options := range map[string]Options{"paper": {Recipe: model.Paper}, "full": {}, "from the built-in model": {Init: must(model.LoadWhole(model.BuiltinName))}} {
		if got := meanPosition(must(Train(clusters[1:], options))); got < builtin+2 {
			t.Errorf("%s: the held-out picks' mean position is %v, and the built-in model's %v", name, got, builtin)
		}
	}
}

func TestModelIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	options := Options{Budget: budget.Budget{Unit: budget.Words, Amount: 50}}
	one := must(json.Marshal(must(Train(sample(), options)), json.Deterministic(true)))
	runtime.GOMAXPROCS(5)
	if five := must(json.Marshal(must(Train(sample(), options)), json.Deterministic(true))); !slices.Equal(one, five) {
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

// planted returns clusters of made-up words whose reference is the one sentence that
// opens "The verdict is". A decoy has the same words in another order. The stem
// "secret" is in two clusters, and "sharedword" in all.
func planted(count int) []*corpus.Cluster {
	random := rand.New(rand.NewPCG(1, 1))
	nonsense := func() string {
		var words []string
		for range 6 {
			n := random.IntN(400)
			words = append(words, fmt.Sprintf("%co%cum", 'b'+n%20, 'b'+n/20))
		}
		return strings.Join(words[:3], " ") + " of the " + strings.Join(words[3:], " ") + "."
	}
	clusters := make([]*corpus.Cluster, count)
	for i := range clusters {
		key := "The verdict is " + nonsense()
		if i < 2 {
			key = "The verdict is secret " + nonsense()
		}
		lines := []string{key, "The is verdict " + nonsense(), "A sharedword has " + nonsense()}
		for range 7 {
			lines = append(lines, "The board is "+nonsense())
		}
		random.Shuffle(len(lines), func(a, b int) { lines[a], lines[b] = lines[b], lines[a] })
		clusters[i] = &corpus.Cluster{
			Corpus: "planted", ID: fmt.Sprint(i), Language: "en", Documents: []*document.Document{document.FromText("", strings.Join(lines, " "))},
			References: []string{key}, Budget: budget.Budget{Unit: budget.Sentences, Amount: 1},
		}
	}
	return clusters
}

func TestLexiconLearnsAPlantedCue(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains three models")
	}
	clusters := planted(90)
	found := func(m *model.Model) (count int) {
		for _, c := range clusters[70:] {
			// The model remembers its budget of one sentence.
			if summarize(t, m, c, infer.Request{}).String() == c.References[0] {
				count++
			}
		}
		return count
	}
	for name, start := range map[string]*model.Model{"nothing": nil, "the built-in model": must(model.LoadWhole(model.BuiltinName))} {
		m := must(Train(clusters[:70], Options{Init: start}))
		lists := m.Concepts.Lexicon.Lists
		if got := found(m); got < 19 || lists["lift"]["verdict"] <= 0 || lists["lift"]["sharedword"] >= 0 || lists["commonness"]["sharedword"] <= 0 {
			t.Errorf("from %s: %d of 20 held-out references are found; the lifts are %v and %v", name, got, lists["lift"]["verdict"], lists["lift"]["sharedword"])
		}
	}
	if got := found(must(Train(clusters[:70], Options{Without: []string{"lexicon", "cues"}}))); got > 17 {
		t.Errorf("%d of 20 are found without any cue, so the test shows nothing", got)
	}
}

func TestModelStoresNoWordOfFewerThanThreeClusters(t *testing.T) {
	clusters := planted(60)
	// Copies of a document are one story, however many clusters hold them.
	clusters = append(clusters, clusters[0], clusters[0], clusters[1])
	for _, recipe := range []model.RecipeName{model.Full, model.Paper} {
		file := string(must(json.Marshal(must(Train(clusters, Options{Recipe: recipe})))))
		if strings.Contains(file, "secret") || !strings.Contains(file, "sharedword") {
			t.Errorf("the %s recipe stores the wrong words", recipe)
		}
	}
}

func TestLongReferencesAreThinned(t *testing.T) {
	kept, share := thinned([]string{strings.Repeat("word ", 7000)})
	if words := len(strings.Fields(kept[0])); words > longestReference || words < longestReference/2 || share*7000 > longestReference {
		t.Errorf("%d words are kept, and the share is %v", words, share)
	}
}
