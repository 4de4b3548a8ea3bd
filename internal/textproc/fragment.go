package textproc

import (
	"slices"
	"strings"
)

// Lengths in letters. A sentence past its limit is cut into fragments of about the ideal.
const (
	longestSentence     = 1000
	longestUnpunctuated = 280
	shortestFragment    = 60
	idealFragment       = 130
	longestFragment     = 220
)

// letters is how many Latin letters r is worth.
func letters(r rune) int {
	if r >= 0x2e80 {
		return 3
	}
	return 1
}

// lettersAfter counts a run of white space as one letter, as it is printed.
func lettersAfter(previous, r rune) int {
	if r <= ' ' && previous <= ' ' {
		return 0
	}
	return letters(r)
}

// isTooLong reports whether a sentence is too long to be one.
func isTooLong(sentence string) bool {
	if len(sentence) <= longestUnpunctuated {
		return false
	}
	limit := longestSentence
	if !slices.ContainsFunc([]string{",", ";", "，", "、", "،"}, func(mark string) bool { return strings.Contains(sentence, mark) }) {
		limit = longestUnpunctuated
		r := lastRune(sentence)
		if isTerminator(r) || isCloser(r) {
			limit *= 2
		}
	}
	if len(sentence) <= limit {
		return false
	}
	var previous rune
	for _, r := range sentence {
		previous, limit = r, limit-lettersAfter(previous, r)
		if limit < 0 {
			return true
		}
	}
	return false
}

// fragmentEnd picks the end of the fragment that starts at start: after
// punctuation, else before a word that opens a clause, else at a space.
func (l *lexicon) fragmentEnd(text string, start int) int {
	best, bestScore, length := 0, 0, 0
	var previous rune
	var after entry
	for i, r := range text[start:] {
		i += start
		if length > longestFragment {
			if best == 0 {
				return i
			}
			return best
		}
		gap := r == ' ' && previous != ' ' || r == '\n' || previous == '，' || previous == '、' || previous == '；'
		if gap && length >= shortestFragment && len(text)-i >= shortestFragment {
			before := after
			after = l.lookUp(wordAt(text, skipSpace(text, i)))
			if best == 0 {
				before = l.lookUp(wordBefore(text[:i]))
			}
			score := 1000 + cutScore(before, previous, r, after) - max(length-idealFragment, idealFragment-length)
			if score > bestScore {
				best, bestScore = i, score
			}
		}
		previous, length = r, length+lettersAfter(previous, r)
	}
	return len(text)
}

// cutScore rates a cut between two words by how far from the ideal length it is worth going, in letters.
func cutScore(before entry, previous, gap rune, after entry) int {
	score := 0
	switch previous {
	case ';', '；', '.', '?', '!':
		return 400
	case ':', '—':
		score = 200
	case ',', '，', '،':
		score = 150
	}
	if after.uses&clauseOpener != 0 {
		score += 100
	} else if after.uses&finiteVerb != 0 {
		score -= 40
	}
	if before.uses&(linking|clauseOpener|finiteVerb) != 0 {
		score -= 150
	} else if before.class.Has(Stop) {
		score -= 40
	}
	if gap == '\n' {
		score += 20
	}
	return score
}
