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

type leader struct {
	id     int32
	weight float64 // 1 for the first
	names  []int32 // its capitalized terms
}

func (s *search) findLeaders(rows []row) []leader {
	best := newBest(mostLeaders)
	for i := range rows {
		r := &rows[i]
		best.offer(s.candidates[i].id, float32(r[ownShare]+r[knownShare]+r[paragraphShare]+r[pairShare]+r[headingFit]))
	}
	var leaders []leader
	sorted := best.sorted()
	for _, c := range sorted {
		lack := 1 - c.score/max(sorted[0].score, math.SmallestNonzeroFloat32)
		leaders = append(leaders, leader{c.id, math.Exp(-float64(lack) / leaderFalloff), s.appendNames(nil, c.id)})
	}
	return leaders
}

// describeLinks measures how a passage is tied to the leaders.
func (s *search) describeLinks(r *row, p int32, leaders []leader) {
	heading, paragraphs := s.passages[p].heading, s.divisions[paragraphLevel].of
	names := s.appendNames(make([]int32, 0, 32), p)
	for _, leader := range leaders {
		weight := leader.weight
		if paragraphs[p] == paragraphs[leader.id] {
			r[withLeader] = max(r[withLeader], weight)
		}
		other := s.passages[leader.id].heading
		switch {
		case other != heading:
			r[namedByLeader] = max(r[namedByLeader], weight*s.naming(leader.names, heading))
			r[namesLeader] = max(r[namesLeader], weight*s.naming(names, other))
		case leader.id != p:
			r[besideLeader] = max(r[besideLeader], weight/math.Abs(float64(leader.id-p)))
		}
	}
	first := leaders[0].id
	r[restShare] = s.share((s.ownTerms(p) | s.headingTerms(p)) &^ (s.ownTerms(first) | s.headingTerms(first)))
}

// appendNames appends the capitalized terms of passage p.
func (x *Index) appendNames(names []int32, p int32) []int32 {
	for _, token := range x.tokensOf(p) {
		if token&textproc.Capitalized != 0 {
			names = append(names, token.Term())
		}
	}
	return names
}

// naming returns how fully names spell out a heading, with a word that the query
// lacks. What follows a mark, as in "Mercury (planet)", is left out.
func (s *search) naming(names []int32, heading int32) float64 {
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
		if slices.Contains(names, word.Term()) {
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
