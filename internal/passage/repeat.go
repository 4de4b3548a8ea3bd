package passage

import (
	"math"
	"slices"
)

// Relation is how one statement stands to another.
type Relation uint8

// The relations.
const (
	Unrelated Relation = iota
	// Repeats means that the first adds nothing to the second, or that they say much the same.
	Repeats
	// Conflicts means that they have much the same words, but differ in a
	// negation, a figure, a unit, a date, an opposite word or who did what.
	Conflicts
	// Differs means that one has a word in place of the other's, and says the same
	// otherwise. The two words may be synonyms, but nothing shows it.
	Differs
)

// How much two sets of content words overlap when they say much the same. The
// more words they share, the lower a cosine is enough. Two shared words are
// little: "good battery life", "short battery life".
const (
	sameCosine = 0.7

	someWords, someWordsCosine = 3, 0.65
	// Long sentences that report one event in other words reach only this.
	manyWords, manyWordsCosine = 5, 0.43

	// A sentence of at least heldWords lies within one that has heldShare of them.
	heldWords, heldShare = 4, 0.8
)

// overlap counts the content words of two statements, and those that they share.
type overlap struct{ first, second, shared int }

func overlapOf(a, b *Statement) overlap {
	o := overlap{first: len(a.byKey), second: len(b.byKey)}
	for i, j := 0, 0; i < len(a.byKey) && j < len(b.byKey); {
		x, y := a.byKey[i]>>32, b.byKey[j]>>32
		if x == y {
			o.shared++
		}
		if x <= y {
			i++
		}
		if y <= x {
			j++
		}
	}
	return o
}

func (o overlap) cosine() float64 {
	return float64(o.shared) / math.Sqrt(float64(max(1, o.first*o.second)))
}

// isClose reports whether the two have nearly the same words, or one lies within the other.
func (o overlap) isClose() bool {
	smaller := min(o.first, o.second)
	return o.cosine() >= sameCosine ||
		o.shared >= someWords && o.cosine() >= someWordsCosine ||
		smaller >= heldWords && float64(o.shared) >= heldShare*float64(smaller)
}

func (o overlap) isRepeat() bool {
	addsNothing := o.shared == o.first && o.shared > 1
	return addsNothing || o.isClose() || o.shared >= manyWords && o.cosine() >= manyWordsCosine
}

// Compare is the one rule for repeats. A figure or date that only one of the two
// gives is no conflict. It allocates nothing.
func Compare(a, b Statement) Relation { return compare(&a, &b) }

func compare(a, b *Statement) Relation {
	o := overlapOf(a, b)
	if o.shared == 0 {
		return Unrelated
	}
	// Where one word may stand for another, it counts as shared: "Sales rose", "Sales fell".
	aligned := o
	if max(o.first, o.second) <= min(o.first, o.second)+1 {
		aligned.shared = min(o.shared+1, o.first, o.second)
	}
	repeats, mayConflict := o.isRepeat(), aligned.isClose()
	switch {
	case !repeats && !mayConflict:
		return Unrelated
	case differ(a, b):
		if mayConflict {
			return Conflicts
		}
	case repeats && !isEditedCopy(a, b, o) && (replacesOneThing(a, b) || replacesOneThing(b, a)):
		return Differs
	case repeats:
		return Repeats
	}
	return Unrelated
}

// Opposed is the part of the rule that needs no overlap: one statement denies a
// word that the other affirms, or has its opposite.
func Opposed(a, b Statement) bool { return opposed(&a, &b) }

func opposed(a, b *Statement) bool {
	return a.negations != b.negations || denies(a, b) || denies(b, a) || choosesOtherwise(a, b, true)
}

func differ(a, b *Statement) bool {
	otherSpeaker := a.speaker != 0 && b.speaker != 0 && a.speaker != b.speaker
	return otherSpeaker || opposed(a, b) || choosesOtherwise(a, b, false) || rolesDiffer(a, b)
}

// denies reports whether a has "not safe" or "unsafe" where b has "safe".
func denies(a, b *Statement) bool {
	const polarity = affirmed | denied
	for _, w := range a.words {
		if w.traits&polarity != denied && w.root == 0 {
			continue
		}
		same := b.find(w.key)
		if same >= 0 && w.traits&polarity == denied && b.words[same].traits&polarity == affirmed {
			return true
		}
		if same >= 0 || w.root == 0 {
			continue
		}
		// A stemmer may cut the longer word shorter: "unsaf", "safe".
		mask := uint32(math.MaxUint32)
		if w.root>>24 == 0 {
			mask >>= 8
		}
		for _, other := range b.words {
			if other.opening&mask == w.root && other.traits&denied == w.traits&denied && a.find(other.key) < 0 {
				return true
			}
		}
	}
	return false
}

// choosesOtherwise reports whether each has a member of some family that the
// other lacks. It looks either at the pairs of opposites or at the other families.
func choosesOtherwise(a, b *Statement, polar bool) bool {
	for _, own := range a.choices {
		if own.polar != polar || slices.Contains(b.choices, own) {
			continue
		}
		for _, other := range b.choices {
			if other.family == own.family && !slices.Contains(a.choices, other) {
				return true
			}
		}
	}
	return false
}

// SayTheSame is the strictest form of a repeat: each says all that the other says.
func SayTheSame(a, b Statement) bool { return says(&a, &b) && says(&b, &a) }

// says reports whether known says all that s says. It is stricter than Repeats,
// because news that is taken for known is lost.
func says(known, s *Statement) bool {
	const mostReworded = 4 // the words of a name that known gives as initials
	o := overlapOf(s, known)
	leastHeld := heldShare * float64(o.first)
	if o.shared == 0 || float64(o.shared+mostReworded) < leastHeld || s.unsure != known.unsure || differ(s, known) {
		return false
	}
	for _, own := range s.choices {
		if own.family < firstListedFamily && own != noRate && !slices.Contains(known.choices, own) {
			return false
		}
	}
	held := o.shared
	for i, w := range s.words {
		if known.find(w.key) >= 0 {
			continue
		}
		own, other := replaced(s, known, i)
		switch {
		case meanTheSame(own, other):
			held++
		case w.traits&(isName|denied) != 0 || len(other) > 0:
			return false
		}
	}
	return float64(held) >= leastHeld
}
