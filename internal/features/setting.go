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

// evidenceTokens is about the most text that is tallied. It is more than any
// training cluster has, and enough to tell a longer text's frequent words.
const evidenceTokens = 60_000

// evidence marks the sentences to tally: the screened ones, and all others that
// are not muted or else evenly spaced runs of them.
func (c *Cluster) evidence(screened []int32) []bool {
	const run = 8
	stride := 1 + int(c.tokens/evidenceTokens)
	counted := make([]bool, len(c.Muted))
	for i, muted := range c.Muted {
		counted[i] = !muted && i/run%stride == 0
	}
	for _, sentence := range screened {
		counted[sentence] = !c.Muted[sentence]
	}
	return counted
}

// eachSetting visits the sentences that count as evidence.
func (u *Unigrams) eachSetting(visit func(s *setting, tokens []textproc.Token)) {
	c, text := u.cluster, u.cluster.Text
	var s setting
	var before, inUnit int
	var unitSize float32
	for i := range text.Sentences {
		if c.Muted[i] {
			continue
		}
		sentence, tokens := &text.Sentences[i], text.TokensOf(i)
		if sentence.Unit+1 != s.unit {
			s.unit, inUnit = sentence.Unit+1, 0
			unitSize = c.measureUnit(&s, i)
		}
		if !u.evidence[i] {
			inUnit += len(tokens)
			continue
		}
		s.passage, s.position, s.heading = int32(before/passageTokens)+1, sentence.Position, sentence.Role == textproc.Heading
		s.reciprocal = 1 / float32(1+sentence.Position)
		m := &s.measures
		m[placed] = float32(1 / math.Sqrt(1+float64(inUnit)/25))
		m[central] = float32(c.Centrality[i] / c.meanCentrality)
		if c.Query != nil {
			near := c.Relevance[max(0, i-1)] + c.Relevance[min(i+1, len(c.Relevance)-1)]
			m[relevant], m[nearRelevant] = float32(math.Sqrt(c.Relevance[i]/c.meanRelevance)), float32(math.Sqrt(near/2/c.meanRelevance))
		}
		m[depth] = min(1, float32(sentence.Position)/unitSize)
		m[opens] = float32(oneIf(sentence.Traits.Has(textproc.OpensParagraph)))
		m[leans] = float32(oneIf(sentence.Traits.Has(textproc.Leans)))
		u.measureWords(m, tokens)
		visit(&s, tokens)
		before, inUnit = before+len(tokens), inUnit+len(tokens)
	}
}

// measureUnit sets the measures of the unit whose first evidence is sentence
// first, and returns how many sentences it has.
func (c *Cluster) measureUnit(s *setting, first int) float32 {
	var centrality, relevance, size float64
	for i := first; i < len(c.Muted) && c.Text.Sentences[i].Unit+1 == s.unit; i++ {
		centrality, relevance, size = centrality+c.Centrality[i], relevance+c.Relevance[i], size+indicator(!c.Muted[i])
	}
	s.measures[unitCentral] = float32(centrality / size / c.meanCentrality)
	s.measures[unitRelevant] = float32(math.Sqrt(relevance / size / c.meanRelevance))
	return float32(size)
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
