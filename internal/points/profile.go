package points

// A pick's own words are few, and some are there by chance. The records near it
// show which words belong to its point, so a supporter is judged by those too.

import (
	"cmp"
	"math"
	"slices"
)

// profile weighs columns by how much a sentence and the voices near it use them.
// It has unit length but for its tail, and is sorted by column.
type profile []entry

// contextLength is the length of the voices' part of a profile, beside 1 for the sentence's own words.
const contextLength = 2

// leastWeight drops a profile's long tail, which takes most of the time and hardly changes a cosine.
const leastWeight = 0.005

// profiles makes the profiles of a graph's candidates on first use.
type profiles struct {
	*graph
	made []profile // by candidate
	sums []float32 // by column; zero between calls
}

func newProfiles(g *graph, columns int) *profiles {
	return &profiles{graph: g, made: make([]profile, len(g.candidates)), sums: make([]float32, columns)}
}

// fit is the cosine of a profile with a sentence's words, all of one weight.
func (p profile) fit(vector []entry) float32 {
	sum := float32(0)
	for _, e := range vector {
		at, found := slices.BinarySearchFunc(p, e.index, func(own entry, column int32) int { return cmp.Compare(own.index, column) })
		if found {
			sum += p[at].value
		}
	}
	return sum / float32(math.Sqrt(float64(len(vector))))
}

func (s *profiles) of(candidate int) profile {
	if s.made[candidate] != nil {
		return s.made[candidate]
	}
	profile := []entry{}
	add := func(vector []entry, weight float32) {
		for _, e := range vector {
			if s.sums[e.index] == 0 {
				profile = append(profile, entry{index: e.index})
			}
			s.sums[e.index] += weight * e.value
		}
	}
	scaleTo := func(length float64) {
		squared := 0.0
		for _, e := range profile {
			squared += float64(s.sums[e.index] * s.sums[e.index])
		}
		for _, e := range profile {
			s.sums[e.index] *= float32(length / math.Sqrt(squared))
		}
	}
	for _, link := range s.links[candidate] {
		add(s.vectors[link.index], link.value*link.value)
	}
	scaleTo(contextLength)
	add(s.candidates[candidate].vector, 1)
	scaleTo(1)
	kept := profile[:0]
	for _, e := range profile {
		if s.sums[e.index] >= leastWeight {
			kept = append(kept, entry{e.index, s.sums[e.index]})
		}
		s.sums[e.index] = 0
	}
	profile = kept
	slices.SortFunc(profile, func(a, b entry) int { return cmp.Compare(a.index, b.index) })
	s.made[candidate] = profile
	return profile
}
