package eval

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/features"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/oracle"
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

// write analyses the cluster, the index-th, once for all the systems.
func (e Experiment) write(c *corpus.Cluster, index int) (w written, err error) {
	request := e.Request.For(c)
	w = written{request.Text.Language, make([]string, len(e.Systems)), make([]faults, len(e.Systems))}
	var task *infer.Task
	var idf []float64
	if e.NeedsDocuments() {
		task, err = infer.NewTask(textproc.Analyze(c.Documents, request.Text), request)
		if err != nil {
			return w, err
		}
		w.language, idf = task.Text.Language, sentenceIDF(task.Text)
	}
	for s, system := range e.Systems {
		var summary *infer.Summary
		switch {
		case system.modelFor(index) != nil:
			summary, err = infer.Summarize(task.Text, system.modelFor(index), request)
			if err != nil {
				return w, err
			}
		case system.Baseline != "":
			summary = system.Baseline.summarize(c, task)
		case system.Choose != nil:
			summary = &infer.Summary{Text: task.Text}
			for rank, sentence := range system.Choose(task.Text, request.Query, task.Limit) {
				summary.Picks = append(summary.Picks, infer.Pick{Sentence: sentence, Text: task.Text.String(sentence), Rank: rank + 1})
			}
		default:
			w.summaries[s] = system.Summaries[index]
			continue
		}
		w.summaries[s], w.faults[s] = summary.String(), findFaults(summary, task.Limit, idf)
	}
	return w, nil
}

// describeRequest fills in the settings by which summaries were written.
func (e Experiment) describeRequest(s *Settings, clusters []*corpus.Cluster) {
	r := e.Request
	if e.NeedsDocuments() {
		s.Budget = describe(clusters, func(c *corpus.Cluster) string { return r.For(c).Budget.Or(budget.Default).String() })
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
