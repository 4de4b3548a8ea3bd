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

// judgment is how a question's candidates got their probabilities.
type judgment struct {
	model *Model
	rows  []row
	// stages holds the probabilities as the model gave them, and then after each rule. Each sums to 1.
	stages [][]float64
}

func (s *search) judge(m *Model) *judgment {
	j := &judgment{model: m, rows: s.features()}
	probabilities := m.predict(j.rows)
	j.stages = append(j.stages, probabilities)
	for _, rule := range rules() {
		probabilities = slices.Clone(probabilities)
		rule.apply(s, probabilities)
		floats.Scale(1/floats.Sum(probabilities), probabilities)
		j.stages = append(j.stages, probabilities)
	}
	return j
}

// Explain returns what sets a match apart from the other candidates, the
// strongest first. It returns nothing for a match that Find did not make.
func (m Match) Explain() []Contribution {
	j := m.judgment
	if j == nil {
		return nil
	}
	var mean row
	for i := range j.rows {
		floats.AddScaled(mean[:], 1/float64(len(j.rows)), j.rows[i][:])
	}
	// Row f has feature f at its mean, and the last row is unchanged.
	own := &j.rows[m.candidate]
	changed := slices.Repeat([]row{*own}, plainFeatures+1)
	for f := range plainFeatures {
		changed[f][f] = mean[f]
		if f < compared {
			changed[f][plainFeatures+f] = mean[plainFeatures+f]
		}
	}
	shares := j.model.predict(changed)
	contributions := make([]Contribution, 0, plainFeatures+len(j.stages))
	for f := range plainFeatures {
		contributions = append(contributions, Contribution{featureNames()[f], own[f], math.Log(shares[plainFeatures] / shares[f])})
	}
	for i, rule := range rules() {
		// A rule that favours only other passages says nothing about this one.
		gain := j.stages[i+1][m.candidate] / j.stages[i][m.candidate]
		if gain > 1 {
			contributions = append(contributions, Contribution{rule.name, 1, math.Log(gain)})
		}
	}
	slices.SortStableFunc(contributions, func(a, b Contribution) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	return contributions[:mostContributions]
}
