package features

import (
	"unicode/utf8"

	"dppsum/internal/memory"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Repeats is how many probabilities a network gives a concept: that a reference holds
// it at least once, twice, and so on.
const Repeats = 3

// Unigrams are the stems of the sentences that passed the first screening.
type Unigrams struct {
	Terms []int32 // the term id of each

	scores  *Scores
	choices Choices
	traits  []trait // by term id
	entries []unigram
}

type unigram struct {
	tally
	class   textproc.Class
	letters int
	inQuery bool
	usage
	// Sums over its occurrences.
	besideTopical                                       float32
	besideSaying, afterStop, beforeCapital, beforeBreak int32
}

// NewUnigrams tallies, over all the evidence, the words of the best choices.
func NewUnigrams(c *Scores, size Size) *Unigrams {
	terms := c.Text.Vocabulary.Terms
	u := &Unigrams{scores: c, traits: memory.Table[trait](len(terms))}
	u.choices = c.choices.narrow(size.For(c.choices.Picks), func(index int) float64 {
		sentence := c.choices.Sentences[index]
		score := c.of(sentence)
		if stem := c.Text.Sentences[sentence].Stem; stem != textproc.None {
			score = max(score, (score+c.of(stem))/2) // a list item is the only way to print its stem
		}
		return score + favourScore*c.choices.Favour(sentence)
	})
	for _, sentence := range u.choices.withNeeds() {
		for _, token := range c.Text.TokensOf(int(sentence)) {
			if term := token.Term(); u.traits[term].slot == 0 {
				u.Terms = append(u.Terms, term)
				u.traits[term].slot = int32(len(u.Terms))
			}
		}
	}
	for id := range terms {
		u.traits[id].class = terms[id].Class
	}
	u.entries = unigramPool.Get(len(u.Terms))
	rarest := tfidf.Weight(1, int(c.sentences))
	for i, id := range u.Terms {
		entry, term := &u.entries[i], &terms[id]
		entry.class, entry.letters = term.Class, utf8.RuneCountInString(term.Stem)
		entry.usage = c.usage[id]
		u.traits[id].lift = entry.lift
		if entry.isContent() {
			u.traits[id].topical = float32(rarest - c.IDF[id])
		}
	}
	for _, token := range c.Query {
		if index := u.index(token); index >= 0 {
			u.entries[index].inQuery = true
		}
	}
	u.eachSetting(u.tallySentence)
	return u
}

func (u *Unigrams) tallySentence(s *setting, tokens []textproc.Token) {
	var edge trait
	before, word := &edge, &u.traits[tokens[0].Term()]
	for at, token := range tokens {
		after, next := &edge, textproc.AfterBreak
		if at+1 < len(tokens) {
			next = tokens[at+1]
			after = &u.traits[next.Term()]
		}
		if word.slot > 0 {
			entry := &u.entries[word.slot-1]
			entry.add(s, token, at)
			entry.besideTopical += before.topical + after.topical
			entry.besideSaying += oneIf((before.class | after.class).Has(textproc.Saying))
			entry.afterStop += oneIf(before.class.Has(textproc.Stop))
			entry.beforeCapital += oneIf(next&(textproc.Capitalized|textproc.AfterBreak) == textproc.Capitalized)
			entry.beforeBreak += oneIf(next&textproc.AfterBreak != 0)
		}
		before, word = word, after
	}
}

// Len is the number of unigrams.
func (u *Unigrams) Len() int { return len(u.entries) }

// Count is how often the text holds unigram i.
func (u *Unigrams) Count(i int) int { return int(u.entries[i].count) }

// Fill writes the features of unigram i.
func (u *Unigrams) Fill(i int, values []float64) {
	u.entries[i].describe(&row{values: values}, &u.scores.shape)
}

// Held returns how often a reference holds each unigram.
func (u *Unigrams) Held(reference []textproc.Token) []int {
	counts := make([]int, u.Len())
	for _, token := range reference {
		if index := u.index(token); index >= 0 {
			counts[index]++
		}
	}
	return counts
}

// index is -1 for a word that is not among the unigrams.
func (u *Unigrams) index(token textproc.Token) int32 {
	if int(token.Term()) >= len(u.traits) {
		return -1
	}
	return u.traits[token.Term()].slot - 1
}

// UnigramNames lists the features of a unigram.
func UnigramNames() []string {
	return namesOf(func(r *row) { new(unigram).describe(r, new(shape)) })
}

func (u *unigram) describe(r *row, s *shape) {
	u.tally.describe(r, s)
	r.flag("stop_word", u.class.Has(textproc.Stop))
	r.flag("number", u.class.Has(textproc.Number))
	r.flag("pronoun", u.class.Has(textproc.Pronoun))
	r.flag("first_person", u.class.Has(textproc.FirstPerson))
	r.flag("saying", u.class.Has(textproc.Saying))
	r.flag("weekday", u.class.Has(textproc.Weekday))
	r.flag("month", u.class.Has(textproc.Month))
	r.put("letters", float64(min(u.letters, 10)))
	r.flag("in_query", u.inQuery && !u.class.Has(textproc.Stop))
	each := 1 / float64(max(1, u.count))
	r.put("neighbour_topicality", float64(u.besideTopical)*each)
	r.put("neighbour_saying", float64(u.besideSaying)*each)
	r.put("after_stop_word", float64(u.afterStop)*each)
	r.put("before_capital", float64(u.beforeCapital)*each)
	r.put("before_punctuation", float64(u.beforeBreak)*each)
	r.put("commonness", float64(u.commonness))
	r.put("summary_lift", float64(u.lift))
	r.put("summary_lift_in_kind", float64(u.kindLift))
	r.put("stop_word_lift_in_kind", float64(u.kindLift)*indicator(!u.isContent()))
}

func (u *unigram) isContent() bool { return !u.class.Has(textproc.Stop) }

func (u *Unigrams) stem(index int32) string {
	return u.scores.Text.Vocabulary.Terms[u.Terms[index]].Stem
}

func (u *Unigrams) isKnown(index int32) bool {
	return u.scores.Known != nil && u.scores.Known.Word(u.stem(index))
}
