package infer

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

func sampleGround(id string, r Request) *ground {
	task := must(NewTask(textproc.Analyze(sample(id), r.Text), r))
	return must(newGround(task, features.NewCluster(task.Input, nil), must(model.Builtin()), ""))
}

// expectedMatches is the worth of a set, straight from its definition.
func expectedMatches(c *features.Coverage, bigramWeight float64, picked []bool) (sum float64) {
	held := make([]int, len(c.Chances))
	for item, mentions := range c.Mentions {
		for _, mention := range mentions {
			if picked[item] {
				held[mention.Concept] += int(mention.Times)
			}
		}
	}
	for concept, times := range held {
		for _, chance := range c.Chances[concept][:min(times, features.Repeats)] {
			if concept >= c.Unigrams {
				chance *= bigramWeight
			}
			sum += chance
		}
	}
	return sum
}

func TestLedgerAgreesWithTheDefinition(t *testing.T) {
	g, random := sampleGround("strike", Request{}), rand.New(rand.NewPCG(3, 1))
	l, picked := newLedger(g.Coverage, 2), make([]bool, len(g.Sentences))
	b := l.empty()
	for range 200 {
		item := random.IntN(len(picked))
		before, promised, sign := b.value, b.gain[item], int32(1)
		if picked[item] {
			promised, sign = -l.loss(&b, item), -1
		}
		picked[item] = !picked[item]
		l.post(&b, item, sign)
		if want := expectedMatches(g.Coverage, 2, picked); math.Abs(b.value-want) > 1e-9 || math.Abs(before+promised-want) > 1e-9 {
			t.Fatalf("value %v, promised %v, want %v", b.value, before+promised, want)
		}
	}
}

func TestExchangeRaisesExpectedMatches(t *testing.T) {
	worth := map[Decoder]float64{}
	for _, id := range []string{"bridge", "probe", "recall", "shipwreck", "strike", "wildfire"} {
		g := sampleGround(id, Request{Budget: words(80)})
		for _, decoder := range []Decoder{Greedy, Refine} {
			picked := make([]bool, len(g.Sentences))
			for _, item := range must(g.decode(decoder, 0)) {
				picked[item] = true
			}
			worth[decoder] += expectedMatches(g.Coverage, g.model.Search.BigramWeight, picked)
		}
	}
	if worth[Refine] <= worth[Greedy] {
		t.Errorf("worth by decoder: %v", worth)
	}
}

func TestSimilarityIsTheCosineWithAConstant(t *testing.T) {
	text := textproc.Analyze(texts("The red boats sail home at night. The red trains run home at noon. It is what it is. So it was and so it is."), textproc.Options{Language: "en"})
	task := must(NewTask(text, Request{}))
	cluster := features.NewCluster(task.Input, nil)
	got := must(task.Similarity(cluster, []int32{0, 1, 2, 3}, model.Similarity{Name: model.TFIDF, Rho: 0.3})).Dense()
	// Each row has one more coordinate for ρ, and one that sentences without content words share.
	width := cluster.Vectors.Cols
	rows := mat.NewDense(4, width+2, nil)
	for i := range 4 {
		cluster.Vectors.AddRow(rows.RawRowView(i), 1, i)
		rows.Set(i, width, 0.3)
		rows.Set(i, width+1, float64(i/2))
	}
	var want mat.SymDense
	want.SymOuterK(1/1.09, rows)
	if !mat.EqualApprox(got, &want, 1e-12) {
		t.Errorf("got\n%v\nwant\n%v", mat.Formatted(got), mat.Formatted(&want))
	}
}
