package train

import (
	"fmt"
	"slices"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/infer"
	"dppsum/internal/model"
)

// CrossValidate scores, corpus by corpus, the summaries of models that never saw
// the cluster, beside those of the model to start from or else the lead baseline.
func CrossValidate(clusters []*corpus.Cluster, folds int, options Options, scoring eval.Scoring) ([]*eval.Results, error) {
	models, err := HeldOut(clusters, folds, options)
	if err != nil {
		return nil, err
	}
	request := infer.Request{Budget: options.Budget, Text: options.Text}
	rival := eval.System{Name: string(eval.Lead), Baseline: eval.Lead}
	if options.Init != nil {
		rival = eval.System{Name: options.InitName, Model: options.Init}
	}
	var all []*eval.Results
	for from, to := 0, 0; from < len(clusters); from = to {
		for to < len(clusters) && clusters[to].Corpus == clusters[from].Corpus {
			to++
		}
		trained := eval.System{Name: "held out", Models: models[from:to]}
		results, err := eval.Experiment{Systems: []eval.System{trained, rival}, Request: request, Scoring: scoring}.Run(clusters[from:to])
		if err != nil {
			return nil, err
		}
		all = append(all, results)
	}
	return all, nil
}

// HeldOut returns, for each cluster, a model that was trained on the other folds.
// Clusters that share a document stay in one fold.
func HeldOut(clusters []*corpus.Cluster, folds int, options Options) ([]*model.Model, error) {
	t, err := newTrainer(clusters, options)
	if err != nil {
		return nil, err
	}
	if stories := countStories(t.examples); stories < folds {
		return nil, fmt.Errorf("%d folds need as many clusters that share no document, and there are %d", folds, stories)
	}
	models, progress := make([]*model.Model, len(clusters)), t.Progress
	for fold := range folds {
		t.Progress = func(status string) { progress(fmt.Sprintf("fold %d of %d: %s", fold+1, folds, status)) }
		heldOut := func(e *example) bool { return e.story%folds == fold }
		m, err := t.fit(slices.DeleteFunc(slices.Clone(t.examples), heldOut))
		if err != nil {
			return nil, err
		}
		for i, e := range t.examples {
			if heldOut(e) {
				models[i] = m
			}
		}
	}
	return models, nil
}
