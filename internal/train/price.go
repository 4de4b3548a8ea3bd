package train

import (
	"context"

	"dppsum/internal/eval"
	"dppsum/internal/model"
	"dppsum/internal/parallel"
	"dppsum/internal/rouge"
)

// fitPrices finds whether a model for one budget does better to leave more of
// it unused. That is so where references are terse, and most sentences would only pad.
// The trials go without ratings, since its references say better what its readers want.
func fitPrices(m *model.Model, examples []*example) error {
	// A gain in the sum of ROUGE-1 and ROUGE-2 F1 that is smaller than leastGain is noise.
	const leastExamples, mostExamples, leastGain = 100, 500, 0.003
	if m.Budget == nil || m.Concepts == nil || len(examples) < leastExamples {
		return nil
	}
	var sample []*example
	for i := 0; i < len(examples); i += 1 + len(examples)/mostExamples {
		sample = append(sample, examples[i])
	}
	searches := []model.Search{m.Search}
	for _, prices := range []struct{ word, sentence, margin float64 }{{0.05, 0.5, 4}, {0.25, 1, 2.5}, {0.4, 1, 2.5}} {
		search := m.Search
		search.WordPrice, search.SentencePrice, search.One.Margin, search.Ratings = prices.word, prices.sentence, prices.margin, 0
		searches = append(searches, search)
	}
	scores, err := parallel.Map(sample, func(e *example) (scores []float64, err error) {
		trial, concepts := *m, *m.Concepts
		trial.Concepts, concepts.Lexicon = &concepts, e.lexicon
		index := e.index.With(&trial)
		scorer := rouge.NewScorer(e.References, eval.Scoring{}.Options(e.Cluster, e.index.Text.Language))
		for _, trial.Search = range searches {
			summary, err := index.Summarize(context.Background(), e.request)
			if err != nil {
				return nil, err
			}
			score := scorer.Score(summary.String())
			scores = append(scores, score[rouge.R1].F+score[rouge.R2].F)
		}
		return scores, nil
	})
	if err != nil {
		return err
	}
	best := leastGain
	for k, search := range searches {
		gain := 0.0
		for _, score := range scores {
			gain += (score[k] - score[0]) / float64(len(scores))
		}
		if gain > best {
			m.Search, best = search, gain
		}
	}
	return nil
}
