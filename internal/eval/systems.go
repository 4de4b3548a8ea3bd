package eval

import (
	"context"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// System is something to score. Besides Name, one field is set.
type System struct {
	Name      string
	Model     *model.Model
	Models    []*model.Model // one for each cluster, as in cross-validation
	Baseline  Baseline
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
	if e.needsDocuments() {
		index, err = infer.NewIndex(textproc.Analyze(c.Documents, request.Text), nil)
		if err != nil {
			return w, err
		}
		request.Budget = e.budgetFor(c)
		w.language = index.Text.Language
		limit = index.Limit(request.Budget)
		idf = sentenceIDF(index.Text)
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
	m := e.Systems[0].modelFor(0)
	if m != nil && m.Budget != nil {
		fallback = *m.Budget
	}
	return e.Request.For(c).Budget.Or(fallback)
}

// needsDocuments reports whether any system has yet to write its summaries.
func (e Experiment) needsDocuments() bool {
	return slices.ContainsFunc(e.Systems, func(s System) bool { return s.Summaries == nil })
}
