package infer

import (
	"cmp"
	"math"
	"slices"
)

// arrange puts picks, which come in order of rank, in the order asked for.
func (t *Task) arrange(picks []Pick, order Order) {
	if order == Rank {
		return
	}
	slices.SortFunc(picks, func(a, b Pick) int { return cmp.Compare(a.Sentence, b.Sentence) })
	if order == Source || t.whole {
		return
	}
	from := t.story(picks)
	to := from + 1
	for to < len(picks) && int(t.spans[picks[to].Sentence].from) <= picks[to-1].Sentence {
		to++
	}
	copy(picks, slices.Concat(picks[from:to], picks[:from]))
}

// story finds the pick that states the story: one that holds its likeliest
// words. Only a document's first pick can move without breaking source order.
func (t *Task) story(picks []Pick) int {
	story, most := 0, 0.0
	for at, pick := range picks {
		s := &t.Text.Sentences[pick.Sentence]
		if at > 0 && t.Text.Sentences[picks[at-1].Sentence].Document == s.Document {
			continue
		}
		// Source order holds unless a later sentence is clearly the better opening.
		fitness := pick.gist * math.Pow(float64(1+at), -0.3) * math.Pow(float64(1+s.Position), -0.1)
		if s.Traits.Has(dependent) {
			fitness *= 1e-3
		}
		if fitness > most {
			story, most = at, fitness
		}
	}
	return story
}
