package infer

import (
	"fmt"
	"math"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/model"
	"dppsum/internal/points"
	"dppsum/internal/textproc"
)

// isConversation is true of replies in a thread, and of turns that come as a document each. They are no answers to count.
func (x *Index) isConversation() bool {
	const leastTurns = 3 // for each speaker
	n := x.census()
	return x.openers() != nil || x.kind() == talk && len(x.Text.Documents) >= leastTurns*n.speakers && n.speakers > 1
}

// countsRecords reports whether the summary says how many records make each of its points.
func (c *Candidates) countsRecords() bool {
	if c.isPointed() {
		return false
	}
	middle := &c.Text.Sentences[len(c.Text.Sentences)/2]
	return c.isRecords() || c.Text.Documents[middle.Document].Blocks[middle.Block].Kind == document.Record
}

// countCitation is "37 of 412". Until the count is known, the total holds its place.
func (c *Candidates) countCitation(count int) string {
	return fmt.Sprintf("%d of %d", count, c.Text.Units)
}

// choosePoints returns the distinct points of many short texts, or nothing if the request is not for those.
func (c *Candidates) choosePoints(summary *Summary) (picks []Pick) {
	r := c.request
	if c.overlong || c.isPointed() || r.Decoder != "" && r.Decoder != Refine && r.Decoder != Greedy {
		return nil
	}
	request := points.Request{Capacity: c.Limit.Capacity, Cost: c.Cost, Pinned: c.pinned, Independent: r.Similarity == model.None}
	room := request
	if c.Limit.Unit == budget.Sentences { // one sentence is asked for as the main point, and not as a gist
		room.Capacity = max(room.Capacity, points.LeastPoints)
	}
	switch {
	case c.whole && c.mergesWhole():
		request.Pinned = nil
	case c.whole || !c.isRecords() || !points.Suits(c.Text, room):
		return nil
	}
	request.Cost = func(sentence int32) int { return c.inline(sentence).Cost }
	if r.Seen != nil || c.question != nil {
		request.Usable = func(sentence int32) bool { return !c.seen(sentence) && c.question.bearsOn(sentence) }
	}
	cost := 0
	for _, point := range points.Choose(c.Text, request) {
		terms := point.Terms
		pick := Pick{Passage: c.inline(point.Sentence), Rank: len(picks) + 1, Quality: math.Exp((terms.Sum() - terms.Diversity) / 2), Supporters: point.Supporters}
		pick.Reasons = []Reason{
			{"support", terms.Support}, {"coverage", terms.Coverage}, {"diversity", terms.Diversity},
			{"specificity", terms.Specificity}, {"shared_complaint", terms.Balance}, {"brevity", terms.Brevity},
		}
		slices.SortStableFunc(pick.Reasons, byContribution)
		picks, cost = append(picks, pick), cost+pick.Cost
	}
	if cost > c.Limit.Capacity { // pinned sentences were costed without their context on the line
		return nil
	}
	for _, pick := range picks {
		summary.Quality[pick.Sentence] = pick.Quality
	}
	return picks
}

// mergesWhole reports whether a text that fits whole is a survey, in which two wordings
// of a point would split its count. The sign is that some records are the same.
func (c *Candidates) mergesWhole() bool {
	r := c.request
	if !c.countsRecords() || len(r.Require) > 0 || r.Seen != nil || len(c.Sentences) > points.MostPoints {
		return false
	}
	copies := 0
	for i, s := range c.Text.Sentences {
		if c.alone[int32(i)] && s.Role != textproc.Body {
			return false // it would be lost, since only running text can be a point
		}
		if !c.alone[int32(i)] && s.Role == textproc.Body && s.Traits.Has(textproc.WholeRecord) {
			copies++
		}
	}
	return copies > 0
}

// countSupport finds the documents or records that say much the same as each pick.
func (c *Candidates) countSupport(summary *Summary) {
	picks, counts := summary.Picks, c.countsRecords()
	if picks[0].Supporters == nil && (c.request.Explain || counts) {
		for k, supporters := range c.supportersOf(picks) {
			picks[k].Supporters = supporters
		}
	}
	if !counts {
		return
	}
	summary.Records = c.Text.Units
	spokenFor := map[int32]bool{}
	for k := range picks {
		for _, supporter := range picks[k].Supporters {
			spokenFor[c.Text.Sentences[supporter].Unit] = true
		}
		if picks[k].Citation != "" {
			picks[k].Citation = c.countCitation(len(picks[k].Supporters))
		}
	}
	summary.Unrepresented = summary.Records - len(spokenFor)
	if c.request.Cite && summary.Unrepresented > 0 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("no line speaks for %s records", c.countCitation(summary.Unrepresented)))
	}
}

func (c *Candidates) supportersOf(picks []Pick) [][]int32 {
	sentences := make([]int32, len(picks))
	for k, pick := range picks {
		sentences[k] = pick.Sentence
	}
	if c.question == nil || c.countsRecords() {
		return points.Support(c.Text, sentences)
	}
	// What repeats an answer bears on the question too, so the rest of the text need not be read.
	e := newExcerpt(c.Text, slices.Concat(sentences, c.question.sentences()))
	supporters := points.Support(e.Text, e.places(sentences))
	for k := range supporters {
		supporters[k] = e.originals(supporters[k])
	}
	return supporters
}
