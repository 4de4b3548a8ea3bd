package infer

import (
	"slices"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// known is how a text's sentences relate to what the reader has seen.
type known struct {
	vocabulary *textproc.Vocabulary // extends the text's, and covers Task.Seen
	covers     []bool               // by sentence: it adds nothing
	nearest    []int32              // by sentence: the closest of Task.Seen, or -1
}

// dropSeen makes known sentences unusable. One that changes a figure is news.
func (t *Task) dropSeen(docs []*document.Document, usable []bool) {
	seen := t.Text.Also(docs)
	k := &known{vocabulary: seen.Vocabulary, covers: make([]bool, len(usable)), nearest: make([]int32, len(usable))}
	index, exact := newPairIndex(seen, seen.Vocabulary), newFingerprints(len(seen.Sentences))
	for i := range seen.Sentences {
		if t.Seen = append(t.Seen, seen.TokensOf(i)); exact.add(fingerprint(seen.TokensOf(i))) {
			index.add(int32(i))
		}
	}
	for i := range usable {
		tokens, most := t.Text.TokensOf(i), 0
		k.nearest[i], k.covers[i] = -1, *exact.slot(fingerprint(tokens)) != 0
		index.eachLike(tokens, false, func(other int32, o overlap) {
			if o.shared > most {
				k.nearest[i], most = other, o.shared
			}
			k.covers[i] = k.covers[i] || o.ownNumbers == 0 && 5*o.shared >= 4*o.own
		})
		usable[i] = usable[i] && !k.covers[i]
	}
	t.known = k
}

// seenNear returns the seen sentences that are closest to the given ones. The
// DPP is conditioned on these; the others would hardly change it.
func (t *Task) seenNear(sentences []int32) [][]textproc.Token {
	if t.known == nil {
		return nil
	}
	var nearest []int32
	for _, sentence := range sentences {
		if other := t.known.nearest[sentence]; other >= 0 {
			nearest = append(nearest, other)
		}
	}
	slices.Sort(nearest)
	var near [][]textproc.Token
	for _, other := range slices.Compact(nearest) {
		near = append(near, t.Seen[other])
	}
	return near
}
