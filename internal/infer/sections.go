package infer

// A long summary is a sequential DPP (Gong and others, 2014). Its budget is shared
// among consecutive sections of the text, and each section is conditioned on the
// picks before it. That covers all of the text and keeps every ground set small.

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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

// sections cuts the candidates into runs of equal weight, where no span is broken.
func (c *Candidates) sections() []part {
	weights := c.sectionWeights()
	total := floats.Sum(weights)
	step := total / math.Floor(1+max(c.words/sectionWords, c.picks/sectionPicks))
	var parts []part
	from, passed, open := 0, 0.0, 0.0
	for k, sentence := range c.Sentences {
		passed, open = passed+weights[k], open+weights[k]
		if k+1 < len(c.Sentences) {
			spanStart, _ := c.set.Span(c.Sentences[k+1])
			if open < step || total-passed < step/2 || spanStart <= sentence {
				continue
			}
		}
		parts = append(parts, part{candidates: c.Sentences[from : k+1], share: open / total})
		from, open = k+1, 0
	}
	return parts
}

// sectionWeights says how much of the budget each candidate earns for its section.
// Each document first earns a sentence, as far as the budget goes, and the rest is shared by length.
func (c *Candidates) sectionWeights() []float64 {
	weights := make([]float64, len(c.Sentences))
	var openers []int
	for k, sentence := range c.Sentences {
		weights[k] = float64(c.Cost(sentence))
		if k == 0 || c.Text.Sentences[sentence].Document != c.Text.Sentences[c.Sentences[k-1]].Document {
			openers = append(openers, k)
		}
	}
	if float64(len(openers)) > c.picks || c.question != nil {
		return weights
	}
	floats.Scale((c.picks-float64(len(openers)))/floats.Sum(weights), weights)
	for _, k := range openers {
		weights[k]++
	}
	return weights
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
