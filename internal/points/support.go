package points

import (
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// Support returns, for each pick, one sentence of each record or document that
// makes its point, in source order. A pick's own record counts for it. Any other
// record counts for at most one pick, its nearest, and never for one that it
// conflicts with. The picks may come from any decoder.
func Support(text *textproc.Text, picks []int32) [][]int32 {
	if text.Units > 1 {
		return support(newSpace(text), picks)
	}
	supporters := make([][]int32, len(picks))
	for i, pick := range picks {
		supporters[i] = []int32{pick}
	}
	return supporters
}

func support(s *space, picks []int32) [][]int32 {
	text := s.text
	j := judge{matcher: newMatcher(s, picks), short: areShort(text)}
	picksOf := map[int32][]int{} // by unit
	for i, pick := range picks {
		unit := text.Sentences[pick].Unit
		picksOf[unit] = append(picksOf[unit], i)
	}
	supporters := make([][]int32, len(picks))
	for end := 0; end < len(text.Sentences); {
		first := end
		end = unitEnd(text, first)
		own := picksOf[text.Sentences[first].Unit]
		for _, i := range own {
			supporters[i] = append(supporters[i], picks[i])
		}
		if len(own) > 0 {
			continue
		}
		pick, sentence := j.nearest(first, end)
		if pick >= 0 {
			supporters[pick] = append(supporters[pick], sentence)
		}
	}
	return supporters
}

// unitEnd returns the end of the record or document that has a sentence.
func unitEnd(text *textproc.Text, sentence int) int {
	end := sentence + 1
	for end < len(text.Sentences) && text.Sentences[end].Unit == text.Sentences[sentence].Unit {
		end++
	}
	return end
}

// leastRepeatCosine only saves time: the repeats of articles are above it.
const leastRepeatCosine = 0.1

// judge decides which pick a record speaks for.
type judge struct {
	*matcher
	// short is set for answers and reviews, which put one point in many ways.
	// An article supports a pick only if it repeats it.
	short  bool
	vector []entry
}

// nearest returns the pick that one of the sentences supports best, or -1, and that sentence.
func (j *judge) nearest(first, end int) (pick, sentence int32) {
	pick = -1
	best := float32(0)
	for i := int32(first); i < int32(end); i++ {
		var own claim
		isRead := false
		j.vector = j.appendVector(j.vector[:0], i)
		for _, found := range j.match(j.vector) {
			t := &j.targets[found.target]
			if found.cosine <= best || j.short && !t.isNear(found) || !j.short && found.cosine < leastRepeatCosine {
				continue
			}
			if !isRead {
				own, isRead = j.claimOf(i), true
			}
			if j.short && t.agrees(&own) || !j.short && passage.Compare(t.statement, own.statement) == passage.Repeats {
				pick, sentence, best = found.target, i, found.cosine
			}
		}
	}
	return pick, sentence
}
