package infer

import (
	"cmp"
	"fmt"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// Summarize chooses one summary for all the documents of a text.
func Summarize(text *textproc.Text, m *model.Model, r Request) (*Summary, error) {
	task, err := NewTask(text, r)
	if err != nil {
		return nil, err
	}
	if err := task.require(r.Require, m); err != nil {
		return nil, err
	}
	summary := &Summary{Text: text, Quality: make([]float64, len(text.Sentences)), Notes: task.notes}
	if len(task.candidates) == 0 {
		summary.Notes = append(summary.Notes, "nothing is new beside what was already seen")
		return summary, nil
	}
	sections, err := parallel.Map(task.sections(), func(cut section) ([]Pick, error) {
		return task.within(cut).choose(m, r, int(cut.from), summary.Quality)
	})
	if err != nil {
		return nil, err
	}
	summary.Picks = slices.Concat(sections...)
	// Each section's best comes before any section's second best.
	slices.SortStableFunc(summary.Picks, func(a, b Pick) int { return cmp.Compare(a.Rank, b.Rank) })
	for i := range summary.Picks {
		summary.Picks[i].Rank, summary.Picks[i].Text = i+1, text.String(summary.Picks[i].Sentence)
	}
	if task.overlong {
		best := &summary.Picks[0]
		best.Text, best.Cut = textproc.Cut(best.Text, task.Limit), true
		summary.Notes = append(summary.Notes, fmt.Sprintf("no sentence fits in %v, so the best one was cut", task.budget))
	}
	if r.Explain {
		countSupport(text, summary.Picks)
	}
	task.arrange(summary.Picks, r.Order)
	return summary, nil
}

// choose solves a task whose first sentence is the offset-th of the whole text,
// and writes the qualities that it finds.
func (t *Task) choose(m *model.Model, r Request, offset int, qualities []float64) ([]Pick, error) {
	if len(t.candidates) == 0 {
		return nil, nil
	}
	g, err := newGround(t, features.NewCluster(t.Input, m.Features().Background()), m, r.Similarity)
	if err != nil {
		return nil, err
	}
	chosen, err := g.decode(r.Decoder, r.Seed)
	if err != nil {
		return nil, err
	}
	for item, sentence := range g.Sentences {
		qualities[offset+int(sentence)] = g.quality[item]
	}
	picks := make([]Pick, len(chosen))
	for rank, item := range g.ranked(chosen) {
		picks[rank] = Pick{Sentence: offset + int(g.Sentences[item]), Rank: rank + 1, Quality: g.quality[item], gist: g.Gist[item]}
		if r.Explain {
			picks[rank].Reasons = g.reasons(item)
		}
	}
	return picks, nil
}
