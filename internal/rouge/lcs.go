package rouge

import "slices"

// subsequences is summary-level ROUGE-L. A reference token scores when some
// summary line aligns with it, and only while both cut texts have an unused
// copy of it. Time is the product of the two texts' lengths.
func (s *Scorer) subsequences(summary passage) Score {
	inSummary, inReference := make([]int32, len(s.stems)), make([]int32, len(s.stems))
	var aligner aligner
	hits, total := 0, 0
	for _, reference := range s.references {
		tally(inSummary, summary.tokens)
		tally(inReference, reference.tokens)
		for _, line := range reference.lines {
			total += len(line)
			aligned := make([]bool, len(line))
			for _, other := range summary.lines {
				aligner.mark(aligned, line, other)
			}
			for i, token := range line {
				if aligned[i] && inSummary[token] > 0 && inReference[token] > 0 {
					inSummary[token]--
					inReference[token]--
					hits++
				}
			}
		}
	}
	return newScore(hits, total, len(summary.tokens)*len(s.references))
}

func tally(counts []int32, tokens []Token) {
	clear(counts)
	for _, token := range tokens {
		counts[token]++
	}
}

// aligner keeps the dynamic programme's table between calls.
type aligner struct{ lengths []int32 }

// mark sets the positions of reference that lie on one longest subsequence it
// has in common with summary.
func (a *aligner) mark(aligned []bool, reference, summary []Token) {
	width := len(summary) + 1
	size := (len(reference) + 1) * width
	a.lengths = slices.Grow(a.lengths[:0], size)[:size]
	clear(a.lengths[:width])
	for i, token := range reference {
		above, row := a.lengths[i*width:][:width], a.lengths[(i+1)*width:][:width]
		length := int32(0)
		row[0] = 0
		for j, other := range summary {
			if length = max(length, above[j+1]); token == other {
				length = above[j] + 1
			}
			row[j+1] = length
		}
	}
	for i, j := len(reference), len(summary); i > 0 && j > 0; {
		switch {
		case reference[i-1] == summary[j-1]:
			i, j = i-1, j-1
			aligned[i] = true
		case a.lengths[(i-1)*width+j] >= a.lengths[i*width+j-1]:
			i--
		default:
			j--
		}
	}
}
