package oracle

import (
	"dppsum/internal/hashtable"
	"dppsum/internal/textproc"
)

// Matcher tells how much of a sentence the references hold.
type Matcher struct {
	grams   hashtable.Table // indexes into holders
	holders []holders
	share   float64 // of one reference
	round   int32
}

// holders counts the references that hold a gram.
type holders struct{ count, last, round int32 }

// NewMatcher indexes references, in linear time. It is not safe for concurrent use.
func NewMatcher(references [][]textproc.Token) *Matcher {
	size := 0
	for _, reference := range references {
		size += 2 * len(reference)
	}
	m := &Matcher{grams: hashtable.New(size), share: 1 / float64(len(references))}
	for r, reference := range references {
		for _, g := range grams(reference, true) {
			at, isNew := m.grams.Add(uint64(g), int32(len(m.holders)))
			if isNew {
				m.holders = append(m.holders, holders{})
			}
			if h := &m.holders[at]; h.last != int32(r+1) {
				h.count, h.last = h.count+1, int32(r+1)
			}
		}
	}
	return m
}

// Density is a sentence's matched words, plus twice its matched pairs, over its
// length. It is the mean over the references, and a repeated gram counts once.
func (m *Matcher) Density(tokens []textproc.Token) float64 {
	// The prior keeps a very short sentence from scoring high by chance.
	const pairWeight, lengthPrior = 2, 8
	m.round++
	matches := int32(0)
	for _, g := range grams(tokens, true) {
		at, found := m.grams.Get(uint64(g))
		if !found || m.holders[at].round == m.round {
			continue
		}
		m.holders[at].round = m.round
		if g>>32 != 0 {
			matches += pairWeight * m.holders[at].count
		} else {
			matches += m.holders[at].count
		}
	}
	return m.share * float64(matches) / float64(len(tokens)+lengthPrior)
}
