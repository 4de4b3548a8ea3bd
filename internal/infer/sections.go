package infer

// A long summary is a sequential DPP (Gong and others, 2014). Its budget is shared
// among consecutive sections of the text, and each section is conditioned on the
// picks before it. That covers all of the text and keeps every ground set small.

import (
	"context"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/parallel"
	"dppsum/internal/passage"
)

// A summary is long past the first pair of sizes; its sections have the second.
const (
	longWords, longPicks       = 1000, 60
	sectionWords, sectionPicks = 300, 15
	// Answers are ranked over the whole text for as long as that stays quick.
	longAnswerPicks = 300
)

func (c *Candidates) isLong() bool {
	if c.isPointed() {
		return c.picks > longAnswerPicks
	}
	return !c.overlong && (c.words > longWords || c.picks > longPicks)
}

// sections cuts the candidates into runs of equal cost, where no span is broken.
func (c *Candidates) sections() []part {
	total := 0
	for _, sentence := range c.Sentences {
		total += c.Cost(sentence)
	}
	step := total / (1 + int(max(c.words/sectionWords, c.picks/sectionPicks)))
	var parts []part
	from, passed, open := 0, 0, 0
	for k, sentence := range c.Sentences {
		passed, open = passed+c.Cost(sentence), open+c.Cost(sentence)
		if k+1 < len(c.Sentences) {
			spanStart, _ := c.set.Span(c.Sentences[k+1])
			if open < step || total-passed < step/2 || spanStart <= sentence {
				continue
			}
		}
		parts = append(parts, part{candidates: c.Sentences[from : k+1], share: float64(open) / float64(total)})
		from, open = k+1, 0
	}
	return parts
}

// solveSections describes the sections on all cores, and decodes them in order.
func (c *Candidates) solveSections(ctx context.Context, quality map[int32]float64) ([]Pick, error) {
	type described struct {
		part
		grounds []features.Ground
	}
	// The pinned sentences are paid for first. What a section leaves goes to the next.
	pinnedCost := func(pinned []int32) (cost float64) {
		for _, sentence := range pinned {
			cost += float64(c.passage(sentence, true).Cost)
		}
		return cost
	}
	free := float64(c.Limit.Capacity) - pinnedCost(c.pinned)
	earlier := newEarlierPicks()
	var all []Pick
	capacity := 0.0
	for section := range parallel.Stream(slices.Values(c.sections()), func(p part) described {
		return described{p, c.groundsOf(p)}
	}) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		capacity += section.share*free + pinnedCost(c.pinnedAmong(section.candidates))
		p, err := c.newProblem(section.candidates, section.grounds, capacity, earlier)
		if err != nil {
			return nil, err
		}
		picks, err := p.solve(quality)
		if err != nil {
			return nil, err
		}
		for _, pick := range picks {
			capacity -= float64(pick.Cost)
		}
		earlier.add(c, picks)
		all = append(all, picks...)
	}
	return all, nil
}

// earlierPicks is what the sections so far have printed.
type earlierPicks struct {
	last       []sentenceOf // of the section just before; the DPP is conditioned on these
	statements *passage.Index
	printed    map[int32]bool
}

func newEarlierPicks() *earlierPicks {
	return &earlierPicks{statements: passage.NewIndex(), printed: map[int32]bool{}}
}

func (e *earlierPicks) add(c *Candidates, picks []Pick) {
	e.last = nil
	for _, pick := range picks {
		e.last = append(e.last, sentenceOf{c.Text, pick.Sentence})
		e.statements.Add(pick.Sentence, passage.StatementOf(c.Text, int(pick.Sentence)))
		e.printed[pick.Sentence] = true
	}
}

// repeat reports whether a sentence repeats any earlier pick.
func (e *earlierPicks) repeat(c *Candidates, sentence int32) (repeats bool) {
	e.statements.Find(passage.StatementOf(c.Text, int(sentence)), func(other int32, relation passage.Relation) {
		repeats = repeats || relation == passage.Repeats && c.set.SameContext(other, sentence)
	})
	return repeats
}
