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

// space gives terms their tf-idf weights. Synonyms share one column.
type space struct {
	text    *textproc.Text
	columns []int32   // by term: the first term that means the same
	weights []float32 // by column; zero for a stop word
	vague   []bool    // by column: it is general, and neither praise nor blame
	named   []float32 // by column: 1 if it names a thing, half for the common subject, 0 for a general word
}

func newSpace(text *textproc.Text) *space {
	terms := text.Vocabulary.Terms
	s := &space{text: text, columns: make([]int32, len(terms)), weights: make([]float32, len(terms)), vague: make([]bool, len(terms)), named: make([]float32, len(terms))}
	meanings := make([]passage.Meaning, len(terms))
	firstOf := map[uint32]int32{} // by set of synonyms
	for id, term := range terms {
		s.columns[id] = int32(id)
		if term.Class.Has(textproc.Stop) {
			continue
		}
		meanings[id] = passage.MeaningOf(text.Language, term.Stem)
		first, found := firstOf[meanings[id].Synonyms]
		if found {
			s.columns[id] = first
		} else if meanings[id].Synonyms != 0 {
			firstOf[meanings[id].Synonyms] = int32(id)
		}
	}
	for column, holders := range s.countHolders() {
		if holders == 0 || terms[column].Class.Has(textproc.Stop) {
			continue
		}
		share := float64(holders-fewHolders) / float64(text.Units)
		weight := min(1, max(subjectWeight, (subjectTo-share)/(subjectTo-subjectFrom)))
		switch meaning := meanings[column]; {
		case !meaning.General && share < subjectTo:
			s.named[column] = 1
		case !meaning.General:
			s.named[column] = 0.5
		case meaning.Synonyms != 0:
			weight = toneWeight
		default:
			weight = min(weight, generalWeight)
			s.vague[column] = true
		}
		s.weights[column] = float32(weight * tfidf.Weight(int(holders), text.Units))
	}
	return s
}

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
