package features

import (
	"math"

	"dppsum/internal/textproc"
)

// shape is what all the sentences and concepts of an input have in common. It
// tells the kind of text, and so lets one network serve an article, a cluster of
// news, a paper, a meeting, a law and a story.
type shape struct {
	logUnits, logUnitLength, logWords, logCompression, logCohesion float64
	perUnit, perPassage, perHeading, chance                        float64
	oneUnit, shortUnits, query, lexicon                            float64
	// Shares of the sentences.
	spoken, headings, items, quotations float64
	// Shares of the words.
	firstPerson, pronouns, numbers, saying float64
}

// shortUnit is the length in words below which a document is a short text, such as a review.
const shortUnit = 80

func newShape(v *view) shape {
	var s shape
	var tokens, units float64
	var byClass [256]int32
	lastUnit := int32(-1)
	for _, i := range v.evidence {
		sentence := &v.Text.Sentences[i]
		tokens += float64(sentence.EndToken - sentence.FirstToken)
		units += indicator(sentence.Unit != lastUnit)
		lastUnit = sentence.Unit
		s.headings += indicator(sentence.Role == textproc.Heading)
		s.spoken += indicator(v.Text.Speaker(int(i)) != "")
		s.items += indicator(sentence.Traits.Has(textproc.ListItem))
		s.quotations += indicator(sentence.Traits.Has(textproc.HasQuote | textproc.InsideQuote))
		for _, token := range v.Text.TokensOf(int(i)) {
			byClass[uint8(v.class(token))]++
		}
	}
	tokens, units = max(1, tokens), max(1, units)
	sentences, unitLength := max(1, float64(len(v.evidence))), v.tokens/v.units
	wordShare := func(class textproc.Class) float64 {
		count := int32(0)
		for classes, n := range byClass {
			count += n * oneIf(textproc.Class(classes).Has(class))
		}
		return math.Sqrt(float64(count) / tokens)
	}
	s.logUnits, s.logUnitLength = math.Log(units), math.Log(unitLength)
	s.logWords, s.logCompression, s.logCohesion = math.Log(v.Words), math.Log(tokens/v.Words), math.Log(0.01+v.meanCentrality)
	s.perUnit, s.perPassage, s.perHeading, s.chance = 1/units, 1/math.Ceil(tokens/passageTokens), 1/(1+s.headings), v.Words/tokens
	s.oneUnit, s.shortUnits = indicator(units == 1), indicator(units > 1 && unitLength < shortUnit)
	s.query, s.lexicon = indicator(v.meanRelevance > tiny), indicator(v.lexicon != nil)
	for _, count := range []*float64{&s.spoken, &s.headings, &s.items, &s.quotations} {
		*count = math.Sqrt(*count / sentences)
	}
	if v.lexicon == nil {
		return s // the habits of words differ more between languages than between kinds of text
	}
	s.firstPerson, s.pronouns = wordShare(textproc.FirstPerson), wordShare(textproc.Pronoun)
	s.numbers, s.saying = wordShare(textproc.Number), wordShare(textproc.Saying)
	return s
}

func (s *shape) describe(r *row) {
	r.put("input_log_documents", s.logUnits)
	r.put("input_log_document_length", s.logUnitLength)
	r.put("input_log_budget", s.logWords)
	r.put("input_log_compression", s.logCompression)
	r.put("input_log_cohesion", s.logCohesion)
	r.put("input_one_document", s.oneUnit)
	r.put("input_short_documents", s.shortUnits)
	r.put("input_query", s.query)
	r.put("input_lexicon", s.lexicon)
	r.put("kind_spoken", s.spoken)
	r.put("kind_headings", s.headings)
	r.put("kind_list_items", s.items)
	r.put("kind_quotations", s.quotations)
	r.put("kind_first_person", s.firstPerson)
	r.put("kind_pronouns", s.pronouns)
	r.put("kind_numbers", s.numbers)
	r.put("kind_reported", s.saying)
}
