package eval

import (
	"cmp"
	"math"
	"slices"

	"dppsum/internal/answer"
	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/features"
	"dppsum/internal/infer"
	"dppsum/internal/linalg"
	"dppsum/internal/oracle"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

func newPick(text *textproc.Text, sentence, rank int) infer.Pick {
	return infer.Pick{Passage: passage.Passage{Sentence: int32(sentence), End: int32(sentence) + 1, Text: passage.Line(text, sentence)}, Rank: rank}
}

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

// The baselines for questions: the sentences or the paragraphs that BM25 ranks highest.
const (
	BM25           = "bm25"
	BM25Paragraphs = "bm25-paragraphs"
)

// BaselineNames lists every name that BaselineSystem takes.
func BaselineNames() []string {
	return []string{string(Lead), string(LexRank), string(MMR), string(Oracle), BM25, BM25Paragraphs}
}

// BaselineSystem returns the baseline of that name.
func BaselineSystem(name string) System { return System{Name: name, Baseline: Baseline(name)} }

const (
	repeatCosine    = 0.5 // LexRank passes over a sentence this close to one it has
	relevanceWeight = 0.7 // MMR's λ
)

func (b Baseline) summarize(c *corpus.Cluster, index *infer.Index, query string, limit budget.Limit) *infer.Summary {
	text := index.Text
	f := &filler{set: index.Passages(), limit: limit, spare: limit.Capacity}
	switch b {
	case Lead:
		f.lead()
	case LexRank:
		vectors := features.NewCluster(text, f.set.Muted, nil).Vectors()
		rank := features.LexRank(vectors)
		f.greedy(vectors, func(i int, closest float64) float64 {
			if closest > repeatCosine {
				return math.Inf(-1)
			}
			return rank[i]
		})
	case MMR:
		cluster := features.NewCluster(text, f.set.Muted, nil)
		relevance := cluster.Relevance(infer.QueryTokens(text, query))
		if relevance == nil {
			relevance = cluster.Centrality
		}
		peak := cmp.Or(slices.Max(relevance), 1)
		f.greedy(cluster.Vectors(), func(i int, closest float64) float64 {
			return relevanceWeight*relevance[i]/peak - (1-relevanceWeight)*closest
		})
	case Oracle:
		f.oracle(oracle.References(text, c.References))
	case BM25, BM25Paragraphs:
		for rank, sentence := range answer.BM25(text, query, limit, b == BM25Paragraphs) {
			f.picks = append(f.picks, newPick(text, sentence, rank+1))
		}
	}
	return &infer.Summary{Text: text, Picks: f.picks}
}

// filler collects picks until the budget is spent.
type filler struct {
	set   *passage.Set
	limit budget.Limit
	spare int
	picks []infer.Pick
}

func (f *filler) take(sentence int) {
	pick, limit := newPick(f.set.Text, sentence, len(f.picks)+1), f.limit
	limit.Capacity = f.spare
	f.spare -= passage.CostOf(pick.Text, limit)
	if f.spare < 0 {
		pick.Text, pick.Cut = textproc.Cut(pick.Text, limit), true
		if passage.CostOf(pick.Text, limit) > limit.Capacity {
			return
		}
	}
	f.picks = append(f.picks, pick)
}

func (f *filler) oracle(references [][]textproc.Token) {
	text := f.set.Text
	var sentences []int32
	costs := make([]int, len(text.Sentences))
	for i, grade := range f.set.Grades {
		if grade != passage.Unusable {
			sentences = append(sentences, int32(i))
			costs[i] = passage.New(text, int32(i), f.limit, "").Cost
		}
	}
	choices := oracle.Choices{Text: text, Cost: func(sentence int32) int { return costs[sentence] }, Capacity: f.limit.Capacity}
	taken := oracle.Extract(choices, sentences, references, oracle.Rule{Pairs: true, LengthExponent: 0.7})
	slices.Sort(taken)
	for _, at := range taken {
		f.take(int(sentences[at]))
	}
}

// lead takes each document's first sentence in turn, then each one's second. It
// leaves out only what a format's markup sets apart from the running text.
func (f *filler) lead() {
	text := f.set.Text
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
func (f *filler) greedy(vectors *linalg.Sparse, worth func(sentence int, closest float64) float64) {
	var candidates []int
	for i, grade := range f.set.Grades {
		if grade != passage.Unusable {
			candidates = append(candidates, i)
		}
	}
	closest, taken := make([]float64, vectors.Rows), make([]float64, vectors.Cols)
	for f.spare > 0 {
		best, most := -1, math.Inf(-1)
		for at, i := range candidates {
			closest[i] = max(closest[i], vectors.RowDot(i, taken))
			value := worth(i, closest[i])
			if value > most {
				best, most = at, value
			}
		}
		if best < 0 {
			return
		}
		f.take(candidates[best])
		clear(taken)
		vectors.AddRow(taken, 1, candidates[best])
		candidates = slices.Delete(candidates, best, best+1)
	}
}
