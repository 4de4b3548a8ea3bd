package answer

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// Match is a passage that bears on a question.
type Match struct {
	Sentence    int32   // index into Text.Sentences; for a code block, its first line
	Probability float64 // that it is evidence for the answer
}

// leastCandidates is how many passages the model judges, unless more are asked for.
const leastCandidates = 120

// leastShareOfBest is the part of the best probability below which a passage is left out.
const leastShareOfBest = 0.003

// Find returns at most most passages that bear on a question, the likeliest
// first, or nothing if the text has nothing on it. It takes time in proportion
// to how often the text has the question's words. m must have passed Check.
func (x *Index) Find(m *Model, query string, most int) []Match {
	if most <= 0 {
		return nil
	}
	s := x.newSearch(query, max(most, leastCandidates))
	defer s.close()
	if !s.bearsOnQuery() {
		return nil
	}
	probabilities := m.predict(s.features())
	s.favourExactName(query, probabilities)
	least := leastShareOfBest * slices.Max(probabilities)
	var matches []Match
	for i, p := range probabilities {
		if p >= least {
			matches = append(matches, Match{x.passages[s.candidates[i].id].sentence, p})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Probability, a.Probability) })
	return matches[:min(most, len(matches))]
}

// bearsOnQuery reports whether some candidate holds enough of the question.
func (s *search) bearsOnQuery() bool {
	var subject, names termSet
	for place, t := range s.terms {
		if !t.isFrame {
			subject |= 1 << place
		}
		if t.isName {
			names |= 1 << place
		}
	}
	needed := min(2, (bits.OnesCount64(subject)+1)/2)
	return slices.ContainsFunc(s.candidates, func(c scored) bool {
		held := subject & (s.cellOf(regionLevel, c.id).terms | s.headingTerms(c.id))
		return bits.OnesCount64(held) >= needed || held&names != 0
	})
}

// favourExactName puts the passages that hold an identifier first, when it is
// all of the question. A passage under a heading that is the name holds it too.
func (s *search) favourExactName(query string, probabilities []float64) {
	const othersWeight = 0.1
	place := slices.IndexFunc(s.terms, func(t queryTerm) bool { return t.isIdentifier })
	if place < 0 || len(strings.Fields(query)) > 1 {
		return
	}
	for i, c := range s.candidates {
		holds := s.ownTerms(c.id)
		if heading := s.passages[c.id].heading; heading == c.id-1 {
			holds |= s.termsOf(heading)
		}
		if holds&(1<<place) != 0 {
			probabilities[i] = (1 + probabilities[i]) / 2
		} else {
			probabilities[i] *= othersWeight
		}
	}
}

// Contribution is what one feature adds to the log odds of a passage.
type Contribution struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Effect float64 `json:"effect"` // against the feature's mean among the candidates
}

// Explain returns the features that set a sentence apart from the other
// candidates, the strongest first. It returns nothing if it is not one of them.
func (x *Index) Explain(m *Model, query string, sentence int32) []Contribution {
	const mostContributions = 8
	var s *search
	at := -1
	// Find judges more candidates when more matches are asked for.
	for size := leastCandidates; at < 0; size *= 8 {
		s = x.newSearch(query, size)
		defer s.close()
		at = slices.IndexFunc(s.candidates, func(c scored) bool { return x.passages[c.id].sentence == sentence })
		if at < 0 && size >= len(x.passages) {
			return nil
		}
	}
	rows := s.features()
	var mean row
	for i := range rows {
		for f, value := range rows[i] {
			mean[f] += value / float64(len(rows))
		}
	}
	changed := slices.Repeat([]row{rows[at]}, plainFeatures+1)
	for f := range plainFeatures {
		changed[f][f] = mean[f]
		if f < compared {
			changed[f][plainFeatures+f] = mean[plainFeatures+f]
		}
	}
	probabilities := m.predict(changed)
	var contributions []Contribution
	for f := range plainFeatures {
		effect := logit(probabilities[plainFeatures]) - logit(probabilities[f])
		contributions = append(contributions, Contribution{featureNames()[f], rows[at][f], effect})
	}
	slices.SortStableFunc(contributions, func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return contributions[:mostContributions]
}

func logit(p float64) float64 {
	const margin = 1e-12 // keeps the result finite
	return math.Log((p + margin) / (1 - p + margin))
}
