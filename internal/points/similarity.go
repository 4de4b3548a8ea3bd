package points

import (
	"cmp"
	"math"
	"slices"
)

const (
	// contextLength is the length of the voices' part of a profile, beside 1 for the candidate's own words.
	contextLength = 2
	// opposedShare is what is left of the similarity of two candidates that contradict each other.
	opposedShare = 0.5
)

// similarity is the DPP's S. Two wordings of a point often share no word, so
// each candidate's profile also holds the words of the voices that are near it.
type similarity struct {
	*graph
	profiles [][]entry // by candidate, sorted by column; made on first use
	sums     []float32 // by column; zero between calls
}

func newSimilarity(g *graph, columns int) *similarity {
	return &similarity{graph: g, profiles: make([][]entry, len(g.candidates)), sums: make([]float32, columns)}
}

// Len is the number of candidates.
func (s *similarity) Len() int { return len(s.candidates) }

// At is the cosine of two profiles, lowered for opposites, which are two points.
func (s *similarity) At(i, j int) float64 {
	if i == j {
		return 1
	}
	a, b, sum := s.profile(i), s.profile(j), float32(0)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].index < b[0].index:
			a = a[1:]
		case a[0].index > b[0].index:
			b = b[1:]
		default:
			sum += a[0].value * b[0].value
			a, b = a[1:], b[1:]
		}
	}
	if s.candidates[i].contradicts(&s.candidates[j].claim) {
		return opposedShare * float64(sum)
	}
	return float64(sum)
}

func (s *similarity) profile(candidate int) []entry {
	if s.profiles[candidate] != nil {
		return s.profiles[candidate]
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
	for k, e := range profile {
		profile[k].value = s.sums[e.index]
		s.sums[e.index] = 0
	}
	slices.SortFunc(profile, func(a, b entry) int { return cmp.Compare(a.index, b.index) })
	s.profiles[candidate] = profile
	return profile
}
