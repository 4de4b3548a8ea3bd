package train

import (
	"fmt"
	"slices"

	"dppsum/internal/corpus"
	"dppsum/internal/model"
)

// HeldOut returns, for each cluster, a model that was trained on the other folds.
// Clusters that share a document stay in one fold.
func HeldOut(clusters []*corpus.Cluster, folds int, options Options) ([]*model.Model, error) {
	t, err := newTrainer(clusters, options)
	if err != nil {
		return nil, err
	}
	if stories := 1 + slices.MaxFunc(t.examples, func(a, b *example) int { return a.story - b.story }).story; stories < folds {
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
