package infer

// Structure decides what can be chosen, since scores alone would spend spare
// words on headings and on sentences that open "But when he stopped". A
// candidate is running text that fits the budget together with its span: the
// sentences that it leans on, and the rest of a quotation that it opens.

import (
	"dppsum/internal/textproc"
)

// findCandidates takes the strictest rule that leaves enough to choose from.
func (t *Task) findCandidates(usable []bool) {
	t.spans = make([]span, len(usable))
	switch cost, anyAlone := t.link(usable); {
	case !anyAlone:
		clear(t.spans)
		t.addLoose(usable, 0)
	case cost < t.Limit.Capacity:
		t.addLoose(usable, t.candidates[0])
	}
	if len(t.candidates) > 0 {
		return
	}
	t.overlong = true
	for _, allowed := range []textproc.Traits{0, dependent} {
		for i, ok := range usable {
			if ok && !t.Text.Sentences[i].Traits.Has(dependent&^allowed) {
				t.addAlone(int32(i))
			}
		}
		if len(t.candidates) > 0 {
			return
		}
	}
}

const (
	inQuotation = textproc.OpenQuote | textproc.InsideQuote
	dependent   = textproc.Leans | inQuotation
)

func (t *Task) addAlone(sentence int32) {
	t.candidates, t.spans[sentence] = append(t.candidates, sentence), span{sentence, sentence + 1}
}

// link finds the candidates that read well with their spans. It returns their
// total cost, and whether any needs no other.
func (t *Task) link(usable []bool) (total int, anyAlone bool) {
	sentences := t.Text.Sentences
	chainCost, odd := 0, t.oddities(usable)
	var next int32
	for i := int32(0); int(i) < len(sentences); i = next {
		var closed bool
		next, closed = t.quotationEnd(i)
		cost, from := 0, i
		for k := i; k < next; k++ {
			cost, closed = cost+t.Cost(k), closed && usable[k] && t.isStatement(k, odd)
		}
		if s := &sentences[i]; s.Traits.Has(textproc.Leans) {
			if i == 0 || sentences[i-1].Unit != s.Unit || t.spans[i-1].to == 0 {
				continue
			}
			from = t.spans[i-1].from
		} else {
			chainCost = 0
		}
		if chainCost += cost; !closed || chainCost > t.Limit.Capacity {
			continue
		}
		for k := i; k < next; k++ {
			t.candidates, t.spans[k] = append(t.candidates, k), span{from, next}
		}
		total, anyAlone = total+cost, anyAlone || next-from == 1
	}
	return total, anyAlone
}

// oddities returns the traits that mark a sentence as no plain statement in this
// text. A transcript is all fragments, and notes have no full stops.
func (t *Task) oddities(usable []bool) textproc.Traits {
	odd := textproc.Question
	for _, trait := range []textproc.Traits{textproc.Unfinished, textproc.Fragment} {
		with, all := 0, 0
		for i, ok := range usable {
			if ok {
				all++
				if t.Text.Sentences[i].Traits.Has(trait) {
					with++
				}
			}
		}
		if 5*with < 2*all {
			odd |= trait
		}
	}
	return odd
}

// isStatement is false for a question, which wants its answer, and for a line
// that only introduces something or breaks off. Records and list items are often
// written so, and still tell what they have to.
func (t *Task) isStatement(sentence int32, odd textproc.Traits) bool {
	s := &t.Text.Sentences[sentence]
	if s.Traits.Has(textproc.Unfinished) && t.Text.Documents[s.Document].Text[s.End-1] == ':' {
		return false
	}
	if s.Traits.Has(textproc.ListItem) {
		odd &^= textproc.Unfinished
	}
	return !s.Traits.Has(odd) || s.Traits.Has(textproc.WholeRecord)
}

// quotationEnd returns the index after the sentence that closes what the given
// one leaves open, and whether there is one.
func (t *Task) quotationEnd(first int32) (end int32, closed bool) {
	sentences := t.Text.Sentences
	if traits := sentences[first].Traits; !traits.Has(textproc.OpenQuote) {
		return first + 1, !traits.Has(textproc.InsideQuote)
	}
	for end = first + 1; int(end) < len(sentences); end++ {
		traits := sentences[end].Traits
		if traits.Has(textproc.OpensParagraph) || !traits.Has(inQuotation) {
			break
		}
		if traits.Has(textproc.OpenQuote) {
			return end + 1, true
		}
	}
	return end, false
}

// addLoose lets in, each by itself, the usable sentences after first that link
// passed over. It is for texts that have no comparable choice.
func (t *Task) addLoose(usable []bool, first int32) {
	t.candidates = t.candidates[:0]
	for i := first; int(i) < len(usable); i++ {
		if t.spans[i].to > 0 {
			t.candidates = append(t.candidates, i)
		} else if usable[i] && t.Cost(i) <= t.Limit.Capacity {
			t.addAlone(i)
		}
	}
}

// takeWhole pins all of the prose if it fits, less what repeats.
func (t *Task) takeWhole(role textproc.Role) bool {
	text := t.Text
	if t.known == nil {
		role = max(role, textproc.Scrap)
	}
	printed, earlier := map[string]bool{}, newPairIndex(text, text.Vocabulary)
	var all []int32
	cost := 0
	for i := range text.Sentences {
		s := &text.Sentences[i]
		if s.Role > role || t.known != nil && t.known.covers[i] {
			continue
		}
		line := text.String(i)
		if printed[line] {
			continue
		}
		printed[line] = true
		repeats := false
		earlier.eachLike(text.TokensOf(i), true, func(other int32, o overlap) {
			repeats = repeats || text.Sentences[other].Document != s.Document && o.nearlySame()
		})
		if repeats {
			continue
		}
		if cost += t.Cost(int32(i)); cost > t.Limit.Capacity {
			return false
		}
		earlier.add(int32(i))
		all = append(all, int32(i))
	}
	t.spans, t.whole, t.pinned = make([]span, len(text.Sentences)), true, all
	for _, sentence := range all {
		t.addAlone(sentence)
	}
	return true
}
