// Package eval scores models, baselines and other systems' summaries on
// corpora, and compares them.
package eval

import (
	"fmt"

	"dppsum/internal/corpus"
	"dppsum/internal/parallel"
	"dppsum/internal/rouge"
)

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
	Kept        Kept            `json:"kept,omitzero"`
	Readability *Readability    `json:"readability,omitempty"` // unknown for given summaries
	Clusters    []ClusterResult `json:"clusters,omitempty"`
}

// ClusterResult is one summary with its scores, under each metric's name.
type ClusterResult struct {
	Corpus  string                 `json:"corpus"`
	ID      string                 `json:"id"`
	Summary string                 `json:"summary"`
	Rouge   map[string]rouge.Score `json:"rouge"`
	Kept    ClusterKept            `json:"kept,omitzero"`
}

// Comparison is the first system's scores less the second's, cluster by cluster.
type Comparison struct {
	First      string `json:"first"`
	Second     string `json:"second"`
	Difference Table  `json:"difference"`
	Kept       Kept   `json:"kept,omitzero"`
}

// outcome is what the systems made of one cluster.
type outcome struct {
	written
	options rouge.Options
	scores  []rouge.Scores
	kept    []ClusterKept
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
	rows, kept := make([][]figures, len(e.Systems)), make([][]ClusterKept, len(e.Systems))
	for s := range rows {
		rows[s] = flatten(collect(outcomes, func(o outcome) rouge.Scores { return o.scores[s] }))
		kept[s] = collect(outcomes, func(o outcome) ClusterKept { return o.kept[s] })
	}
	r := &Results{Settings: e.settings(clusters, outcomes), Systems: make([]SystemResult, len(rows)), Comparisons: make([]Comparison, len(rows)-1)}
	parallel.For(len(rows), func(s int) {
		system := e.Systems[s]
		r.Systems[s] = SystemResult{Name: system.Name, Rouge: newTable(rows[s], figures{}), Kept: newKept(kept[s], nil)}
		if system.Summaries == nil {
			r.Systems[s].Readability = newReadability(collect(outcomes, func(o outcome) faults { return o.faults[s] }))
		}
		if e.PerCluster {
			r.Systems[s].Clusters = perCluster(clusters, outcomes, s)
		}
		if s > 0 {
			r.Comparisons[s-1] = Comparison{e.Systems[0].Name, system.Name, compare(rows[0], rows[s]), newKept(kept[0], kept[s])}
		}
	})
	return r, nil
}

// try has every system summarize the cluster, the index-th, and scores the summaries.
func (e Experiment) try(c *corpus.Cluster, index int) (o outcome, err error) {
	o.written, err = e.write(c, index)
	if err != nil {
		return o, err
	}
	o.options = e.Scoring.Options(c, o.language)
	scorer := rouge.NewScorer(c.References, o.options)
	for _, summary := range o.summaries {
		if err := checkSize(summary, c.References, o.options); err != nil {
			return o, err
		}
		o.scores = append(o.scores, scorer.Score(summary))
		o.kept = append(o.kept, keptIn(summary, c))
	}
	return o, nil
}

func perCluster(clusters []*corpus.Cluster, outcomes []outcome, system int) []ClusterResult {
	results := make([]ClusterResult, len(clusters))
	for i, c := range clusters {
		results[i] = ClusterResult{c.Corpus, c.ID, outcomes[i].summaries[system], map[string]rouge.Score{}, outcomes[i].kept[system]}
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
