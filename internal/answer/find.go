package answer

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// Match is a passage that bears on a question.
type Match struct {
	Sentence int32 // index into Text.Sentences; for a code block, its first line
	// Probability is that of being the passage that answers, given that one does.
	// Over all passages it sums to 1.
	Probability float64

	judgment  *judgment
	candidate int
}

// leastCandidates is how many passages the model judges, unless more are asked for.
const leastCandidates = 120

// A passage is left out if its probability is below leastOdds of the best one's.
// Where its surroundings hold under weakShare of what the best one's hold of the
// query, it needs leastWeakOdds.
const (
	leastOdds     = 0.001
	leastWeakOdds = 0.01
	weakShare     = 0.3
)

// Find returns up to most passages that bear on a question, the likeliest first,
// or nothing if the text has nothing on it. Its time depends on how often the
// text has the question's words, and not on the text's size.
func (x *Index) Find(m *Model, query string, most int) []Match {
	if most <= 0 {
		return nil
	}
	s := x.newSearch(query, max(most, leastCandidates))
	defer s.close()
	if !s.bearsOnQuery(m) {
		return nil
	}
	j := s.judge(m)
	probabilities := j.stages[len(j.stages)-1]
	best := floats.MaxIdx(probabilities)
	weak := weakShare * s.shareAround(s.candidates[best].id)
	// An account of a topic, or a request of several sentences, draws on all that touches it.
	wantsAll := s.isBroad || strings.Contains(query, ". ") || strings.Contains(query, "? ")
	var matches []Match
	for i, c := range s.candidates {
		odds := probabilities[i] / probabilities[best]
		share := s.shareAround(c.id)
		isLikely := odds >= leastWeakOdds || odds >= leastOdds && share >= weak
		if share > 0 && odds > 0 && (isLikely || wantsAll) {
			matches = append(matches, Match{x.passages[c.id].sentence, probabilities[i], j, i})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Probability, a.Probability) })
	return matches[:min(most, len(matches))]
}

// shareAround returns the share of the query that is in passage p, in its
// paragraph or headings, or right beside it.
func (s *search) shareAround(p int32) float64 {
	beside := s.nearTerms(p, -1)[1] | s.nearTerms(p, 1)[1]
	return s.share(s.ownTerms(p) | s.cellOf(paragraphLevel, p).terms | s.headingTerms(p) | beside)
}

// rule changes the model's probabilities for what its training texts lack.
type rule struct {
	name  string
	apply func(s *search, probabilities []float64)
}

func rules() []rule {
	return []rule{
		{"lean toward bm25", (*search).favourScreen},
		{"code block", (*search).favourCode},
		{"part of a long sentence", (*search).joinFragments},
		{"exact name", (*search).favourExactName},
	}
}

// screenWeight leans the model toward BM25. That helps on kinds of text that it
// did not learn from. More costs too much on questions that take two steps.
const screenWeight = 0.4

func (s *search) favourScreen(probabilities []float64) {
	for i, c := range s.candidates {
		probabilities[i] *= math.Exp(screenWeight * float64(c.score))
	}
}

// codeOdds favours a code block, which is often the answer itself and comes with
// the sentence that introduces it. It was chosen on questions about manuals.
const codeOdds = 3

func (s *search) favourCode(probabilities []float64) {
	for i, c := range s.candidates {
		if s.sentenceOf(c.id).Kind == document.Code {
			probabilities[i] *= codeOdds
		}
	}
}

// fragmentShare is what a piece of a long sentence gets of the next piece's probability.
const fragmentShare = 0.7

// joinFragments draws in the other pieces of a sentence that was too long to stay whole.
func (s *search) joinFragments(probabilities []float64) {
	var pieces []int
	for i, c := range s.candidates {
		if s.sentenceOf(c.id).Traits.Has(textproc.Fragment) {
			pieces = append(pieces, i)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int { return cmp.Compare(s.candidates[a].id, s.candidates[b].id) })
	for range 2 { // forward, then back
		for k := 1; k < len(pieces); k++ {
			from, to := pieces[k-1], pieces[k]
			p, q := s.candidates[from].id, s.candidates[to].id
			if max(p, q) == min(p, q)+1 && !s.sentenceOf(max(p, q)).Traits.Has(textproc.OpensParagraph) {
				probabilities[to] = max(probabilities[to], fragmentShare*probabilities[from])
			}
		}
		slices.Reverse(pieces)
	}
}

// followerShare bounds a passage that only follows the name asked for, as a share
// of the best that holds it. It is low enough that shortness cannot make up for it.
const followerShare = 0.1

// favourExactName puts first the passages that hold the name asked for, then
// those that follow it closely or under a heading. It leaves out the rest.
func (s *search) favourExactName(probabilities []float64) {
	if s.exactName == 0 {
		return
	}
	const holds, follows, unrelated = 0, 1, 2
	const closely = 3 // passages
	// "non-compete" may be no name at all, and the text may say "not compete".
	mayBeWords := isCompound(s.terms[bits.TrailingZeros64(s.exactName)].stem)
	var highest [3]float64
	ranks := make([]int, len(s.candidates))
	for i, c := range s.candidates {
		switch {
		case s.ownTerms(c.id)&s.exactName != 0:
			ranks[i] = holds
		case mayBeWords, (s.termsOf(s.passages[c.id].heading)|s.nearTerms(c.id, -1)[closely])&s.exactName != 0:
			ranks[i] = follows
		default:
			ranks[i] = unrelated
		}
		highest[ranks[i]] = max(highest[ranks[i]], probabilities[i])
	}
	for i, rank := range ranks {
		switch {
		case rank == follows && highest[holds] > 0:
			probabilities[i] *= min(1, followerShare*highest[holds]/highest[follows])
		case rank == unrelated && highest[holds]+highest[follows] > 0:
			probabilities[i] = 0
		}
	}
}
