package answer

// The features that depend on a passage's words in their order.

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"dppsum/internal/textproc"
)

// clauseWords is about how many content words a clause has.
const clauseWords = 8

// describeWords reads the passage's words, after those of its stem.
func (s *search) describeWords(r *row, p int32) {
	tokens := s.tokensOf(p)
	stem := s.passages[p].stem
	if stem != none {
		tokens = slices.Concat(s.tokensOf(stem), tokens)
	}
	var exact termSet
	var clause [clauseWords]termSet
	var names, numbers nearness
	var hasYear, hasMonth bool
	content := 0
	for i, token := range tokens {
		mark, class := s.marks[token.Term()], s.classes[token.Term()]
		if class.Has(textproc.Stop) {
			continue
		}
		content++
		clause[content%clauseWords] = 0
		switch {
		case mark.place > 0:
			term := termSet(1) << (mark.place - 1)
			clause[content%clauseWords] = term
			share := s.share(union(clause[:]))
			r[closeShare] = max(r[closeShare], share)
			names.meetMatch(content, share)
			numbers.meetMatch(content, share)
			if mark.isExact {
				exact |= term
				r[longestPhrase] = max(r[longestPhrase], s.phraseAround(tokens, i))
			}
		case class.Has(textproc.Number):
			numbers.meet(content)
			hasYear = hasYear || isYear(s.stemOf(token))
		case s.asks.number && isListed(numberStems, s.stemOf(token)):
			numbers.meet(content)
		case class.Has(textproc.Month):
			hasMonth = true
		case i > 0 && token&textproc.Capitalized != 0:
			names.meet(content)
		}
	}
	r[exactShare] = s.share(exact)
	r[pairShare] = s.sharedPairs(tokens)
	r[length] = math.Log(float64(1 + len(tokens)))
	r[newNames] = math.Log(float64(1 + names.count))
	r[hasNumber] = truth(numbers.count > 0)
	if s.asks.number || s.asks.time {
		r[numberNearMatch] = numbers.best
	} else {
		r[nameNearMatch] = names.best
	}
	r[timeGiven] = truth(s.asks.time) * (truth(hasYear) + truth(hasMonth))
	r[numberGiven] = truth(s.asks.number) * r[hasNumber]
	r[personGiven] = truth(s.asks.person) * r[newNames]
}

func (x *Index) stemOf(token textproc.Token) string {
	return x.text.Vocabulary.Terms[token.Term()].Stem
}

func union(sets []termSet) termSet {
	var all termSet
	for _, set := range sets {
		all |= set
	}
	return all
}

func isYear(number string) bool {
	number = strings.TrimSuffix(number, "s") // "1990s"
	return len(number) == 4 && "1000" <= number && number < "2100"
}

// nearness follows how near the words of one kind come to those of the query.
// Places count content words from 1.
type nearness struct {
	count           int
	last, lastMatch int     // places
	share           float64 // of the query, in the clause of the last match
	best            float64 // a clause's share over its distance from such a word
}

func (n *nearness) meet(place int) {
	n.count++
	n.last = place
	n.best = max(n.best, n.share/float64(place-n.lastMatch))
}

func (n *nearness) meetMatch(place int, share float64) {
	n.lastMatch, n.share = place, share
	if n.count > 0 {
		n.best = max(n.best, share/float64(place-n.last))
	}
}

// phraseAround returns the length of the longest phrase of the query, stop words
// included, that holds tokens[i], as a share of the query's length.
func (s *search) phraseAround(tokens []textproc.Token, i int) float64 {
	longest := 0
	for places := s.marks[tokens[i].Term()].positions; places != 0; places &= places - 1 {
		j := bits.TrailingZeros64(places)
		before, after := 0, 1
		for before < min(i, j) && tokens[i-before-1].Term() == s.sequence[j-before-1] {
			before++
		}
		for i+after < len(tokens) && j+after < len(s.sequence) && tokens[i+after].Term() == s.sequence[j+after] {
			after++
		}
		longest = max(longest, before+after)
	}
	return float64(longest) / float64(len(s.sequence))
}

// sharedPairs returns the share of the query's pairs of adjacent words, stop words included, that tokens has.
func (s *search) sharedPairs(tokens []textproc.Token) float64 {
	var shared uint64
	for i := 1; i < len(tokens); i++ {
		shared |= s.marks[tokens[i].Term()].positions & (s.marks[tokens[i-1].Term()].positions << 1)
	}
	return float64(bits.OnesCount64(shared)) / float64(max(1, len(s.sequence)-1))
}
