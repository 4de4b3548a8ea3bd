package features

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"dppsum/internal/network"
)

// Scores is the sentence model's judgement of the evidence.
type Scores struct {
	*view
	standard []float64 // for each of the evidence: its score, in standard deviations from the mean
	weights  []float64 // for each: how much its words count; a mean word counts 1
}

// focus is how fast a sentence's weight grows with its standard score.
const focus = 1.5

// Score judges the sentences. Without a network, the screen's rough score stands in.
func (s *Sentences) Score(net *network.Net) *Scores {
	scores := &Scores{view: s.view, weights: make([]float64, s.Len())}
	if net != nil {
		scores.standard = net.Predict(s.Len(), len(sentenceNames()), s.Fill)
	} else {
		for _, sentence := range s.evidence {
			scores.standard = append(scores.standard, s.screenScore(sentence))
		}
	}
	standardize(scores.standard)
	var tokens, weighted float64
	for k, score := range scores.standard {
		const highest = 4 // beyond this, one sentence would be all the evidence
		scores.weights[k] = math.Exp(focus * min(score, highest))
		tokens += float64(s.entries[k].tokens)
		weighted += float64(s.entries[k].tokens) * scores.weights[k]
	}
	for k := range scores.weights {
		scores.weights[k] *= tokens / weighted
	}
	return scores
}

// of returns a sentence's standard score. A muted sentence has the mean.
func (s *Scores) of(sentence int32) float64 {
	k, found := slices.BinarySearch(s.evidence, sentence)
	if !found {
		return 0
	}
	return s.standard[k]
}

// standardize gives values a mean of 0 and a deviation of 1, or makes equal values 0.
func standardize(values []float64) {
	if len(values) == 0 {
		return
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	for i, value := range values {
		values[i] = 0
		if deviation > 1e-9*math.Abs(mean) {
			values[i] = (value - mean) / deviation
		}
	}
}
