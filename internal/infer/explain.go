package infer

import (
	"cmp"
	"slices"

	"dppsum/internal/textproc"
)

// reasons returns the features that lift an item most above the ground set's mean.
func (g *ground) reasons(item int) []Reason {
	const most = 3
	var reasons []Reason
	names, rows := g.model.Features().Names(), g.Features.RawMatrix()
	for k, weight := range g.model.Theta() {
		sum := 0.0
		for other := range rows.Rows {
			sum += rows.Data[other*rows.Stride+k]
		}
		reasons = append(reasons, Reason{names[k], weight * (g.Features.At(item, k) - sum/float64(rows.Rows))})
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Contribution, a.Contribution) })
	// The best is kept even when nothing lifts it, as in a ground set of one.
	kept := 1
	for kept < most && reasons[kept].Contribution > 1e-6 {
		kept++
	}
	return slices.Clone(reasons[:kept])
}

// countSupport counts the documents or records with a sentence much like each pick.
func countSupport(text *textproc.Text, picks []Pick) {
	index, place := newPairIndex(text, text.Vocabulary), map[int32]int{}
	lastUnit := make([]int32, len(picks))
	for at, pick := range picks {
		index.add(int32(pick.Sentence))
		place[int32(pick.Sentence)], picks[at].Support, lastUnit[at] = at, 1, -1
	}
	for i := 0; i < len(text.Sentences) && text.Units > 1; i++ {
		unit := text.Sentences[i].Unit
		index.eachLike(text.TokensOf(i), false, func(sentence int32, o overlap) {
			if !o.muchTheSame() || unit == text.Sentences[sentence].Unit {
				return
			}
			if at := place[sentence]; lastUnit[at] != unit {
				picks[at].Support, lastUnit[at] = picks[at].Support+1, unit
			}
		})
	}
}
