package points

import (
	"math/rand/v2"
	"slices"

	"dppsum/internal/textproc"
)

const (
	// mostVoices is the size of the sample, in sentences. A point that one in 500
	// makes is still in it eight times.
	mostVoices = 4000
	// mostCandidates leaves a few wordings of each such point to choose from.
	mostCandidates = 1200
)

// sample returns up to size of the sentences that pass a test, in source order.
// The draw is the same in every run.
func sample(text *textproc.Text, size int, passes func(sentence int32) bool) []int32 {
	random := rand.New(rand.NewPCG(1, 1))
	var kept []int32
	passed := 0
	for i := range int32(len(text.Sentences)) {
		if !passes(i) {
			continue
		}
		passed++
		if len(kept) < size {
			kept = append(kept, i)
			continue
		}
		slot := random.IntN(passed)
		if slot < size {
			kept[slot] = i
		}
	}
	slices.Sort(kept)
	return kept
}

// candidatesOf returns the pinned sentences, and then distinct ones that may be picked.
func candidatesOf(text *textproc.Text, voices []int32, r Request) []int32 {
	isFit := func(i int32) bool {
		return text.Sentences[i].Role == textproc.Body && (r.Usable == nil || r.Usable(i)) && r.Cost(i) <= r.Capacity
	}
	pool := slices.DeleteFunc(slices.Clone(voices), func(i int32) bool { return !isFit(i) })
	if len(pool) < mostCandidates && len(voices) == mostVoices { // a filter left few, so look beyond the sample
		pool = sample(text, mostVoices, isFit)
	}
	candidates := slices.Clone(r.Pinned)
	met := map[string]bool{}
	for _, i := range r.Pinned {
		met[text.String(int(i))] = true
	}
	var distinct []int32
	for _, i := range pool {
		if !met[text.String(int(i))] {
			met[text.String(int(i))] = true
			distinct = append(distinct, i)
		}
	}
	count := min(len(distinct), mostCandidates)
	for k := range count {
		candidates = append(candidates, distinct[k*len(distinct)/count])
	}
	return candidates
}
