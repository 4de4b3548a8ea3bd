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
		if !areShort(text) {
			return support(newPlainSpace(text), picks, nil)
		}
		s := newSpace(text)
		p := newProfiles(newGraph(s, voicesOf(text), picks), len(s.weights))
		for i := range picks {
			p.of(i)
		}
		return support(s, picks, p.made)
	}
	supporters := make([][]int32, len(picks))
	for i, pick := range picks {
		supporters[i] = []int32{pick}
	}
	return supporters
}

// support takes the picks' profiles for answers and reviews, and none for articles.
func support(s *space, picks []int32, profiles []profile) [][]int32 {
	text := s.text
	j := judge{matcher: newMatcher(s, picks), profiles: profiles}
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

const (
	// These only save time. A repeat in an article has leastRepeatCosine in the
	// plain space, or holds leastRepeatShare of the shorter sentence's words.
	leastRepeatCosine, leastRepeatShare = 0.3, 0.6
	// A sentence that lacks some of a pick's words must have leastFit with its profile.
	// Then partHeld of a longer pick's weight is enough.
	leastFit, partHeld = 0.5, 0.25
)

// judge decides which pick a record speaks for.
type judge struct {
	*matcher
	// Answers and reviews put one point in many ways, so their picks have profiles.
	// An article supports a pick only if it repeats it.
	profiles []profile

	// The sentence that is being judged.
	sentence int32
	vector   []entry
	own      claim
	isRead   bool
}

// nearest returns the pick that one of the sentences supports best, or -1, and that sentence.
func (j *judge) nearest(first, end int) (pick, sentence int32) {
	pick = -1
	best := float32(0)
	for i := int32(first); i < int32(end); i++ {
		j.sentence, j.isRead = i, false
		j.vector = j.appendVector(j.vector[:0], i)
		for _, found := range j.match(j.vector) {
			if found.cosine > best && j.supports(found) {
				pick, sentence, best = found.target, i, found.cosine
			}
		}
	}
	return pick, sentence
}

// supports reports whether the sentence makes a pick's point.
func (j *judge) supports(found match) bool {
	t := &j.targets[found.target]
	if j.profiles == nil {
		shorter := min(len(t.vector), len(j.vector))
		mayRepeat := found.cosine >= leastRepeatCosine || float32(found.shared) >= leastRepeatShare*float32(shorter)
		return mayRepeat && passage.Compare(t.statement, j.claim().statement) == passage.Repeats
	}
	if j.fits(t, found) {
		return t.agrees(j.claim())
	}
	// Among few records, the words that two wordings share may weigh almost nothing.
	mayRepeat := found.shared > 1 && 2*int(found.shared) >= max(len(t.vector), len(j.vector))
	return mayRepeat && passage.SayTheSame(t.statement, j.claim().statement)
}

// fits reports whether the sentence has the words of a pick's point.
func (j *judge) fits(t *target, found match) bool {
	near := t.isNear(found)
	if near && found.held >= mostHeld || t.isRestated(found) {
		return true
	}
	partly := len(t.vector) > verdictWords && !t.isList() && found.shared-int32(found.kinds[vague]) > 1 && found.held >= partHeld
	return (near || partly) && j.profiles[found.target].fit(j.vector) >= leastFit
}

// claim reads the sentence on first use, which most never have.
func (j *judge) claim() *claim {
	if !j.isRead {
		j.own, j.isRead = j.claimOf(j.sentence), true
	}
	return &j.own
}
