package features

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/textproc"
)

// Ground is the ground set of the DPP: the sentences that a summary is chosen from.
type Ground struct {
	Sentences []int32    // in source order
	Features  *mat.Dense // a row for each, in the order of the recipe's Names
	Gist      []float64  // for each, how much it holds of what the input is about
	Coverage  *Coverage  // nil when the recipe has no concepts
	Ratings   []Rating   // for each; nil for a text that is not rated
}

// Recipe turns a cluster into a ground set.
type Recipe interface {
	// Names lists the sentence features.
	Names() []string
	// Background is the source of idf, or nil if that is the input itself.
	Background() *Frequencies
	// Cluster does the work that no request changes.
	Cluster(text *textproc.Text, muted []bool) *Cluster
	Describe(in Input, choices Choices) Ground
}

// Choices says which sentences may be in a ground set.
type Choices struct {
	Sentences []int32 // in source order; not empty
	Keep      []int32 // those of them that must be
	Picks     float64 // about how many the summary will have
	// Needs gives the other sentences that must be printed with one.
	Needs func(sentence int32) []int32
	// Favour is a share that the decoder will add to a sentence's worth, or take from it.
	Favour func(sentence int32) float64
	// Unless Genre is Unrated, Rater rates the sentences. Screening then counts ShareOf in place of Favour.
	Genre   Genre
	Rater   *Rater
	ShareOf func(rating Rating, favour float64) float64
}

// favourScore is what a share of 1 counts for beside a standard score.
const favourScore = 3

// Size is how many sentences a step keeps for a summary of some number of them.
type Size struct {
	Base    float64 `json:"base"`
	PerPick float64 `json:"per_pick"`
}

// For returns the size for about that many picks.
func (s Size) For(picks float64) int { return int(s.Base + s.PerPick*picks) }

// narrow keeps about size sentences, those of highest score, and those in Keep.
// score is given an index into Sentences.
func (c Choices) narrow(size int, score func(index int) float64) Choices {
	if len(c.Sentences) <= size {
		return c
	}
	type scored struct {
		sentence int32
		score    float64
	}
	var best []scored
	trim := func() {
		slices.SortFunc(best, func(a, b scored) int {
			return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.sentence, b.sentence))
		})
		best = best[:min(size, len(best))]
	}
	trimmed := false
	for index, sentence := range c.Sentences {
		if value := score(index); !trimmed || value > best[size-1].score {
			if best = append(best, scored{sentence, value}); len(best) == 4*size {
				trim()
				trimmed = true
			}
		}
	}
	trim()
	c.Sentences = slices.Clone(c.Keep)
	for _, entry := range best {
		c.Sentences = append(c.Sentences, entry.sentence)
	}
	slices.Sort(c.Sentences)
	c.Sentences = slices.Compact(c.Sentences)
	return c
}

// withNeeds returns, in source order, the sentences and all that they need.
func (c Choices) withNeeds() []int32 {
	all := slices.Clone(c.Sentences)
	for _, sentence := range c.Sentences {
		all = append(all, c.Needs(sentence)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// table fills a matrix with a row for each of count things.
func table(count, width int, describe func(r *row, index int)) *mat.Dense {
	m := mat.NewDense(count, width, nil)
	for index := range count {
		describe(&row{values: m.RawRowView(index)}, index)
	}
	return m
}
