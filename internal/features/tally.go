package features

import (
	"math"

	"dppsum/internal/textproc"
)

// setting is what a sentence lends to each word in it.
type setting struct {
	unit, passage int32
	position      int32
	heading       bool
	reciprocal    float32 // 1 / (1 + position)
	placed        float32 // falls with the tokens before it in its unit
	central       float32 // both relative to the mean sentence's
	relevant      float32
	nearRelevant  float32 // the same, of the sentences around it
	opens         float32 // 1 if it opens a paragraph
	personal      float32 // 1 if it is in the first or second person
	leans         float32
	perToken      float32 // 1 / its length
}

// passageTokens is the length of the stretches over which a word's spread is
// counted, so that spread means something in one long document too.
const passageTokens = 200

// eachSetting visits the sentences that count as evidence.
func (c *Cluster) eachSetting(visit func(s *setting, tokens []textproc.Token)) {
	text := c.Text
	before, inUnit, unit := 0, 0, int32(-1)
	var s setting
	for i := range text.Sentences {
		if c.Muted[i] {
			continue
		}
		sentence, tokens := &text.Sentences[i], text.TokensOf(i)
		if sentence.Unit != unit {
			unit, inUnit = sentence.Unit, 0
		}
		near := c.Relevance[max(0, i-1)] + c.Relevance[min(i+1, len(c.Relevance)-1)]
		s = setting{
			unit: unit + 1, passage: int32(before/passageTokens) + 1, position: sentence.Position,
			heading:      sentence.Role == textproc.Heading,
			reciprocal:   1 / float32(1+sentence.Position),
			placed:       float32(1 / math.Sqrt(1+float64(inUnit)/25)),
			central:      float32(c.Centrality[i] / c.meanCentrality),
			relevant:     float32(math.Sqrt(c.Relevance[i] / c.meanRelevance)),
			nearRelevant: float32(math.Sqrt(near / 2 / c.meanRelevance)),
			opens:        float32(indicator(sentence.Traits.Has(textproc.OpensParagraph))),
			personal:     float32(indicator(c.countClass(i, textproc.FirstPerson) > 0)),
			leans:        float32(indicator(sentence.Traits.Has(textproc.Leans))),
			perToken:     1 / float32(len(tokens)),
		}
		visit(&s, tokens)
		before, inUnit = before+len(tokens), inUnit+len(tokens)
	}
}

// tally sums the settings in which a concept occurs.
type tally struct {
	lastUnit, lastPassage int32
	// Counts of occurrences.
	count, inHeading, quoted, capitalized, afterBreak, opening int32
	// Counts of passages, and of units by where it first occurs in their running text.
	passages, units, first, early int32

	reciprocal                                    float32 // over units
	placed, central, relevant, nearRelevant       float32 // over occurrences
	opens, personal, leans, perToken, offset      float32
	peakPlaced, peakCentral, peakRelevant, passed float32
}

// add counts an occurrence whose last token is the sentence's at-th.
func (t *tally) add(s *setting, token textproc.Token, at int) {
	t.count++
	if t.lastPassage != s.passage {
		if t.count == 1 {
			t.passed = float32(s.passage - 1)
		}
		t.lastPassage = s.passage
		t.passages++
	}
	if s.heading {
		t.inHeading++
	} else if t.lastUnit != s.unit {
		t.lastUnit = s.unit
		t.units++
		t.reciprocal += s.reciprocal
		t.first += oneIf(s.position == 0)
		t.early += oneIf(s.position < 3)
	}
	t.quoted += oneIf(token&textproc.Quoted != 0)
	t.afterBreak += oneIf(token&textproc.AfterBreak != 0)
	t.capitalized += oneIf(token&textproc.Capitalized != 0) & oneIf(at > 0)
	t.opening += oneIf(at == 0)
	t.placed += s.placed
	t.central += s.central
	t.relevant += s.relevant
	t.nearRelevant += s.nearRelevant
	t.opens += s.opens
	t.personal += s.personal
	t.leans += s.leans
	t.perToken += s.perToken
	t.offset += float32(at) * s.perToken
	if s.placed > t.peakPlaced {
		t.peakPlaced = s.placed
	}
	if s.central > t.peakCentral {
		t.peakCentral = s.central
	}
	if s.relevant > t.peakRelevant {
		t.peakRelevant = s.relevant
	}
}

func oneIf(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// shape is what all the concepts of a cluster have in common. It lets one
// network serve an article, a cluster, a pile of reviews and a query.
type shape struct {
	logUnits, logUnitLength, logWords, logCompression, logCohesion float64
	perUnit, perPassage, perHeading, chance                        float64
	oneUnit, shortUnits, query, lexicon                            float64
}

func (c *Cluster) shape(hasLexicon bool) shape {
	return shape{
		logUnits: math.Log(c.units), logUnitLength: math.Log(c.tokens / c.units),
		logWords: math.Log(c.Words), logCompression: math.Log(c.tokens / c.Words), logCohesion: math.Log(0.01 + c.meanCentrality),
		perUnit: 1 / c.units, perPassage: 1 / math.Ceil(c.tokens/passageTokens), perHeading: 1 / (1 + c.headings), chance: c.Words / c.tokens,
		oneUnit: indicator(c.units == 1), shortUnits: indicator(c.units > 1 && c.tokens/c.units < 80),
		query: indicator(c.meanRelevance > tiny), lexicon: indicator(hasLexicon),
	}
}

// describe puts the features that words and word pairs share.
func (t *tally) describe(r *row, s *shape) {
	count := float64(max(1, t.count))
	each := 1 / count
	r.put("constant", 1)
	r.put("log_count", quickLog(count))
	r.put("log_count_by_chance", quickLog(count*s.chance))
	r.put("log_placed_count", quickLog((0.01+float64(t.placed))*s.chance))
	r.put("document_share", float64(t.units)*s.perUnit*(1-s.oneUnit))
	r.put("log_documents", quickLog(1+float64(t.units)))
	r.put("first_sentence_share", math.Sqrt(float64(t.first)*s.perUnit))
	r.put("first_three_share", math.Sqrt(float64(t.early)*s.perUnit))
	r.put("earliness", math.Sqrt(float64(t.reciprocal)*s.perUnit))
	r.put("earliest", float64(t.peakPlaced))
	r.put("first_seen", float64(t.passed)*s.perPassage)
	r.put("passage_share", float64(t.passages)*s.perPassage)
	r.put("heading_share", math.Sqrt(float64(t.inHeading)*s.perHeading))
	r.put("quoted", float64(t.quoted)*each)
	r.put("capitalized", float64(t.capitalized)*each)
	r.put("after_punctuation", float64(t.afterBreak)*each)
	r.put("opens_sentence", float64(t.opening)*each)
	r.put("place_in_sentence", float64(t.offset)*each)
	r.put("sentence_shortness", float64(t.perToken)*each)
	r.put("sentence_opens_paragraph", float64(t.opens)*each)
	r.put("sentence_personal", float64(t.personal)*each)
	r.put("sentence_leans", float64(t.leans)*each)
	r.put("mean_centrality", float64(t.central)*each)
	r.put("peak_centrality", float64(t.peakCentral))
	r.put("mean_relevance", float64(t.relevant)*each)
	r.put("peak_relevance", float64(t.peakRelevant))
	r.put("nearby_relevance", float64(t.nearRelevant)*each)
	r.put("log_relevant_count", s.query*quickLog(1+10*float64(t.relevant)*s.chance))
	r.put("input_log_documents", s.logUnits)
	r.put("input_log_document_length", s.logUnitLength)
	r.put("input_log_budget", s.logWords)
	r.put("input_log_compression", s.logCompression)
	r.put("input_log_cohesion", s.logCohesion)
	r.put("input_one_document", s.oneUnit)
	r.put("input_short_documents", s.shortUnits)
	r.put("input_query", s.query)
	r.put("input_lexicon", s.lexicon)
}
