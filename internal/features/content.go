package features

import (
	"math"

	"dppsum/internal/hashtable"
	"dppsum/internal/memory"
	"dppsum/internal/textproc"
)

// content is how a sentence's words relate to the rest of the input.
type content struct {
	tokens, words float32 // all, and those that are not stop words
	// Sums over the words that are not stop words.
	frequency, spread, commonness, once, introduced float32
	inTitle, inHeading, inLead, inSummary           float32
	// Sums over all the words.
	numbers, capitals, pronouns, firstPerson, lift, repeatedPairs float32
}

func (c *content) describe(r *row) {
	// The priors keep a very short sentence from scoring as high as a full one.
	perToken, perWord := 1/float64(2+c.tokens), 1/float64(2+c.words)
	r.put("log_length", quickLog(1+float64(c.tokens)))
	r.put("content_share", float64(c.words)*perToken)
	r.put("mean_topicality", float64(c.frequency)*perWord)
	r.put("topicality_per_word", float64(c.frequency)*perToken)
	r.put("document_share", float64(c.spread)*perWord)
	r.put("commonness", float64(c.commonness)*perWord)
	r.put("words_used_once", float64(c.once)*perWord)
	r.put("words_first_seen", float64(c.introduced)*perWord)
	r.put("words_of_first_heading", float64(c.inTitle)*perWord)
	r.put("words_of_headings", float64(c.inHeading)*perWord)
	r.put("words_of_lead", float64(c.inLead)*perWord)
	r.put("words_of_own_summary", float64(c.inSummary)*perWord)
	r.put("numbers", float64(c.numbers)*perToken)
	r.put("capitals", float64(c.capitals)*perToken)
	r.put("pronouns", float64(c.pronouns)*perToken)
	r.put("first_person", float64(c.firstPerson)*perToken)
	r.put("summary_lift", float64(c.lift)*perToken)
	r.put("repeated_pairs", float64(c.repeatedPairs)*perToken)
}

// termUse is how the evidence uses a term.
type termUse struct {
	count, units, lastUnit                int32
	inTitle, inHeading, inLead, inSummary int32 // counts
	frequency, commonness, lift           float32
	class                                 textproc.Class
}

// leadSentences is how many sentences open a document.
const leadSentences = 3

// pairCounts counts word pairs by their hash alone. Rare clashes do no harm.
type pairCounts [1 << 16]uint8

func (p *pairCounts) of(first, second textproc.Token) *uint8 {
	return &p[uint16(hashtable.Join(hashtable.Join(uint64(first.Term()), uint64(second.Term())), 0))]
}

func (s *Sentences) tallyTerms(pairs *pairCounts) []termUse {
	uses := memory.Table[termUse](len(s.IDF))
	for k, i := range s.evidence {
		at, unit := &s.entries[k].place, s.Text.Sentences[i].Unit+1
		isHeading, isTitle := oneIf(at.heading), oneIf(at.heading && at.position == 0)
		isLead, isSummary := oneIf(!at.heading && at.position < leadSentences), oneIf(at.ownSummary != noSummary)
		tokens := s.Text.TokensOf(int(i))
		for n, token := range tokens {
			use := &uses[token.Term()]
			use.count++
			use.units += oneIf(use.lastUnit != unit)
			use.lastUnit = unit
			use.inTitle += isTitle
			use.inHeading += isHeading
			use.inLead += isLead
			use.inSummary += isSummary
			if n > 0 {
				count := pairs.of(tokens[n-1], token)
				*count += uint8(oneIf(*count < math.MaxUint8))
			}
		}
	}
	for id := range uses {
		if use := &uses[id]; use.count > 0 {
			use.frequency, use.class, use.lastUnit = float32(quickLog(float64(use.count))), s.Text.Vocabulary.Terms[id].Class, 0
			use.commonness, use.lift = s.usage[id].commonness, s.usage[id].lift
		}
	}
	return uses
}

func (s *Sentences) measureContent() {
	pairs := new(pairCounts)
	uses := s.tallyTerms(pairs)
	for k, i := range s.evidence {
		e, unit := &s.entries[k], s.Text.Sentences[i].Unit+1
		// A sentence's own words are no evidence for it.
		ownLead, ownSummary := oneIf(!e.heading && e.position < leadSentences), oneIf(e.ownSummary != noSummary)
		tokens := s.Text.TokensOf(int(i))
		c := content{tokens: float32(len(tokens))}
		for n, token := range tokens {
			use := &uses[token.Term()]
			c.lift += use.lift
			if n > 0 {
				c.capitals += float32(oneIf(token&textproc.Capitalized != 0))
				if !(use.class & uses[tokens[n-1].Term()].class).Has(textproc.Stop) {
					c.repeatedPairs += float32(quickLog(float64(*pairs.of(tokens[n-1], token))))
				}
			}
			if use.class.Has(textproc.Stop) {
				c.pronouns += float32(oneIf(use.class.Has(textproc.Pronoun)))
				c.firstPerson += float32(oneIf(use.class.Has(textproc.FirstPerson)))
				continue
			}
			c.words++
			c.numbers += float32(oneIf(use.class.Has(textproc.Number)))
			c.frequency += use.frequency
			c.spread += float32(use.units-1) * float32(s.shape.perUnit)
			c.commonness += use.commonness
			c.once += float32(oneIf(use.count == 1))
			c.inTitle += float32(oneIf(use.inTitle > 0))
			c.inHeading += float32(oneIf(use.inHeading > 0))
			c.inLead += float32(oneIf(use.inLead > ownLead))
			c.inSummary += float32(oneIf(use.inSummary > ownSummary))
			if use.lastUnit != unit && !e.heading {
				c.introduced += use.frequency
				use.lastUnit = unit
			}
		}
		e.content = c
	}
}
