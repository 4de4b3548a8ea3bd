package features

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Ground is the ground set of the DPP: the sentences that a summary is chosen from.
type Ground struct {
	Sentences []int32    // in source order
	Features  *mat.Dense // a row for each, in the order of the recipe's Names
	Gist      []float64  // for each, how much it holds of what the input is about
	Coverage  *Coverage  // nil when the recipe has no concepts
}

// Recipe turns a cluster into a ground set.
type Recipe interface {
	// Names lists the sentence features.
	Names() []string
	// Background is the source of idf for NewCluster.
	Background() *Frequencies
	Describe(c *Cluster, choices Choices) Ground
}

// Choices says which sentences may be in a ground set.
type Choices struct {
	Sentences []int32 // in source order; not empty
	Keep      []int32 // those of them that must be
	Picks     float64 // about how many the summary will have
	// Span gives the run of sentences that must come with one, itself included.
	// They are all among Sentences.
	Span func(sentence int32) (from, to int32)
}

// narrow keeps about size sentences, those of highest score, with their spans.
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
	var kept []int32
	for _, sentence := range c.Keep {
		best = append(best, scored{sentence: sentence})
	}
	for _, entry := range best {
		for from, to := c.Span(entry.sentence); from < to; from++ {
			kept = append(kept, from)
		}
	}
	slices.Sort(kept)
	c.Sentences = slices.Compact(kept)
	return c
}

// screened bounds the work that follows, whatever the size of the input.
func (c *Cluster) screened(choices Choices, size int) Choices {
	return choices.narrow(size, func(index int) float64 { return c.promise(choices.Sentences[index]) })
}

// table fills a matrix with a row for each of count things.
func table(count, width int, describe func(r *row, index int)) *mat.Dense {
	m := mat.NewDense(count, width, nil)
	for index := range count {
		describe(&row{values: m.RawRowView(index)}, index)
	}
	return m
}
