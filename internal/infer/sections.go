package infer

// A long summary shares its budget among consecutive sections of the text. That
// covers all of it, keeps every ground set and Cholesky factor small, and lets
// the sections be solved in parallel.

import (
	"slices"

	"dppsum/internal/textproc"
)

// A summary is long past the first pair of sizes; its sections have the second.
const (
	longWords, longPicks       = 1000, 60
	sectionWords, sectionPicks = 300, 15
)

func (t *Task) isLong() bool { return t.Words > longWords || t.picks > longPicks }

type section struct {
	span
	capacity int
}

// sections cuts the text where no span is broken.
func (t *Task) sections() []section {
	all := span{0, int32(len(t.Text.Sentences))}
	if !t.isLong() || t.overlong {
		return []section{{all, t.Limit.Capacity}}
	}
	// The pinned sentences are paid for first, and the rest is shared by weight.
	weights, total, free := t.weights(), 0.0, t.Limit.Capacity
	for _, weight := range weights {
		total += weight
	}
	for _, sentence := range t.pinned {
		free -= t.Cost(sentence)
	}
	step := total / float64(1+int(max(t.Words/sectionWords, t.picks/sectionPicks)))
	var cuts []section
	var open section
	passed, mark, shared, material := 0.0, 0.0, 0, 0
	for k, sentence := range t.candidates {
		passed += weights[k]
		if _, pinned := slices.BinarySearch(t.pinned, sentence); pinned {
			open.capacity += t.Cost(sentence)
		} else {
			material += t.Cost(sentence)
		}
		last := k == len(t.candidates)-1
		if last || passed-mark >= step && total-passed >= step/2 && t.spans[t.candidates[k+1]].from > sentence {
			if open.to = sentence + 1; last {
				open.to = all.to
			}
			share := min(material, int(float64(free)*min(1, passed/total))-shared)
			open.capacity += share
			cuts = append(cuts, open)
			open, mark, shared, material = section{span: span{from: open.to}}, passed, shared+share, 0
		}
	}
	return cuts
}

// weights says how much budget each candidate earns for its section.
func (t *Task) weights() []float64 {
	const queryBoost = 10
	terms := t.Text.Vocabulary.Terms
	asked := make([]bool, len(terms))
	for _, token := range t.Query {
		asked[token.Term()] = isContent(terms, token)
	}
	weights := make([]float64, len(t.candidates))
	for k, sentence := range t.candidates {
		weights[k] = float64(t.Cost(sentence))
		if t.Query != nil && slices.ContainsFunc(t.Text.TokensOf(int(sentence)), func(token textproc.Token) bool { return asked[token.Term()] }) {
			weights[k] *= queryBoost
		}
	}
	return weights
}

// within returns the task of one section, with its own sentence indexes and a
// vocabulary of its own words, so that its cost does not grow with the whole text.
func (t *Task) within(cut section) *Task {
	if int(cut.to-cut.from) == len(t.Text.Sentences) {
		return t
	}
	text := &textproc.Text{Documents: t.Text.Documents, Language: t.Text.Language, Sentences: slices.Clone(t.Text.Sentences[cut.from:cut.to])}
	words := renumbering{from: t.Text.Vocabulary.Terms, ids: map[int32]textproc.Token{}}
	if t.known != nil {
		words.from = t.known.vocabulary.Terms
	}
	part := &Task{Limit: t.Limit, whole: t.whole, isSection: true, spans: make([]span, len(text.Sentences))}
	part.Text, part.Muted, part.Limit.Capacity = text, t.Muted[cut.from:cut.to], cut.capacity
	usable := make([]bool, len(text.Sentences))
	for i := range text.Sentences {
		s, index := &text.Sentences[i], cut.from+int32(i)
		s.FirstToken = int32(len(text.Tokens))
		text.Tokens = words.appendAll(text.Tokens, t.Text.TokensOf(int(index)))
		s.EndToken = int32(len(text.Tokens))
		if members := t.spans[index]; members.to > 0 {
			usable[i], part.spans[i] = true, span{members.from - cut.from, members.to - cut.from}
			part.candidates = append(part.candidates, int32(i))
		}
		if _, pinned := slices.BinarySearch(t.pinned, index); pinned {
			part.pinned = append(part.pinned, int32(i))
		}
	}
	part.Query = words.appendAll(nil, t.Query)
	text.Vocabulary = &textproc.Vocabulary{}
	if t.known != nil {
		part.known = &known{vocabulary: text.Vocabulary, nearest: slices.Clone(t.known.nearest[cut.from:cut.to])}
		for i, other := range part.known.nearest {
			if other >= 0 {
				part.known.nearest[i], part.Seen = int32(len(part.Seen)), append(part.Seen, words.appendAll(nil, t.Seen[other]))
			}
		}
	}
	text.Vocabulary.Terms = words.terms
	part.estimateLength(usable)
	return part
}

// renumbering gives terms new ids in order of appearance.
type renumbering struct {
	from, terms []textproc.Term
	ids         map[int32]textproc.Token
}

func (r *renumbering) appendAll(to, tokens []textproc.Token) []textproc.Token {
	for _, token := range tokens {
		term := token.Term()
		id, ok := r.ids[term]
		if !ok {
			id = textproc.Token(len(r.terms))
			r.ids[term], r.terms = id, append(r.terms, r.from[term])
		}
		to = append(to, token-textproc.Token(term)+id)
	}
	return to
}
