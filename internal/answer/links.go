package answer

import (
	"math"
	"slices"

	"dppsum/internal/textproc"
)

// The best screened passages lead to others: to those that use their words, and
// to the second step of a question that takes two.
const (
	mostLeaders = 5
	// A leader's weight falls by e for each such share of the best score that it lacks.
	leaderFalloff = 0.2
)

// findLeaders returns the best candidates, with weights that start at 1, and
// marks their words as feedback.
func (s *search) findLeaders(rows []row) []scored {
	best := newBest(mostLeaders)
	for i := range rows {
		r := &rows[i]
		best.offer(s.candidates[i].id, float32(r[ownShare]+r[withHeadings]+r[paragraphShare]+r[pairShare]+r[headingFit]))
	}
	leaders := best.sorted()
	highest := max(leaders[0].score, math.SmallestNonzeroFloat32)
	for i := range leaders {
		leader := &leaders[i]
		leader.score = float32(math.Exp(float64(leader.score/highest-1) / leaderFalloff))
	}
	return leaders
}

// describeLinks measures how a passage is tied to the leaders.
func (s *search) describeLinks(r *row, p int32, leaders []scored) {
	heading := s.passages[p].heading
	for _, leader := range leaders {
		weight := float64(leader.score)
		other := s.passages[leader.id].heading
		if leader.id == p {
			r[isLeader] = weight
		}
		if s.divisions[paragraphLevel].of[p] == s.divisions[paragraphLevel].of[leader.id] {
			r[inLeaderParagraph] = max(r[inLeaderParagraph], weight)
		}
		if other != heading {
			r[namedByBest] = max(r[namedByBest], weight*s.naming(leader.id, heading))
			r[namesBest] = max(r[namesBest], weight*s.naming(p, other))
		} else if leader.id != p {
			r[besideBest] = max(r[besideBest], weight/math.Abs(float64(leader.id-p)))
		}
	}
	first := leaders[0].id
	r[restOfParagraph] = s.share((s.ownTerms(p) | s.headingTerms(p)) &^ s.cellOf(paragraphLevel, first).terms)
	r[restShare] = s.share((s.ownTerms(p) | s.headingTerms(p)) &^ (s.ownTerms(first) | s.headingTerms(first)))
}

// naming returns how fully passage p names a heading with words that the query
// lacks. What follows a mark, as in "Mercury (planet)", is not part of the name.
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
		if slices.ContainsFunc(s.tokensOf(p), func(t textproc.Token) bool {
			return t.Term() == word.Term() && t&textproc.Capitalized != 0
		}) {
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
