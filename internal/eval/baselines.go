package eval

import (
	"cmp"
	"math"
	"slices"

	"dppsum/internal/corpus"
	"dppsum/internal/features"
	"dppsum/internal/infer"
	"dppsum/internal/oracle"
	"dppsum/internal/textproc"
)

// Baseline names a summarizer with nothing learned.
type Baseline string

// The baselines. All but Oracle fill the budget, cutting their last sentence as
// scoring would, which is how published figures for them are made.
const (
	Lead    Baseline = "lead"
	LexRank Baseline = "lexrank"
	MMR     Baseline = "mmr"
	Oracle  Baseline = "oracle"
)

// Baselines lists them all.
func Baselines() []Baseline { return []Baseline{Lead, LexRank, MMR, Oracle} }

const (
	repeatCosine    = 0.5 // LexRank passes over a sentence this close to one it has
	relevanceWeight = 0.7 // MMR's λ
)

func (b Baseline) summarize(c *corpus.Cluster, task *infer.Task) *infer.Summary {
	f := &filler{task: task, spare: task.Limit.Capacity}
	switch b {
	case Lead:
		f.lead()
	case LexRank:
		cluster := features.NewCluster(task.Input, nil)
		rank := features.LexRank(cluster.Vectors)
		f.greedy(cluster, func(i int, closest float64) float64 {
			if closest > repeatCosine {
				return math.Inf(-1)
			}
			return rank[i]
		})
	case MMR:
		cluster := features.NewCluster(task.Input, nil)
		relevance := cluster.Centrality
		if len(task.Query) > 0 {
			relevance = cluster.Relevance
		}
		peak := cmp.Or(slices.Max(relevance), 1)
		f.greedy(cluster, func(i int, closest float64) float64 {
			return relevanceWeight*relevance[i]/peak - (1-relevanceWeight)*closest
		})
	case Oracle:
		sentences := task.Choices().Sentences
		for _, at := range oracle.Extract(task, sentences, oracle.References(task.Text, c.References), oracle.Rule{Pairs: true, LengthExponent: 0.7}) {
			f.take(int(sentences[at]))
		}
		slices.SortFunc(f.picks, func(a, b infer.Pick) int { return a.Sentence - b.Sentence })
	}
	return &infer.Summary{Text: task.Text, Picks: f.picks}
}

// filler collects picks until the budget is spent.
type filler struct {
	task  *infer.Task
	spare int
	picks []infer.Pick
}

func (f *filler) take(sentence int) {
	pick := infer.Pick{Sentence: sentence, Text: f.task.Text.String(sentence), Rank: len(f.picks) + 1}
	limit := f.task.Limit
	limit.Capacity = f.spare
	if f.spare -= f.task.Cost(int32(sentence)); f.spare < 0 {
		pick.Text, pick.Cut = textproc.Cut(pick.Text, limit), true
		if limit.Cost(textproc.Measure(pick.Text)) > limit.Capacity {
			return
		}
	}
	f.picks = append(f.picks, pick)
}

// lead takes each document's first sentence in turn, then each one's second. It
// leaves out only what a format's markup sets apart from the running text.
func (f *filler) lead() {
	text := f.task.Text
	type place struct{ depth, sentence int }
	var places []place
	depths := make([]int, len(text.Documents))
	for i, s := range text.Sentences {
		if text.Documents[s.Document].Plain || s.Role <= textproc.Scrap {
			places = append(places, place{depths[s.Document], i})
			depths[s.Document]++
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return a.depth - b.depth })
	for i := 0; i < len(places) && f.spare > 0; i++ {
		f.take(places[i].sentence)
	}
}

// greedy takes the sentence of most worth, given its highest cosine to those
// already taken, again and again. Headings, scraps and word-for-word repeats
// are no candidates.
func (f *filler) greedy(c *features.Cluster, worth func(sentence int, closest float64) float64) {
	role := slices.MinFunc(c.Text.Sentences, func(a, b textproc.Sentence) int { return cmp.Compare(a.Role, b.Role) }).Role
	var candidates []int
	for i, s := range c.Text.Sentences {
		if s.Role == role && !c.Muted[i] {
			candidates = append(candidates, i)
		}
	}
	closest, taken := make([]float64, c.Vectors.Rows), make([]float64, c.Vectors.Cols)
	for f.spare > 0 {
		best, most := -1, math.Inf(-1)
		for at, i := range candidates {
			closest[i] = max(closest[i], c.Vectors.RowDot(i, taken))
			if value := worth(i, closest[i]); value > most {
				best, most = at, value
			}
		}
		if best < 0 {
			return
		}
		f.take(candidates[best])
		clear(taken)
		c.Vectors.AddRow(taken, 1, candidates[best])
		candidates = slices.Delete(candidates, best, best+1)
	}
}
