package infer

import (
	"context"

	"dppsum/internal/passage"
)

// Summarize chooses one summary for all the documents of the text.
func (x *Index) Summarize(ctx context.Context, r Request) (*Summary, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	go passage.Prepare(x.Text) // on a short run, this overlaps with the features
	c, err := x.Candidates(r)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Text: x.Text, Quality: map[int32]float64{}, Notes: c.notes}
	if len(c.Sentences) == 0 {
		return summary, nil
	}
	picks, order := c.choosePoints(summary), r.Order
	if len(picks) > 0 && order != Source {
		order = Rank // the points that most people make come first
	}
	if len(picks) == 0 {
		picks, err = c.choose(ctx, summary)
	}
	if err != nil {
		return nil, err
	}
	if len(picks) == 0 {
		picks = c.squeeze(summary)
	}
	summary.Picks = c.arrange(picks, order)
	c.countSupport(summary)
	c.enforceTokens(summary)
	return summary, ctx.Err()
}

func (c *Candidates) choose(ctx context.Context, summary *Summary) ([]Pick, error) {
	if c.isLong() {
		return c.solveSections(ctx, summary.Quality)
	}
	picks, err := c.solve(ctx, summary.Quality)
	if err != nil {
		return nil, err
	}
	outdated, later := c.corrections(picks)
	if len(outdated) == 0 {
		return picks, nil
	}
	return c.corrected(outdated, later).solve(ctx, summary.Quality)
}

func (c *Candidates) solve(ctx context.Context, quality map[int32]float64) ([]Pick, error) {
	grounds := c.groundsOf(c.all())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := c.newProblem(c.Sentences, grounds, float64(c.Limit.Capacity), nil)
	if err != nil {
		return nil, err
	}
	return p.solve(quality)
}

func (c *Candidates) all() part { return part{candidates: c.Sentences, share: 1} }
