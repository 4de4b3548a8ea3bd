// Package eval scores models, baselines and other systems' summaries on
// corpora, and compares them.
package eval

import (
	"fmt"
	"slices"

	"dppsum/internal/corpus"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/parallel"
	"dppsum/internal/rouge"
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

// Results are those of an Experiment.
type Results struct {
	Settings    Settings       `json:"settings"`
	Systems     []SystemResult `json:"systems"`
	Comparisons []Comparison   `json:"comparisons,omitempty"`
}

// SystemResult is how one system did.
type SystemResult struct {
	Name        string          `json:"name"`
	Rouge       Table           `json:"rouge"`
	Readability *Readability    `json:"readability,omitempty"` // unknown for given summaries
	Clusters    []ClusterResult `json:"clusters,omitempty"`
}

// ClusterResult is one summary with its scores, under each metric's name.
type ClusterResult struct {
	Corpus  string                 `json:"corpus"`
	ID      string                 `json:"id"`
	Summary string                 `json:"summary"`
	Rouge   map[string]rouge.Score `json:"rouge"`
}

// Comparison is the first system's scores less the second's, cluster by cluster.
type Comparison struct {
	First      string `json:"first"`
	Second     string `json:"second"`
	Difference Table  `json:"difference"`
}

// outcome is what the systems made of one cluster.
type outcome struct {
	options   rouge.Options
	summaries []string
	scores    []rouge.Scores
	faults    []faults
}

// NeedsDocuments reports whether any system has yet to write its summaries.
func (e Experiment) NeedsDocuments() bool {
	return slices.ContainsFunc(e.Systems, func(s System) bool { return s.Summaries == nil })
}

// Run scores every system on every cluster, on all cores.
func (e Experiment) Run(clusters []*corpus.Cluster) (*Results, error) {
	outcomes, errs := make([]outcome, len(clusters)), make([]error, len(clusters))
	parallel.For(len(clusters), func(i int) { outcomes[i], errs[i] = e.try(clusters[i], i) })
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("%s: cluster %s: %w", clusters[i].Corpus, clusters[i].ID, err)
		}
	}
	rows := make([][]figures, len(e.Systems))
	for s := range rows {
		rows[s] = flatten(collect(outcomes, func(o outcome) rouge.Scores { return o.scores[s] }))
	}
	r := &Results{Settings: e.settings(clusters, outcomes), Systems: make([]SystemResult, len(rows)), Comparisons: make([]Comparison, len(rows)-1)}
	parallel.For(len(rows), func(s int) {
		system := e.Systems[s]
		r.Systems[s] = SystemResult{Name: system.Name, Rouge: newTable(rows[s], figures{})}
		if system.Summaries == nil {
			r.Systems[s].Readability = newReadability(collect(outcomes, func(o outcome) faults { return o.faults[s] }))
		}
		if e.PerCluster {
			r.Systems[s].Clusters = perCluster(clusters, outcomes, s)
		}
		if s > 0 {
			r.Comparisons[s-1] = Comparison{e.Systems[0].Name, system.Name, compare(rows[0], rows[s])}
		}
	})
	return r, nil
}

// try analyses the cluster, the index-th, once for all the systems.
func (e Experiment) try(c *corpus.Cluster, index int) (o outcome, err error) {
	request := e.Request.For(c)
	language := request.Text.Language
	var task *infer.Task
	var idf []float64
	if e.NeedsDocuments() {
		if task, err = infer.NewTask(textproc.Analyze(c.Documents, request.Text), request); err != nil {
			return o, err
		}
		language, idf = task.Text.Language, sentenceIDF(task.Text)
	}
	n := len(e.Systems)
	o = outcome{e.Scoring.Options(c, language), make([]string, n), make([]rouge.Scores, n), make([]faults, n)}
	scorer := rouge.NewScorer(c.References, o.options)
	for s, system := range e.Systems {
		var summary *infer.Summary
		switch {
		case system.modelFor(index) != nil:
			if summary, err = infer.Summarize(task.Text, system.modelFor(index), request); err != nil {
				return o, err
			}
		case system.Baseline != "":
			summary = system.Baseline.summarize(c, task)
		default:
			o.summaries[s] = system.Summaries[index]
		}
		if summary != nil {
			o.summaries[s], o.faults[s] = summary.String(), findFaults(summary, task.Limit, idf)
		}
		if err := checkSize(o.summaries[s], c.References, o.options); err != nil {
			return o, err
		}
		o.scores[s] = scorer.Score(o.summaries[s])
	}
	return o, nil
}

func perCluster(clusters []*corpus.Cluster, outcomes []outcome, system int) []ClusterResult {
	results := make([]ClusterResult, len(clusters))
	for i, c := range clusters {
		results[i] = ClusterResult{c.Corpus, c.ID, outcomes[i].summaries[system], map[string]rouge.Score{}}
		for metric, score := range outcomes[i].scores[system] {
			results[i].Rouge[rouge.Metric(metric).String()] = score
		}
	}
	return results
}

func collect[In, Out any](items []In, part func(In) Out) []Out {
	parts := make([]Out, len(items))
	for i, item := range items {
		parts[i] = part(item)
	}
	return parts
}
