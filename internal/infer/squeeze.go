package infer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"dppsum/internal/budget"
	"dppsum/internal/passage"
)

// squeeze makes one line of the best candidate when none fits as it is. What
// governs it goes before it on that line, and the line is cut if it must be.
func (c *Candidates) squeeze(summary *Summary) []Pick {
	best, most := c.Sentences[0], math.Inf(-1)
	for _, sentence := range c.Sentences {
		quality := summary.Quality[sentence]
		if c.set.Grades[sentence] != passage.Fit || c.set.Leans(sentence) {
			quality /= 100 // only if there is nothing else
		}
		if quality > most {
			best, most = sentence, quality
		}
	}
	pick := Pick{Passage: c.inline(best)}
	pick.Rank, pick.Quality, pick.Reasons = 1, summary.Quality[best], []Reason{{"quality", 2 * math.Log(max(1e-50, most))}}
	if pick.Cost > c.Limit.Capacity {
		pick.Citation = ""
		pick.Text, pick.Cut = c.cut(pick.Text)
		pick.Cost = passage.CostOf(pick.Text, c.Limit)
	}
	if pick.Cut {
		note := "no sentence fits in %v, so the best one was cut"
		if c.isPointed() {
			note = "the best answer does not fit in %v, so it was cut"
		}
		summary.Notes = append(summary.Notes, fmt.Sprintf(note, c.request.Budget))
	} else if c.request.Cite && pick.Citation == "" {
		summary.Notes = append(summary.Notes, fmt.Sprintf("no citation fits in %v", c.request.Budget))
	}
	return []Pick{pick}
}

// cut shortens a line until it fits.
func (c *Candidates) cut(line string) (short string, wasCut bool) {
	if passage.CostOf(line, c.Limit) <= c.Limit.Capacity {
		return line, false
	}
	line = foldSpace(line)
	if c.Limit.Unit != budget.Tokens {
		return passage.Cut(line, c.Text.Language, c.Limit), true
	}
	// No token is much longer than this, and each try takes a tenth off.
	const longestToken = 16
	for size := min(len(line), longestToken*c.Limit.Capacity); ; size = size * 9 / 10 {
		short = passage.Cut(line, c.Text.Language, budget.Budget{Unit: budget.Bytes, Amount: float64(max(1, size))}.Limit(0))
		if size <= 1 || c.Limit.Tokenizer.Count(short) <= c.Limit.Capacity {
			return short, true
		}
	}
}

// enforceTokens counts the final text, since tokens can join across lines, and
// drops the last picks by rank in the rare case that it is over the limit.
func (c *Candidates) enforceTokens(summary *Summary) {
	for c.Limit.Unit == budget.Tokens && c.Limit.Tokenizer.Count(summary.String()) > c.Limit.Capacity && len(summary.Picks) > 1 {
		summary.Picks = slices.DeleteFunc(summary.Picks, func(pick Pick) bool { return pick.Rank == len(summary.Picks) })
	}
}

func foldSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
