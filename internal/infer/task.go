package infer

import (
	"slices"
	"unicode/utf8"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/features"
	"dppsum/internal/textproc"
)

// Task is a text with all that is settled before a model is asked: the budget,
// which sentences may be chosen, and which must come together.
type Task struct {
	features.Input
	Limit budget.Limit

	budget     budget.Budget
	candidates []int32 // in source order; empty only when all has been seen
	spans      []span  // by sentence: the run that a candidate must come with
	pinned     []int32 // candidates that must be chosen
	whole      bool    // all the candidates are pinned
	isSection  bool    // it is one part of a long summary
	overlong   bool    // no candidate fits
	picks      float64 // about how many sentences the summary will have
	known      *known  // nil unless something was seen
	notes      []string
}

// span is the sentences from one index up to, but not including, another.
type span struct{ from, to int32 }

// NewTask applies the request's budget, query and seen documents to a text.
func NewTask(text *textproc.Text, r Request) (*Task, error) {
	if len(text.Sentences) == 0 {
		return nil, ErrNoText
	}
	t := &Task{Input: features.Input{Text: text}, budget: r.Budget.Or(budget.Default)}
	chars := 0
	if t.budget.Unit == budget.Ratio {
		for _, doc := range text.Documents {
			chars += utf8.RuneCountInString(doc.Text)
		}
	}
	t.Limit = t.budget.Limit(chars)
	t.setQuery(r.Query)

	role := bestRole(text)
	usable := t.muteRepeats(role)
	if len(r.Seen) > 0 {
		t.dropSeen(r.Seen, usable)
	}
	cost := t.estimateLength(usable)
	if cost == 0 || cost <= t.Limit.Capacity && t.takeWhole(role) {
		return t, nil
	}
	if t.isLong() {
		dropNearRepeats(text, usable)
	}
	t.findCandidates(usable)
	return t, nil
}

// bestRole is Body, unless the text has nothing as good.
func bestRole(text *textproc.Text) textproc.Role {
	best := textproc.Apparatus
	for i := 0; i < len(text.Sentences) && best != textproc.Body; i++ {
		best = min(best, text.Sentences[i].Role)
	}
	return best
}

func (t *Task) setQuery(query string) {
	if query == "" {
		return
	}
	terms := t.Text.Vocabulary.Terms
	t.Query = slices.DeleteFunc(t.tokensOf(query), func(token textproc.Token) bool { return int(token.Term()) >= len(terms) })
	if !slices.ContainsFunc(t.Query, func(token textproc.Token) bool { return isContent(terms, token) }) {
		t.Query = nil
		t.notes = append(t.notes, "no key word of the query is in the input, so the summary is a general one")
	}
}

// tokensOf analyses a phrase. Words that the text lacks get ids past its vocabulary.
func (t *Task) tokensOf(phrase string) []textproc.Token {
	return t.Text.Also([]*document.Document{document.FromText("", phrase)}).Tokens
}

func isContent(terms []textproc.Term, token textproc.Token) bool {
	return !terms[token.Term()].Class.Has(textproc.Stop)
}

// estimateLength sets Words and picks, and returns the cost of all that is usable.
func (t *Task) estimateLength(usable []bool) (cost int) {
	tokens, sentences := 0, 0
	for i, ok := range usable {
		if ok {
			cost, tokens, sentences = cost+t.Cost(int32(i)), tokens+len(t.Text.TokensOf(i)), sentences+1
		}
	}
	share := min(1, float64(t.Limit.Capacity)/float64(max(1, cost)))
	t.Words, t.picks = max(1, share*float64(tokens)), share*float64(sentences)
	return cost
}

// Cost is the part of the limit's capacity that a sentence takes.
func (t *Task) Cost(sentence int32) int { return t.Limit.Cost(t.Text.Sentences[sentence].Size) }

// Choices returns the sentences that a ground set may be made of.
func (t *Task) Choices() features.Choices {
	return features.Choices{Sentences: t.candidates, Keep: t.pinned, Picks: t.picks, Span: func(sentence int32) (int32, int32) {
		return t.spans[sentence].from, t.spans[sentence].to
	}}
}
