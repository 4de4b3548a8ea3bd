package features

import (
	"math"

	"dppsum/internal/textproc"
)

// A sentence lends these measures to each word in it, which keeps their mean and peak.
const (
	placed       = iota // falls with the tokens before it in its unit
	central             // this and the next are relative to the mean sentence's
	relevant            //
	topical             // how frequent in the input its content words are
	lifted              // how much summaries in general favour its words
	scored              // the sentence model's standard score
	likely              // how likely its content words are in a reference, once that is known
	depth               // how far down its unit it is
	nearRelevant        // of the sentences around it
	unitCentral         // of its article or record
	unitRelevant        //
	opens               // 1 if it opens a paragraph
	personal            // 1 if it is in the first or second person
	reported            // 1 if it has a verb of saying
	leans               // 1 if it needs the sentence before
	capitals            // the share of its words that have one
	weight              // how much the sentence model lets its words count
	perToken            // 1 / its length
	measures
	peaked = likely + 1 // only the measures up to here have their peak kept
)

// setting is where a word occurs.
type setting struct {
	unit, passage int32 // from 1
	position      int32
	heading       bool
	reciprocal    float32 // 1 / (1 + position)
	measures      [measures]float32
}

// passageTokens is the length of the stretches over which a word's spread is
// counted, so that spread means something in one long document too.
const passageTokens = 200

// trait is what the words around a term learn from it. Terms that are not among
// the unigrams have only a class.
type trait struct {
	slot                  int32 // its index among the unigrams, plus one
	topical, lift, chance float32
	class                 textproc.Class
}

// eachSetting visits the sentences that count as evidence.
func (u *Unigrams) eachSetting(visit func(s *setting, tokens []textproc.Token)) {
	c, text := u.scores, u.scores.Text
	var s setting
	var before int
	var unitStart int32
	var unitSize float32
	for k, i := range c.evidence {
		sentence, tokens := &text.Sentences[i], text.TokensOf(int(i))
		if sentence.Unit+1 != s.unit {
			s.unit = sentence.Unit + 1
			unitStart, unitSize = c.measureUnit(&s, k)
		}
		s.passage, s.position, s.heading = int32(before/passageTokens)+1, sentence.Position, sentence.Role == textproc.Heading
		s.reciprocal = 1 / float32(1+sentence.Position)
		m := &s.measures
		m[placed] = float32(1 / math.Sqrt(1+float64(sentence.FirstToken-unitStart)/sentenceTokens))
		m[central] = float32(c.Centrality[i] / c.meanCentrality)
		if c.relevance != nil {
			m[relevant] = float32(c.relativeRelevance(int(i)))
			m[nearRelevant] = c.relevanceAround(i, 1)
		}
		m[scored], m[weight] = float32(c.standard[k]), float32(c.weights[k])
		m[depth] = min(1, float32(sentence.Position)/unitSize)
		m[opens] = float32(oneIf(sentence.Traits.Has(textproc.OpensParagraph)))
		m[leans] = float32(oneIf(sentence.Traits.Has(textproc.Leans)))
		u.measureWords(m, tokens)
		visit(&s, tokens)
		before += len(tokens)
	}
}

// sentenceTokens is the length of a typical sentence of news.
const sentenceTokens = 25

// measureUnit sets the measures of the unit that starts at the first-th of the
// evidence. It returns the unit's first token, and how many sentences it has.
func (v *view) measureUnit(s *setting, first int) (start int32, size float32) {
	all := v.Text.Sentences
	var centrality, relevance, count float64
	for _, i := range v.evidence[first:] {
		if all[i].Unit+1 != s.unit {
			break
		}
		centrality += v.Centrality[i]
		if v.relevance != nil {
			relevance += v.relevance[i]
		}
		count++
		size = float32(all[i].Position + 1)
	}
	s.measures[unitCentral] = float32(centrality / count / v.meanCentrality)
	s.measures[unitRelevant] = float32(math.Sqrt(relevance / count / v.meanRelevance))
	opener := &all[v.evidence[first]] // in a sample or an excerpt, the unit may have begun earlier
	return opener.FirstToken - opener.Position*sentenceTokens, size
}

func (u *Unigrams) measureWords(m *[measures]float32, tokens []textproc.Token) {
	var sum trait
	var stops, capitalized int32
	for _, token := range tokens {
		word := &u.traits[token.Term()]
		sum.topical, sum.lift, sum.chance, sum.class = sum.topical+word.topical, sum.lift+word.lift, sum.chance+word.chance, sum.class|word.class
		stops += oneIf(word.class.Has(textproc.Stop))
		capitalized += oneIf(token&textproc.Capitalized != 0)
	}
	content := float32(int32(len(tokens)) - stops)
	m[perToken] = 1 / float32(len(tokens))
	m[topical], m[likely], m[lifted] = sum.topical/(1+content), sum.chance/(3+content), sum.lift*m[perToken]
	m[personal], m[reported] = float32(oneIf(sum.class.Has(textproc.FirstPerson))), float32(oneIf(sum.class.Has(textproc.Saying)))
	m[capitals] = float32(capitalized) * m[perToken]
}
