package answer

// The leaders are the few candidates that hold most of the query. They lead to
// their neighbours, and to the second step of a question that takes two.

import (
	"math"
	"slices"

	"dppsum/internal/textproc"
)

const (
	mostLeaders = 5
	// A leader's weight falls by e for each such share of the best score that it lacks.
	leaderFalloff = 0.2
)

// findLeaders returns the leaders with their weights, of which the first is 1.
func (s *search) findLeaders(rows []row) []scored {
	best := newBest(mostLeaders)
	for i := range rows {
		r := &rows[i]
		best.offer(s.candidates[i].id, float32(r[ownShare]+r[knownShare]+r[paragraphShare]+r[pairShare]+r[headingFit]))
	}
	leaders := best.sorted()
	highest := max(leaders[0].score, math.SmallestNonzeroFloat32)
	for i, leader := range leaders {
		leaders[i].score = float32(math.Exp(float64(leader.score/highest-1) / leaderFalloff))
	}
	return leaders
}

// describeLinks measures how a passage is tied to the leaders.
func (s *search) describeLinks(r *row, p int32, leaders []scored) {
	heading, paragraphs := s.passages[p].heading, s.divisions[paragraphLevel].of
	for _, leader := range leaders {
		weight := float64(leader.score)
		if paragraphs[p] == paragraphs[leader.id] {
			r[withLeader] = max(r[withLeader], weight)
		}
		other := s.passages[leader.id].heading
		switch {
		case other != heading:
			r[namedByLeader] = max(r[namedByLeader], weight*s.naming(leader.id, heading))
			r[namesLeader] = max(r[namesLeader], weight*s.naming(p, other))
		case leader.id != p:
			r[besideLeader] = max(r[besideLeader], weight/math.Abs(float64(leader.id-p)))
		}
	}
	first := leaders[0].id
	r[restShare] = s.share((s.ownTerms(p) | s.headingTerms(p)) &^ (s.ownTerms(first) | s.headingTerms(first)))
}

// naming returns how fully passage p names a heading, in capitals, with a word
// that the query lacks. What follows a mark, as in "Mercury (planet)", is not
// part of the name.
func (s *search) naming(p, heading int32) float64 {
	if heading == none {
		return 0
	}
	held, all, isNew := 0, 0, false
	for _, word := range s.tokensOf(heading) {
		if word&textproc.AfterBreak != 0 && all > 0 {
			break
		}
		if s.classes[word.Term()].Has(textproc.Stop) {
			continue
		}
		all++
		isWord := func(t textproc.Token) bool { return t.Term() == word.Term() && t&textproc.Capitalized != 0 }
		if slices.ContainsFunc(s.tokensOf(p), isWord) {
			held++
			isNew = isNew || s.marks[word.Term()].place == 0
		}
	}
	if !isNew {
		return 0
	}
	share := float64(held) / float64(all)
	return share * share
}
