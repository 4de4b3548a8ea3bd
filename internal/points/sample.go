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

// voicesOf returns the sentences that stand for the whole text.
func voicesOf(text *textproc.Text) []int32 {
	return sample(text, mostVoices, func(i int32) bool { return text.Sentences[i].Role <= textproc.Scrap })
}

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
	copies := map[string]int{}
	for _, i := range r.Pinned {
		copies[text.String(int(i))]++
	}
	var distinct []int32
	for _, i := range pool {
		line := text.String(int(i))
		if copies[line] == 0 {
			distinct = append(distinct, i)
		}
		copies[line]++
	}
	if len(distinct) > mostCandidates {
		// What several say word for word must not be left to chance.
		random := rand.New(rand.NewPCG(1, 1))
		random.Shuffle(len(distinct), func(a, b int) { distinct[a], distinct[b] = distinct[b], distinct[a] })
		counts := make(map[int32]int, len(distinct))
		for _, i := range distinct {
			counts[i] = copies[text.String(int(i))]
		}
		slices.SortStableFunc(distinct, func(a, b int32) int { return counts[b] - counts[a] })
		distinct = distinct[:mostCandidates]
		slices.Sort(distinct)
	}
	return slices.Concat(r.Pinned, distinct)
}
