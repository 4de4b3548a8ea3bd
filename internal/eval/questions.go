package eval

import (
	"slices"
	"strings"
	"unicode"

	"dppsum/internal/corpus"
	"dppsum/internal/document"
)

// Kept says how much of what answers a question is in the summaries. Each is a
// mean over the clusters that state it, and nil if none does.
type Kept struct {
	Answers  *Estimate `json:"answers,omitzero"`  // the share of summaries that hold one of the answers
	Evidence *Estimate `json:"evidence,omitzero"` // the share of the evidence that a summary holds
}

// ClusterKept is Kept for one summary.
type ClusterKept struct {
	Answers  *float64 `json:"answers,omitzero"`
	Evidence *float64 `json:"evidence,omitzero"`
}

// keptIn looks at the whole summary, since no scoring cut is needed where a budget holds.
func keptIn(summary string, c *corpus.Cluster) ClusterKept {
	if len(c.Answers)+len(c.Evidence) == 0 {
		return ClusterKept{}
	}
	summary = bare(summary)
	kept := ClusterKept{shareHeld(summary, c.Answers), shareHeld(summary, c.Evidence)}
	if kept.Answers != nil && *kept.Answers > 0 {
		*kept.Answers = 1
	}
	return kept
}

// shareHeld returns nil if there is nothing to look for.
func shareHeld(summary string, texts []string) *float64 {
	texts = slices.DeleteFunc(collect(texts, bare), func(text string) bool { return text == "" })
	if len(texts) == 0 {
		return nil
	}
	held := 0
	for _, text := range texts {
		if strings.Contains(summary, text) {
			held++
		}
	}
	return new(float64(held) / float64(len(texts)))
}

// bare removes letter case and white space.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, document.CleanText(text))
}

// newKept gives the means of first, or with a second system those of the differences.
func newKept(first, second []ClusterKept) Kept {
	estimate := func(part func(ClusterKept) *float64) *Estimate {
		var rows []figures
		for i, kept := range first {
			if part(kept) == nil {
				continue
			}
			row := figures{*part(kept)}
			if second != nil {
				row[0] -= *part(second[i])
			}
			rows = append(rows, row)
		}
		if rows == nil {
			return nil
		}
		var p figures
		if second != nil {
			p = pValues(rows)
		}
		return &estimates(rows, p)[0]
	}
	return Kept{
		Answers:  estimate(func(k ClusterKept) *float64 { return k.Answers }),
		Evidence: estimate(func(k ClusterKept) *float64 { return k.Evidence }),
	}
}
