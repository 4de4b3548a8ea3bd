package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/features"
	"dppsum/internal/infer"
	"dppsum/internal/linalg"
	"dppsum/internal/model"
	"dppsum/internal/oracle"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// System is something to score. Besides Name, one field is set.
type System struct {
	Name     string
	Model    *model.Model
	Models   []*model.Model // one for each cluster, as in cross-validation
	Baseline Baseline
	// Choose returns the sentences of a summary, in the order in which to print them.
	Choose    func(text *textproc.Text, query string, limit budget.Limit) []int
	Summaries []string // one for each cluster
}

// modelFor returns the model that summarizes the index-th cluster, or nil.
func (s System) modelFor(index int) *model.Model {
	if s.Models != nil {
		return s.Models[index]
	}
	return s.Model
}

// Experiment is what to score and how.
type Experiment struct {
	Systems    []System // the first is compared with each of the others
	Request    infer.Request
	Scoring    Scoring
	PerCluster bool
}

// written is what the systems wrote for one cluster.
type written struct {
	language  string // "" if no system read the documents and none was stated
	summaries []string
	faults    []faults
}

// write analyses the cluster, the number-th, once for all the systems.
func (e Experiment) write(c *corpus.Cluster, number int) (w written, err error) {
	request := e.Request.For(c)
	w = written{request.Text.Language, make([]string, len(e.Systems)), make([]faults, len(e.Systems))}
	var index *infer.Index
	var limit budget.Limit
	var idf []float64
	if e.NeedsDocuments() {
		index, err = infer.NewIndex(textproc.Analyze(c.Documents, request.Text), nil)
		if err != nil {
			return w, err
		}
		request.Budget = e.budgetFor(c)
		w.language, limit, idf = index.Text.Language, index.Limit(request.Budget), sentenceIDF(index.Text)
	}
	for s, system := range e.Systems {
		var summary *infer.Summary
		switch {
		case system.modelFor(number) != nil:
			summary, err = index.With(system.modelFor(number)).Summarize(context.Background(), request)
			if err != nil {
				return w, err
			}
		case system.Baseline != "":
			summary = system.Baseline.summarize(c, index, request.Query, limit)
		case system.Choose != nil:
			summary = &infer.Summary{Text: index.Text}
			for rank, sentence := range system.Choose(index.Text, request.Query, limit) {
				summary.Picks = append(summary.Picks, newPick(index.Text, sentence, rank+1))
			}
		default:
			w.summaries[s] = system.Summaries[number]
			continue
		}
		w.summaries[s], w.faults[s] = summary.String(), findFaults(summary, limit, idf)
	}
	return w, nil
}

// budgetFor is the same for all the systems. The first model's own serves where none is given.
func (e Experiment) budgetFor(c *corpus.Cluster) budget.Budget {
	fallback := budget.Default
	if m := e.Systems[0].modelFor(0); m != nil && m.Budget != nil {
		fallback = *m.Budget
	}
	return e.Request.For(c).Budget.Or(fallback)
}

func newPick(text *textproc.Text, sentence, rank int) infer.Pick {
	return infer.Pick{Passage: passage.Passage{Sentence: int32(sentence), End: int32(sentence) + 1, Text: passage.Line(text, sentence)}, Rank: rank}
}

// describeRequest fills in the settings by which summaries were written.
func (e Experiment) describeRequest(s *Settings, clusters []*corpus.Cluster) {
	r := e.Request
	if e.NeedsDocuments() {
		s.Budget = describe(clusters, func(c *corpus.Cluster) string { return e.budgetFor(c).String() })
		s.Splitter = string(cmp.Or(r.Text.Splitter, textproc.Rules))
	}
	if slices.ContainsFunc(e.Systems, func(s System) bool { return s.Model != nil || s.Models != nil }) {
		s.Decode = string(cmp.Or(r.Decoder, infer.Refine))
		if r.Decoder == infer.Sample || r.Decoder == infer.MBR || r.Similarity != "" {
			s.Decode += fmt.Sprint(", seed ", r.Seed)
		}
		if r.Similarity != "" {
			s.Decode += ", similarity " + r.Similarity
		}
	}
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

// Baselines lists them all.
func Baselines() []Baseline { return []Baseline{Lead, LexRank, MMR, Oracle} }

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
			sentences, costs[i] = append(sentences, int32(i)), passage.New(text, int32(i), f.limit, "").Cost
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
			if value := worth(i, closest[i]); value > most {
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
