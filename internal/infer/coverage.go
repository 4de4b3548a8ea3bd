package infer

import (
	"slices"

	"dppsum/internal/features"
)

// ledger knows what each sentence of a ground set would add to the expected
// matches with a reference. A concept that only one sentence holds is folded
// into that sentence's own worth; the others are tracked through their holders.
type ledger struct {
	own     []float64                       // by item
	shared  [][]features.Mention            // by item
	holders [][]holder                      // by shared concept
	worth   [][features.Repeats + 1]float64 // by shared concept: of holding it 0, 1, 2… times
}

type holder struct{ item, times int32 }

func newLedger(c *features.Coverage, bigramWeight float64) *ledger {
	holderCount, mentions := make([]int32, len(c.Chances)), 0
	for _, held := range c.Mentions {
		for _, mention := range held {
			holderCount[mention.Concept]++
		}
		mentions += len(held)
	}
	l := &ledger{own: make([]float64, len(c.Mentions)), shared: make([][]features.Mention, len(c.Mentions))}
	renumbered := make([]int32, len(c.Chances)) // plus one
	allHolders, allShared := make([]holder, mentions), make([]features.Mention, 0, mentions)
	for item, held := range c.Mentions {
		start := len(allShared)
		for _, mention := range held {
			concept := mention.Concept
			if renumbered[concept] == 0 {
				weight := 1.0
				if int(concept) >= c.Unigrams {
					weight = bigramWeight
				}
				var worth [features.Repeats + 1]float64
				for k, chance := range c.Chances[concept] {
					worth[k+1] = worth[k] + weight*chance
				}
				if holderCount[concept] == 1 {
					l.own[item] += worth[min(mention.Times, features.Repeats)]
					continue
				}
				l.worth, l.holders = append(l.worth, worth), append(l.holders, allHolders[:0])
				allHolders, renumbered[concept] = allHolders[holderCount[concept]:], int32(len(l.worth))
			}
			concept = renumbered[concept] - 1
			l.holders[concept] = append(l.holders[concept], holder{int32(item), mention.Times})
			allShared = append(allShared, features.Mention{Concept: concept, Times: mention.Times})
		}
		l.shared[item] = allShared[start:]
	}
	return l
}

// balance is a set of picks as a ledger sees it.
type balance struct {
	value float64
	gain  []float64 // by item: what adding it would bring
	held  []int32   // by shared concept
}

func (l *ledger) empty() balance {
	b := balance{gain: slices.Clone(l.own), held: make([]int32, len(l.worth))}
	for item, shared := range l.shared {
		for _, mention := range shared {
			b.gain[item] += l.worth[mention.Concept][min(mention.Times, features.Repeats)]
		}
	}
	return b
}

// post adds an item to b when sign is 1, and takes it out when sign is -1.
func (l *ledger) post(b *balance, item int, sign int32) {
	const most = features.Repeats
	b.value += float64(sign) * l.own[item]
	for _, mention := range l.shared[item] {
		worth, held := &l.worth[mention.Concept], &b.held[mention.Concept]
		before := min(*held, most)
		*held += sign * mention.Times
		after := min(*held, most)
		change := worth[after] - worth[before]
		if change == 0 {
			continue
		}
		b.value += change
		var shift [most + 1]float64
		for times := int32(1); times <= most; times++ {
			shift[times] = worth[min(after+times, most)] - worth[min(before+times, most)] - change
		}
		for _, h := range l.holders[mention.Concept] {
			b.gain[h.item] += shift[min(h.times, most)]
		}
	}
}

// loss is what b would lose without one of its picks.
func (l *ledger) loss(b *balance, item int) float64 {
	loss := l.own[item]
	for _, mention := range l.shared[item] {
		worth, held := &l.worth[mention.Concept], b.held[mention.Concept]
		loss += worth[min(held, features.Repeats)] - worth[min(held-mention.Times, features.Repeats)]
	}
	return loss
}
