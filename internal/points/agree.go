package points

// A sentence makes a target's point if it is near it and agrees with it.

import "dppsum/internal/passage"

const (
	// leastCosine is the similarity from which a sentence is near.
	leastCosine = 0.35
	// It must also hold heldWords of the target's words, at their mean weight. Of a
	// very short verdict it must hold mostHeld: "Love the lid" is not "Love the red handle".
	heldWords, mostHeld = 1.5, 0.85

	// verdictWords is the most content words in a verdict: "The battery life is great".
	verdictWords = 4
	// widestGap is how many other words may stand among those of a verdict.
	// Praise that is further away is for something else.
	widestGap = 2
)

// isVerdict reports whether a target only praises or blames one thing.
func (t *target) isVerdict() bool {
	return len(t.vector) <= verdictWords && (t.tone == passage.Praise || t.tone == passage.Complaint)
}

// isList reports whether a target is three or more short items. A supporter must name nearly all.
func (t *target) isList() bool {
	const wordsPerItem = 2.5
	return t.breaks > 1 && float64(len(t.vector)) <= wordsPerItem*float64(t.breaks+1)
}

// isRestated reports whether a sentence gives a short target's verdict or merit, whatever else it says.
func (t *target) isRestated(found match) bool {
	words := int32(len(t.vector))
	holdsAll := found.shared == words
	sameVerdict := holdsAll && words > 1 && t.isVerdict()
	// "Expensive tickets" makes the point of "Tickets are too expensive for a short
	// crossing". "A clean room" does not make that of "The room was small but clean".
	hasOneMerit := t.breaks == 0 && words <= verdictWords && t.kinds[merit] == 1
	sameMerit := hasOneMerit && found.kinds[merit] == 1 && (found.kinds.named() > 1 || holdsAll || found.whole)
	return (sameVerdict || sameMerit) && found.last-found.first < found.shared+widestGap
}

// isNear reports whether a sentence has enough of a target's words to make its point.
func (t *target) isNear(found match) bool {
	if t.isRestated(found) {
		return true
	}
	words := int32(len(t.vector))
	holdsAll := found.shared == words
	leastHeld := heldWords / float32(words)
	if words < verdictWords && t.isVerdict() || t.isList() || leastHeld > mostHeld {
		leastHeld = mostHeld
	}
	enoughWords := holdsAll || found.shared-int32(found.kinds[vague]) > 1
	return enoughWords && found.cosine >= leastCosine && found.held >= leastHeld
}

// agrees reports whether a claim with a target's words is on its side. A claim
// with no known tone may hold an unlisted opposite, so it joins no verdict or complaint.
func (t *target) agrees(c *claim) bool {
	sameTone := c.tone == t.tone || c.complains() && t.complains()
	if !sameTone && (t.isVerdict() || t.tone == passage.Complaint || t.tone == passage.Denial && c.tone == passage.Praise) {
		return false
	}
	if t.tone.Opposes(c.tone) || passage.Opposed(t.statement, c.statement) {
		return false
	}
	relation := passage.Compare(t.statement, c.statement)
	return relation != passage.Conflicts && relation != passage.Differs
}
