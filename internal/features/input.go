package features

import (
	"math"
	"slices"

	"dppsum/internal/textproc"
)

// Input is a cluster with what is wanted of its summary.
type Input struct {
	*Cluster
	Words float64          // about how long the summary will be
	Query []textproc.Token // those of its words that the text has
	// Answers holds, by sentence, the probability that it answers the query. It is nil without one.
	Answers []float64
	// Asked tells whether the query names a speaker. It is nil without one.
	Asked func(speaker string) bool
	Known Known // nil unless the reader has seen something
}

// Known tells which words and word pairs the reader has seen, by their stems.
type Known interface {
	Word(stem string) bool
	Pair(first, second string) bool
}

// view is the part of an input that the networks see, so that their work is
// bounded whatever the size of the text.
type view struct {
	Input
	choices       Choices
	evidence      []int32   // the sentences that are tallied, in source order; it holds the choices that are not muted
	relevance     []float64 // by sentence; nil without a query
	meanRelevance float64
	shape         shape
}

const (
	// wholeTokens is the most text that is tallied whole, which is more than most training
	// clusters have. Of a longer text, sampleTokens are enough to tell the frequent words.
	wholeTokens, sampleTokens = 20_000, 8000
	// evidenceRun is how many sentences in a row a sample takes, so that they keep their neighbours.
	evidenceRun = 8
)

func newView(in Input, choices Choices, size int) *view {
	v := &view{Input: in, choices: choices, relevance: in.Relevance(in.Query)}
	v.meanRelevance = in.mean(v.relevance)
	stride := 1
	if in.tokens > wholeTokens {
		stride = int(in.tokens / sampleTokens)
		v.choices = choices.narrow(size, func(index int) float64 { return v.screenScore(choices.Sentences[index]) })
	}
	for from := 0; from < len(in.Muted); from += stride * evidenceRun {
		for i := from; i < min(from+evidenceRun, len(in.Muted)); i++ {
			v.evidence = append(v.evidence, int32(i))
		}
	}
	if stride > 1 {
		v.evidence = append(v.evidence, v.choices.withNeeds()...)
		slices.Sort(v.evidence)
	}
	v.evidence = slices.DeleteFunc(slices.Compact(v.evidence), func(i int32) bool { return in.Muted[i] })
	v.shape = newShape(v)
	return v
}

func (v *view) screenScore(sentence int32) float64 {
	return v.ScreenScore(sentence, v.Words) + v.relativeRelevance(int(sentence)) + favourScore*v.choices.Favour(sentence)
}

// relativeRelevance is 1 for a sentence as close to the query as the mean one, and 0 outside the text.
func (v *view) relativeRelevance(sentence int) float64 {
	if sentence < 0 || sentence >= len(v.relevance) {
		return 0
	}
	return math.Sqrt(v.relevance[sentence] / v.meanRelevance)
}
