package rouge

import (
	"math/bits"
	"slices"
)

// subsequence is ROUGE-L: the longest common subsequence of the two whole texts.
func (s *Scorer) subsequence(summary cutText) []matches {
	all := make([]matches, len(s.references))
	for i, reference := range s.references {
		s.aligner.prepare(reference.tokens, len(s.stems))
		all[i] = matches{s.aligner.length(summary.tokens), len(reference.tokens), len(summary.tokens)}
	}
	return all
}

// lineSubsequences is ROUGE-Lsum. A reference token scores when some summary line
// aligns with it, and only while both cut texts have an unused copy of it.
func (s *Scorer) lineSubsequences(summary cutText) []matches {
	inSummary, inReference := make([]int32, len(s.stems)), make([]int32, len(s.stems))
	all := make([]matches, len(s.references))
	for r, reference := range s.references {
		tally(inSummary, summary.tokens)
		tally(inReference, reference.tokens)
		all[r].inSummary = len(summary.tokens)
		for _, line := range reference.lines {
			all[r].inReference += len(line)
			aligned := make([]bool, len(line))
			s.aligner.prepare(line, len(s.stems))
			for _, other := range summary.lines {
				s.aligner.mark(aligned, other)
			}
			for i, token := range line {
				if aligned[i] && inSummary[token] > 0 && inReference[token] > 0 {
					inSummary[token]--
					inReference[token]--
					all[r].hits++
				}
			}
		}
	}
	return all
}

func tally(counts []int32, tokens []Token) {
	clear(counts)
	for _, token := range tokens {
		counts[token]++
	}
}

// aligner finds longest common subsequences with one reference, 64 of its tokens
// at a time (the bit-vector method of Crochemore and others). A column of the
// usual table is a bit for each reference token, which is clear where the length grows.
type aligner struct {
	reference []Token
	words     int      // in a column
	slots     []int32  // for each token, where its mask starts; 0 if the reference lacks it
	masks     []uint64 // for each token of the reference, the places that it has
	columns   []uint64
}

func (a *aligner) prepare(reference []Token, vocabulary int) {
	for _, token := range a.reference {
		a.slots[token] = 0
	}
	a.slots = append(a.slots, make([]int32, vocabulary-len(a.slots))...)
	a.reference, a.words = reference, (len(reference)+63)/64
	a.masks = append(a.masks[:0], make([]uint64, a.words)...)
	for i, token := range reference {
		if a.slots[token] == 0 {
			a.slots[token] = int32(len(a.masks))
			a.masks = append(a.masks, make([]uint64, a.words)...)
		}
		a.masks[int(a.slots[token])+i/64] |= 1 << (i % 64)
	}
}

// firstColumn makes room for count columns, and returns the one before any summary token.
func (a *aligner) firstColumn(count int) []uint64 {
	a.columns = slices.Grow(a.columns[:0], count*a.words)[:count*a.words]
	for w := range a.words {
		a.columns[w] = ^uint64(0)
	}
	return a.columns[:a.words]
}

// advance computes the column after a summary token. The two columns may be the same.
func (a *aligner) advance(next, column []uint64, token Token) {
	mask := a.masks[a.slots[token]:]
	var carry uint64
	for w, flat := range column {
		var sum uint64
		sum, carry = bits.Add64(flat, flat&mask[w], carry)
		next[w] = sum | flat&^mask[w]
	}
}

func (a *aligner) length(summary []Token) (length int) {
	column := a.firstColumn(1)
	for _, token := range summary {
		if a.slots[token] != 0 {
			a.advance(column, column, token)
		}
	}
	for _, flat := range column {
		length += bits.OnesCount64(^flat)
	}
	return length
}

// mark sets the positions of the reference that lie on one longest subsequence
// it has in common with summary: the one that ROUGE-1.5.5 and rouge-score choose.
func (a *aligner) mark(aligned []bool, summary []Token) {
	column := a.firstColumn(len(summary) + 1)
	for j, token := range summary {
		next := a.columns[(j+1)*a.words:][:a.words]
		a.advance(next, column, token)
		column = next
	}
	for i, j := len(a.reference)-1, len(summary); i >= 0 && j > 0; {
		switch {
		case a.reference[i] == summary[j-1]:
			aligned[i] = true
			i, j = i-1, j-1
		case a.columns[j*a.words+i/64]>>(i%64)&1 == 1:
			i--
		default:
			j--
		}
	}
}
