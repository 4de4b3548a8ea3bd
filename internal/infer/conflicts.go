package infer

import (
	"math/bits"
	"slices"

	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// corrections returns, for each pick that a later document contradicts, the
// latest candidate that does, unless that is picked too.
func (c *Candidates) corrections(picks []Pick) (outdated, later []int32) {
	if len(c.Text.Documents) < 2 || c.whole || c.isRecords() {
		return nil, nil
	}
	// A correction has most of a pick's content words, and is not much longer.
	const mostPicks, leastShare, longest = 64, 0.8, 2.5
	picks = picks[:min(len(picks), mostPicks)]
	// For each term, a bit for each pick that holds it. Terms may share a place, since Compare has the last word.
	var holders [1 << 11]uint64
	sizes := make([]int, len(picks))
	for k, pick := range picks {
		for _, token := range c.Text.TokensOf(int(pick.Sentence)) {
			mask := &holders[int(token.Term())%len(holders)]
			if *mask>>k&1 == 0 && !c.Text.Vocabulary.Terms[token.Term()].Class.Has(textproc.Stop) {
				*mask |= 1 << k
				sizes[k]++
			}
		}
	}
	latest, shared := make([]int32, len(picks)), make([]int, len(picks))
	for _, sentence := range c.Sentences {
		clear(shared)
		tokens := c.Text.TokensOf(int(sentence))
		for _, token := range tokens {
			for mask := holders[int(token.Term())%len(holders)]; mask != 0; mask &= mask - 1 {
				shared[bits.TrailingZeros64(mask)]++
			}
		}
		for k, pick := range picks {
			if float64(shared[k]) < leastShare*float64(sizes[k]) {
				continue
			}
			if float64(len(tokens)) <= longest*float64(len(c.Text.TokensOf(int(pick.Sentence)))) && c.corrects(sentence, pick.Sentence) {
				latest[k] = sentence
			}
		}
	}
	for k, sentence := range latest {
		isPicked := slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Sentence == sentence })
		if sentence > 0 && !isPicked && !slices.Contains(c.pinned, picks[k].Sentence) {
			outdated, later = append(outdated, picks[k].Sentence), append(later, sentence)
		}
	}
	return outdated, later
}

// corrects reports whether a sentence of a later document conflicts with another. Speakers only disagree.
func (c *Candidates) corrects(sentence, other int32) bool {
	text := c.Text
	return text.Sentences[sentence].Document > text.Sentences[other].Document &&
		text.Speaker(int(sentence)) == text.Speaker(int(other)) && c.set.SameContext(sentence, other) &&
		passage.Compare(passage.StatementOf(text, int(sentence)), passage.StatementOf(text, int(other))) == passage.Conflicts
}

// corrected returns the candidates without the outdated ones, and with those that correct them pinned, as far as they fit.
func (c *Candidates) corrected(outdated, later []int32) *Candidates {
	next := *c
	next.Sentences = slices.DeleteFunc(slices.Clone(c.Sentences), func(sentence int32) bool { return slices.Contains(outdated, sentence) })
	for _, sentence := range later {
		pinned := slices.Concat(next.pinned, c.needs(sentence), []int32{sentence})
		slices.Sort(pinned)
		pinned = slices.Compact(pinned)
		cost := 0
		for _, member := range pinned {
			cost += c.passage(member, true).Cost
		}
		if cost <= c.Limit.Capacity {
			next.pinned = pinned
		}
	}
	next.Sentences = append(next.Sentences, next.pinned...)
	slices.Sort(next.Sentences)
	next.Sentences = slices.Compact(next.Sentences)
	return &next
}
