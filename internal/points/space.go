package points

import (
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

const (
	// A word that many records hold names their common subject, and tells no
	// points apart. Between these shares its weight falls to subjectWeight.
	subjectFrom, subjectTo = 0.18, 0.45
	subjectWeight          = 0.2
	// fewHolders are left out of that share, since three of ten may be a point.
	fewHolders = 3

	// Beside 1 for a word that names something, "product" and "guess" have
	// generalWeight. "Great" has toneWeight however many say it.
	generalWeight, toneWeight = 0.8, 0.6
)

// kind is what a word is to a point.
type kind uint8

const (
	thing   kind = iota // "lid"
	subject             // a thing that most records name: "kettle"
	merit               // what a thing is like: "friendly", "leak", "small"
	tone                // general praise or blame: "great"
	vague               // "product", "guess"
)

// space gives terms their tf-idf weights. Synonyms share one column.
type space struct {
	text    *textproc.Text
	columns []int32   // by term: the first term that means the same
	weights []float32 // by column; zero for a stop word
	kinds   []kind    // by column
}

// newPlainSpace gives each content word a column of its own and a weight of 1, as the rule for repeats does.
func newPlainSpace(text *textproc.Text) *space {
	terms := text.Vocabulary.Terms
	s := &space{text: text, columns: make([]int32, len(terms)), weights: make([]float32, len(terms)), kinds: make([]kind, len(terms))}
	for id := range terms {
		s.columns[id] = int32(id)
		if !terms[id].Class.Has(textproc.Stop) {
			s.weights[id] = 1
		}
	}
	return s
}

func newSpace(text *textproc.Text) *space {
	s, terms := newPlainSpace(text), text.Vocabulary.Terms
	clear(s.weights)
	firstOf := map[uint32]int32{} // by set of synonyms
	for id, term := range terms {
		column := int32(id)
		if !term.Class.Has(textproc.Stop) {
			meaning := passage.MeaningOf(text.Language, term.Stem)
			first, found := firstOf[meaning.Synonyms]
			if found {
				column = first
			} else if meaning.Synonyms != 0 {
				firstOf[meaning.Synonyms] = column
			}
			s.kinds[column] = max(s.kinds[column], kindOf(meaning))
		}
		s.columns[id] = column
	}
	for column, holders := range s.countHolders() {
		if holders == 0 || terms[column].Class.Has(textproc.Stop) {
			continue
		}
		share := float64(holders-fewHolders) / float64(text.Units)
		weight := min(1, max(subjectWeight, (subjectTo-share)/(subjectTo-subjectFrom)))
		k := s.kinds[column]
		switch {
		case k == tone:
			weight = toneWeight
		case k == vague:
			weight = min(weight, generalWeight)
		case k == thing && share >= subjectTo:
			s.kinds[column] = subject
		}
		s.weights[column] = float32(weight * tfidf.Weight(int(holders), text.Units))
	}
	return s
}

func kindOf(m passage.Meaning) kind {
	switch {
	case m.General && m.Synonyms == 0:
		return vague
	case m.General:
		return tone
	case m.Judges:
		return merit
	}
	return thing
}

// kindCounts counts words by their kind.
type kindCounts [vague + 1]int16

// named counts the words that are not general.
func (c kindCounts) named() int16 { return c[thing] + c[subject] + c[merit] }

// countHolders returns how many records hold each column.
func (s *space) countHolders() []int32 {
	holders, lastUnit := make([]int32, len(s.columns)), make([]int32, len(s.columns))
	for i := range s.text.Sentences {
		unit := s.text.Sentences[i].Unit + 1
		for _, token := range s.text.TokensOf(i) {
			column := s.columns[token.Term()]
			if lastUnit[column] != unit {
				lastUnit[column] = unit
				holders[column]++
			}
		}
	}
	return holders
}
