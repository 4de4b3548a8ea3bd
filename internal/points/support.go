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

const (
	// leastCosine is the similarity from which a record makes a target's point.
	leastCosine = 0.35
	// It must also hold heldWords of the target's words, at their mean weight. Of a
	// very short verdict it must hold mostHeld: "Love the lid" is not "Love the red handle".
	heldWords, mostHeld = 1.5, 0.85
	// verdictWords is the most content words in a verdict: "The battery life is great".
	verdictWords = 4
	// verdictGap is how many other words may stand between those of a verdict.
	// Praise that is further away is for something else.
	verdictGap = 2
	// leastRepeatCosine only saves time: articles' repeats are above it.
	leastRepeatCosine = 0.1
)

// isVerdict reports whether a target only praises or blames one thing.
func (t *target) isVerdict() bool {
	return len(t.vector) <= verdictWords && (t.tone == passage.Praise || t.tone == passage.Complaint)
}

// isNear reports whether a sentence has enough of a target's words to make its point.
func (t *target) isNear(found match) bool {
	words := int32(len(t.vector))
	if found.shared == words && words > 1 && t.isVerdict() && found.last-found.first < words+verdictGap {
		return true // whatever else the sentence says
	}
	leastHeld := heldWords / float32(words)
	if words < verdictWords && t.isVerdict() || leastHeld > mostHeld {
		leastHeld = mostHeld
	}
	enoughWords := found.shared-found.vague > 1 || found.shared == words
	return enoughWords && found.cosine >= leastCosine && found.held >= leastHeld
}

// agrees reports whether a claim with a target's words is on its side.
func (t *target) agrees(c *claim) bool {
	sameTone := c.tone == t.tone || c.complains() && t.complains()
	return (sameTone || !t.isVerdict()) && !t.contradicts(c) && !passage.Opposed(t.statement, c.statement)
}
