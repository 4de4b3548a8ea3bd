package passage

// Tone is whether a statement praises or complains.
type Tone int8

// The tones.
const (
	Neutral Tone = iota
	Praise
	Complaint
	// Denial is a negation with no word of praise or complaint. In a review it is
	// mostly a complaint ("It does not connect"), and in an argument it is not.
	Denial
)

// Opposes reports whether one tone is praise and the other a complaint.
func (t Tone) Opposes(other Tone) bool {
	return t == Praise && other == Complaint || t == Complaint && other == Praise
}

// Tone weighs a statement's words of praise against its words of complaint. A
// negation turns either round ("no problems").
func (s Statement) Tone() Tone {
	balance, toned, negated := 0, false, s.negations > 0
	for _, w := range s.words {
		weight := 0
		switch {
		case w.traits&isComplaint != 0:
			weight = -2 // people soften a complaint with praise, and seldom the reverse
		case w.traits&isPraise != 0:
			weight = 1
		}
		if w.traits&denied != 0 {
			weight, negated = -weight, true
		}
		balance += weight
		toned = toned || weight != 0
	}
	switch {
	case balance > 0:
		return Praise
	case toned:
		return Complaint
	case negated:
		return Denial
	}
	return Neutral
}

// Meaning is what the word lists know of a stem.
type Meaning struct {
	// Synonyms is the same for words that mean much the same, such as "small" and
	// "tiny", or "great" and "love". It is zero for most words.
	Synonyms uint32
	// General is set if it says nothing in particular: "great", "product", "guess".
	General bool
	// Judges is set if it names a virtue, a fault or another attribute: "friendly", "late", "small".
	Judges bool
}

// MeaningOf looks a stem up.
func MeaningOf(language, stem string) Meaning {
	s := grammarOf(language).senses[keyOf(stem)]
	m := Meaning{General: s.roles&isGeneral != 0, Judges: s.roles&judges != 0}
	switch {
	case m.General:
		m.Synonyms = uint32(s.roles & (praises | complains))
	case s.choice.polar:
		m.Synonyms = uint32(s.choice.family)<<16 | s.choice.member
	}
	return m
}
