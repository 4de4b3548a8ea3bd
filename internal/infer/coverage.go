package infer

import (
	"slices"

	"dppsum/internal/features"
)

// coverage knows what each item would add to the expected matches with a
// reference. A concept that only one item holds is folded into that item's own
// worth; the others are tracked through their holders.
type coverage struct {
	own      []float64                       // by item
	mentions [][]features.Mention            // by item; after finish, of shared concepts only
	holders  [][]holder                      // by concept
	worth    [][features.Repeats + 1]float64 // by concept: of holding it 0, 1, 2… times
}

type holder struct{ item, times int32 }

func newCoverage(items int) *coverage {
	return &coverage{own: make([]float64, items), mentions: make([][]features.Mention, items)}
}

func conceptWorth(c *features.Coverage, concept int32, bigramWeight float64) (worth [features.Repeats + 1]float64) {
	weight := 1.0
	if int(concept) >= c.Unigrams {
		weight = bigramWeight
	}
	for k, chance := range c.Chances[concept] {
		worth[k+1] = worth[k] + weight*chance
	}
	return worth
}

// worthAlone returns the expected matches of each sentence by itself.
func worthAlone(c *features.Coverage, bigramWeight float64) []float64 {
	alone := make([]float64, len(c.Mentions))
	for k, mentions := range c.Mentions {
		for _, mention := range mentions {
			alone[k] += conceptWorth(c, mention.Concept, bigramWeight)[min(mention.Times, features.Repeats)]
		}
	}
	return alone
}

// addConcepts takes in a ground set whose first sentence is the first-th item.
func (v *coverage) addConcepts(first int, c *features.Coverage, scale, bigramWeight float64) {
	holders, total := make([]int32, len(c.Chances)), 0
	for _, mentions := range c.Mentions {
		for _, mention := range mentions {
			holders[mention.Concept]++
		}
		total += len(mentions)
	}
	sharedConcepts := 0
	for _, count := range holders {
		if count > 1 {
			sharedConcepts++
		}
	}
	v.worth = slices.Grow(v.worth, sharedConcepts)
	renumbered := make([]int32, len(c.Chances)) // plus one
	shared := make([]features.Mention, 0, total)
	for k, mentions := range c.Mentions {
		start := len(shared)
		for _, mention := range mentions {
			if renumbered[mention.Concept] == 0 {
				worth := conceptWorth(c, mention.Concept, bigramWeight)
				for times := range worth {
					worth[times] *= scale
				}
				if holders[mention.Concept] == 1 {
					v.own[first+k] += worth[min(mention.Times, features.Repeats)]
					continue
				}
				v.worth = append(v.worth, worth)
				renumbered[mention.Concept] = int32(len(v.worth))
			}
			shared = append(shared, features.Mention{Concept: renumbered[mention.Concept] - 1, Times: mention.Times})
		}
		v.mentions[first+k] = slices.Clip(shared[start:])
	}
}

// addConcept adds one concept that counts once, whichever of its holders is picked.
func (v *coverage) addConcept(holders []int, worth float64) {
	for _, k := range holders {
		v.mentions[k] = append(v.mentions[k], features.Mention{Concept: int32(len(v.worth)), Times: 1})
	}
	var once [features.Repeats + 1]float64
	for times := range features.Repeats {
		once[times+1] = worth
	}
	v.worth = append(v.worth, once)
}

// finish lists each concept's holders.
func (v *coverage) finish() {
	counts, total := make([]int, len(v.worth)), 0
	for _, mentions := range v.mentions {
		for _, mention := range mentions {
			counts[mention.Concept]++
		}
		total += len(mentions)
	}
	all := make([]holder, total)
	v.holders = make([][]holder, len(v.worth))
	for concept, count := range counts {
		v.holders[concept], all = all[:0], all[count:]
	}
	for k, mentions := range v.mentions {
		for _, mention := range mentions {
			v.holders[mention.Concept] = append(v.holders[mention.Concept], holder{int32(k), mention.Times})
		}
	}
}

// covered is the coverage of a set of picks.
type covered struct {
	value float64
	gain  []float64 // by item: what adding it would bring
	held  []int32   // by concept
}

func (v *coverage) empty() covered {
	c := covered{gain: slices.Clone(v.own), held: make([]int32, len(v.worth))}
	for k, mentions := range v.mentions {
		for _, mention := range mentions {
			c.gain[k] += v.worth[mention.Concept][min(mention.Times, features.Repeats)]
		}
	}
	return c
}

// change adds an item to c when sign is 1, and takes it out when sign is -1.
func (v *coverage) change(c *covered, k int, sign int32) {
	const most = features.Repeats
	c.value += float64(sign) * v.own[k]
	for _, mention := range v.mentions[k] {
		worth, held := &v.worth[mention.Concept], &c.held[mention.Concept]
		before := min(*held, most)
		*held += sign * mention.Times
		after := min(*held, most)
		change := worth[after] - worth[before]
		if change == 0 {
			continue
		}
		c.value += change
		var shift [most + 1]float64
		for times := int32(1); times <= most; times++ {
			shift[times] = worth[min(after+times, most)] - worth[min(before+times, most)] - change
		}
		for _, h := range v.holders[mention.Concept] {
			c.gain[h.item] += shift[min(h.times, most)]
		}
	}
}

// loss is what c would lose without one of its picks.
func (v *coverage) loss(c *covered, k int) float64 {
	loss := v.own[k]
	for _, mention := range v.mentions[k] {
		worth, held := &v.worth[mention.Concept], c.held[mention.Concept]
		loss += worth[min(held, features.Repeats)] - worth[min(held-mention.Times, features.Repeats)]
	}
	return loss
}
