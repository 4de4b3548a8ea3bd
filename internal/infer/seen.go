package infer

import (
	"slices"

	"dppsum/internal/hashtable"
	"dppsum/internal/parallel"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// Seen is what the reader already knows. It is built once, and serves any number
// of texts from any number of goroutines.
type Seen struct {
	text       *textproc.Text
	set        *passage.Set
	governed   map[string]bool // the sentences that have a context, each after it
	statements *passage.Index
	holders    map[string][]int32 // by stem: the last few sentences with it
	pairs      hashtable.Table
}

// mostHolders bounds the search for the nearest seen sentence. A word that more hold tells little.
const mostHolders = 32

// NewSeen indexes a text, in linear time.
func NewSeen(text *textproc.Text) *Seen {
	terms := text.Vocabulary.Terms
	s := &Seen{text: text, set: passage.NewSet(text), governed: map[string]bool{}, statements: passage.NewIndex(), holders: make(map[string][]int32, len(terms)), pairs: hashtable.New(len(text.Tokens))}
	keys, holders := make([]uint64, len(terms)), make([][]int32, len(terms))
	for id := range terms {
		keys[id] = hashtable.KeyOf(terms[id].Stem)
	}
	for i := int32(len(text.Sentences)) - 1; i >= 0; i-- {
		s.statements.Add(i, passage.StatementOf(text, int(i)))
		if context := contextOf(s.set, i); context != "" {
			s.governed[context+text.String(int(i))] = true
		}
		tokens := text.TokensOf(int(i))
		for at, token := range tokens {
			term := token.Term()
			if len(holders[term]) < mostHolders && !terms[term].Class.Has(textproc.Stop) {
				holders[term] = append(holders[term], i)
			}
			if at > 0 {
				s.pairs.Add(hashtable.Join(keys[tokens[at-1].Term()], keys[term]), 0)
			}
		}
	}
	for id := range terms {
		s.holders[terms[id].Stem] = slices.Compact(holders[id])
	}
	return s
}

// Word implements features.Known.
func (s *Seen) Word(stem string) bool {
	_, found := s.holders[stem]
	return found
}

// Pair implements features.Known.
func (s *Seen) Pair(first, second string) bool {
	_, found := s.pairs.Get(hashtable.Join(hashtable.KeyOf(first), hashtable.KeyOf(second)))
	return found
}

// contextOf spells out the stems and the version that govern a sentence.
func contextOf(set *passage.Set, sentence int32) (context string) {
	for _, other := range set.Context(nil, sentence) {
		context += set.Text.String(int(other)) + "\n"
	}
	return context
}

// holds reports whether a sentence adds nothing to what was seen. A nil Seen holds
// nothing. An item that has moved from "You may:" to "You may not:" is news.
func (s *Seen) holds(set *passage.Set, sentence int32) bool {
	if s == nil {
		return false
	}
	statement := passage.StatementOf(set.Text, int(sentence))
	if !s.statements.Holds(statement) {
		return false
	}
	context := contextOf(set, sentence)
	if context == "" || s.governed[context+set.Text.String(int(sentence))] {
		return true
	}
	held := false
	s.statements.Find(statement, func(other int32, relation passage.Relation) {
		// A seen summary has the stem on a line of its own, and so no context.
		seenContext := contextOf(s.set, other)
		held = held || relation == passage.Repeats && (seenContext == context || seenContext == "")
	})
	return held
}

// within works out holds for all the sentences of a text, on all cores.
func (s *Seen) within(set *passage.Set) func(sentence int32) bool {
	if s == nil {
		return func(int32) bool { return false }
	}
	const chunk = 1024
	held := make([]bool, len(set.Grades))
	parallel.Chunks(len(held), chunk, func(from, to int) {
		for i := from; i < to; i++ {
			held[i] = s.holds(set, int32(i))
		}
	})
	return func(sentence int32) bool { return held[sentence] }
}

// near returns the seen sentences that are closest to the items. The DPP is
// conditioned on these; the others would hardly change it. What an item corrects
// is left out, since a correction is news however like the old sentence it is.
func (s *Seen) near(text *textproc.Text, items []item) (near []sentenceOf) {
	if s == nil {
		return nil
	}
	var nearest, corrected, sharers []int32
	for k := range items {
		sentence := int(items[k].Sentence)
		s.statements.Find(passage.StatementOf(text, sentence), func(other int32, relation passage.Relation) {
			if relation == passage.Conflicts {
				corrected, items[k].corrects = append(corrected, other), true
			}
		})
		sharers = sharers[:0]
		for _, token := range text.TokensOf(sentence) {
			sharers = append(sharers, s.holders[text.Vocabulary.Terms[token.Term()].Stem]...)
		}
		const leastShared = 2
		if other, count := commonest(sharers); count >= leastShared {
			nearest = append(nearest, other)
		}
	}
	slices.Sort(nearest)
	for _, other := range slices.Compact(nearest) {
		if !slices.Contains(corrected, other) {
			near = append(near, sentenceOf{s.text, other})
		}
	}
	return near
}

// commonest sorts values, and returns the one that occurs most.
func commonest(values []int32) (value int32, count int) {
	slices.Sort(values)
	for from, to := 0, 0; from < len(values); from = to {
		for to < len(values) && values[to] == values[from] {
			to++
		}
		if to-from > count {
			value, count = values[from], to-from
		}
	}
	return value, count
}
