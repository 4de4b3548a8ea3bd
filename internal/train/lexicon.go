package train

import (
	"maps"
	"math"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/textproc"
)

// wordStats sums what stories tell of one stem. Each story has a total weight of 1.
type wordStats struct {
	presence float64 // the chance that a stretch of an article's length holds it
	observed float64 // the share of references that hold it, when the input does
	expected float64 // that share, if references drew their words from the input at random
}

// lexiconParts is how many parts the stories are split into. An example is
// described by a lexicon from the other parts, as a new input will be; otherwise
// the networks would learn to trust it too far.
const lexiconParts = 7

// lexicons learns the words of the examples' main language.
type lexicons struct {
	whole   *features.Lexicon
	without [lexiconParts]*features.Lexicon
}

// leastStories is how many it takes to tell a language's words from a topic's.
const leastStories = 50

func learnLexicons(examples []*example, barred []string) lexicons {
	examples = slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return slices.Contains(barred, e.Corpus) })
	speakers := map[string]int{}
	for _, e := range examples {
		speakers[e.task.Text.Language]++
	}
	language := ""
	for _, candidate := range slices.Sorted(maps.Keys(speakers)) {
		if speakers[candidate] > speakers[language] {
			language = candidate
		}
	}
	examples = slices.DeleteFunc(examples, func(e *example) bool { return e.task.Text.Language != language })
	storySize := map[int]float64{}
	for _, e := range examples {
		storySize[e.story]++
	}
	var l lexicons
	if len(storySize) < leastStories {
		return l
	}
	stats, stories := map[string]*[lexiconParts]wordStats{}, [lexiconParts]float64{}
	for _, e := range examples {
		part, weight := e.story%lexiconParts, 1/storySize[e.story]
		stories[part] += weight
		for id, word := range e.wordStats() {
			stem := e.task.Text.Vocabulary.Terms[id].Stem
			if stats[stem] == nil {
				stats[stem] = new([lexiconParts]wordStats)
			}
			stats[stem][part].add(word, weight)
		}
	}
	l.whole = lexiconOf(language, stats, stories, -1)
	for part := range lexiconParts {
		l.without[part] = lexiconOf(language, stats, stories, part)
	}
	return l
}

func (s *wordStats) add(other wordStats, weight float64) {
	s.presence += weight * other.presence
	s.observed += weight * other.observed
	s.expected += weight * other.expected
}

// wordStats is indexed by term id.
func (e *example) wordStats() []wordStats {
	const articleTokens = 500
	text := e.task.Text
	stats, counts := make([]wordStats, len(text.Vocabulary.Terms)), make([]float64, len(text.Vocabulary.Terms))
	for _, token := range text.Tokens {
		counts[token.Term()]++
	}
	share, meanLength := 1/float64(len(e.references)), 0.0
	for _, reference := range e.references {
		meanLength += share * float64(len(reference))
		met := map[int32]bool{}
		for _, token := range reference {
			if term := token.Term(); int(term) < len(stats) && !met[term] {
				met[term] = true
				stats[term].observed += share
			}
		}
	}
	for id, count := range counts {
		rate := count / float64(len(text.Tokens))
		stats[id].presence, stats[id].expected = -math.Expm1(-rate*articleTokens), -math.Expm1(-rate*meanLength)
		if text.Vocabulary.Terms[id].Class.Has(textproc.Number) {
			stats[id] = wordStats{} // a year or a figure belongs to its time
		}
	}
	return stats
}

func lexiconOf(language string, stats map[string]*[lexiconParts]wordStats, stories [lexiconParts]float64, skipped int) *features.Lexicon {
	// A stem rarer than floor is not listed; prior pulls the lift of a rare one to zero.
	const floor, prior = 0.01, 1
	lexicon := &features.Lexicon{Language: language, Words: features.Usages{}}
	for stem, parts := range stats {
		var sum wordStats
		total := 0.0
		for part, word := range parts {
			if part != skipped {
				sum.add(word, 1)
				total += stories[part]
			}
		}
		if commonness := math.Log(sum.presence / total / floor); commonness > 0 {
			lexicon.Words[stem] = features.Usage{Commonness: tenths(commonness), Lift: tenths(math.Log((sum.observed + prior) / (sum.expected + prior)))}
		}
	}
	return lexicon
}

func tenths(x float64) float64 { return float64(int(math.Round(10*x))) / 10 }
