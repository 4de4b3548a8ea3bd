package answer

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Contribution is what one feature or rule adds to the log probability of a passage.
type Contribution struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Effect float64 `json:"effect"` // for a feature, against its mean among the candidates
}

const mostContributions = 8

// Explain returns what sets a match apart from the other candidates, the
// strongest first. It returns nothing for a sentence that the question does not find.
func (x *Index) Explain(m *Model, query string, sentence int32) []Contribution {
	// Find judges more candidates when more matches are asked for.
	for size := leastCandidates; ; size *= 8 {
		s := x.newSearch(query, size)
		contributions := s.explain(m, sentence)
		isAll := len(s.candidates) < size
		s.close()
		if contributions != nil || isAll {
			return contributions
		}
	}
}

func (s *search) explain(m *Model, sentence int32) []Contribution {
	at := slices.IndexFunc(s.candidates, func(c scored) bool { return s.passages[c.id].sentence == sentence })
	if at < 0 {
		return nil
	}
	rows := s.features()
	var mean row
	for i := range rows {
		floats.AddScaled(mean[:], 1/float64(len(rows)), rows[i][:])
	}
	// Row f has feature f at its mean, and the last row is unchanged.
	changed := slices.Repeat([]row{rows[at]}, plainFeatures+1)
	for f := range plainFeatures {
		changed[f][f] = mean[f]
		if f < compared {
			changed[f][plainFeatures+f] = mean[plainFeatures+f]
		}
	}
	shares := m.predict(changed)
	var contributions []Contribution
	for f := range plainFeatures {
		contributions = append(contributions, Contribution{featureNames()[f], rows[at][f], math.Log(shares[plainFeatures] / shares[f])})
	}
	probabilities := m.predict(rows)
	for _, rule := range rules() {
		before := probabilities[at] / floats.Sum(probabilities)
		rule.apply(s, probabilities)
		after := probabilities[at] / floats.Sum(probabilities)
		// A rule that favours only other passages says nothing about this one.
		if after > before {
			contributions = append(contributions, Contribution{rule.name, 1, math.Log(after / before)})
		}
	}
	slices.SortStableFunc(contributions, func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return contributions[:mostContributions]
}
