package answer

import (
	"cmp"
	"math"
	"slices"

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
}

// leastCandidates is how many passages the model judges, unless more are asked for.
const leastCandidates = 120

// leastShareOfBest is the part of the best probability below which a passage is left out.
const leastShareOfBest = 0.001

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
	probabilities := m.predict(s.features())
	for _, rule := range rules() {
		rule.apply(s, probabilities)
	}
	total, least := floats.Sum(probabilities), leastShareOfBest*slices.Max(probabilities)
	var matches []Match
	for i, c := range s.candidates {
		if probabilities[i] >= least && s.isNearMatch(c.id) {
			matches = append(matches, Match{x.passages[c.id].sentence, probabilities[i] / total})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Probability, a.Probability) })
	return matches[:min(most, len(matches))]
}

// isNearMatch reports whether a word of the query is in passage p, in its
// paragraph or headings, or right beside it.
func (s *search) isNearMatch(p int32) bool {
	return s.ownTerms(p)|s.cellOf(paragraphLevel, p).terms|s.headingTerms(p)|s.nearTerms(p, -1)[1]|s.nearTerms(p, 1)[1] != 0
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

// When the question is only an identifier, these bound the other passages, as
// shares of the best that holds it. The second is low enough that shortness
// cannot make up for it.
const (
	underNameShare   = 0.5
	withoutNameShare = 0.1
)

// favourExactName puts first a passage that holds the name asked for, or else
// one under a heading that holds it.
func (s *search) favourExactName(probabilities []float64) {
	if s.exactName == 0 {
		return
	}
	const holds, under, without = 0, 1, 2
	var highest [3]float64
	ranks := make([]int, len(s.candidates))
	for i, c := range s.candidates {
		switch {
		case s.ownTerms(c.id)&s.exactName != 0:
			ranks[i] = holds
		case s.termsOf(s.passages[c.id].heading)&s.exactName != 0:
			ranks[i] = under
		default:
			ranks[i] = without
		}
		highest[ranks[i]] = max(highest[ranks[i]], probabilities[i])
	}
	best := cmp.Or(highest[:]...)
	bounds := [3]float64{holds: best, under: underNameShare * best, without: withoutNameShare * underNameShare * best}
	for i, rank := range ranks {
		probabilities[i] *= min(1, bounds[rank]/highest[rank])
	}
}
