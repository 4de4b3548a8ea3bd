package rouge

import "slices"

// gram is a pair of tokens, or one token alone.
type gram uint64

func pair(first, second Token) gram { return gram(first+1)<<32 | gram(second) }

// appendGrams lists what a metric other than L and Lsum counts.
func appendGrams(grams []gram, metric Metric, tokens []Token) []gram {
	reach := [Metrics]int{R2: 1, SU4: 5}[metric] // how far on a pair's second token may be
	grams = slices.Grow(grams, (1+reach)*len(tokens))
	for i, token := range tokens {
		later := tokens[i+1:]
		// ROUGE-1.5.5's SU4 leaves out the unigram of the last token.
		if metric == R1 || metric == SU4 && len(later) > 0 {
			grams = append(grams, gram(token))
		}
		for _, second := range later[:min(reach, len(later))] {
			grams = append(grams, pair(token, second))
		}
	}
	return grams
}

// gramCounter is the scratch memory of overlap.
type gramCounter struct {
	grams        []gram
	rows         map[gram]int32 // the summary's grams, as indexes into counts and left
	counts, left []int32
}

// overlap matches tokens as they are, with no cut, by R1, R2 or SU4.
func (s *Scorer) overlap(metric Metric, tokens []Token) []matches {
	c := &s.counter
	c.grams, c.counts = appendGrams(c.grams[:0], metric, tokens), c.counts[:0]
	clear(c.rows)
	if c.rows == nil {
		c.rows = make(map[gram]int32, len(c.grams))
	}
	for _, g := range c.grams {
		row, ok := c.rows[g]
		if !ok {
			row = int32(len(c.counts))
			c.counts = append(c.counts, 0)
			c.rows[g] = row
		}
		c.counts[row]++
	}
	all, inSummary := make([]matches, len(s.references)), len(c.grams)
	for i, reference := range s.references {
		c.grams = appendGrams(c.grams[:0], metric, reference.tokens)
		c.left = append(c.left[:0], c.counts...)
		all[i] = matches{0, len(c.grams), inSummary}
		for _, g := range c.grams {
			row, ok := c.rows[g]
			if ok && c.left[row] > 0 {
				c.left[row]--
				all[i].hits++
			}
		}
	}
	return all
}
