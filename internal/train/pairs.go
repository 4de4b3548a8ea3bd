package train

import (
	"math"

	"dppsum/internal/features"
	"dppsum/internal/hashtable"
	"dppsum/internal/lexicon"
	"dppsum/internal/textproc"
)

// pairStats is what the examples of each part tell of a word pair that references use.
type pairStats struct {
	phrase  string
	parts   [lexiconParts]wordStats
	stories [lexiconParts]storyCount // of those whose text and references both hold it
}

// learnPairs adds to the lists of lift the word pairs that references often take from their texts.
func learnPairs(examples []*example, lists *byPart[map[string]lexicon.Weights]) {
	// Chance explains about this share of a pair's use, and priorWeight keeps a rare pair's lift near 0.
	const usualRatio, priorWeight = 0.2, 2
	byKey := map[uint64]*pairStats{}
	var all []*pairStats
	for _, e := range examples {
		weight := min(1, e.weight) / float64(len(e.references))
		for _, cue := range e.copiedPairs() {
			stats := byKey[cue.Key]
			if stats == nil {
				stats = &pairStats{phrase: e.cluster.Phrase(cue)}
				byKey[cue.Key], all = stats, append(all, stats)
			}
			stats.parts[partOf(e)].observed += weight
			stats.stories[partOf(e)].add(e.story)
		}
	}
	for _, e := range examples {
		counts, text := map[*pairStats]float64{}, e.index.Text
		for at := 1; at < len(text.Tokens); at++ {
			if stats := byKey[e.cluster.Pair(text.Tokens[at-1], text.Tokens[at]).Key]; stats != nil {
				counts[stats]++
			}
		}
		share := e.referenceLength() / float64(len(text.Tokens))
		for stats, count := range counts {
			stats.parts[partOf(e)].expected -= min(1, e.weight) * math.Expm1(-count*share)
		}
	}
	for skipped, list := range lists {
		for _, stats := range all {
			var sum wordStats
			stories := int32(0)
			for part := range lexiconParts {
				if part != skipped {
					sum.add(stats.parts[part], 1)
					stories += stats.stories[part].count
				}
			}
			lift := tenths(math.Log((sum.observed/usualRatio + priorWeight) / (sum.expected + priorWeight)))
			if stories >= leastStories && lift != 0 {
				list[lexicon.Lift.String()][stats.phrase] = lift
			}
		}
	}
}

// copiedPairs returns the pairs that the text shares with a reference, once for each reference.
func (e *example) copiedPairs() (pairs []features.Cue) {
	text := e.index.Text
	inText := hashtable.New(len(text.Tokens))
	for at := 1; at < len(text.Tokens); at++ {
		inText.Add(e.cluster.Pair(text.Tokens[at-1], text.Tokens[at]).Key, 0)
	}
	isKnown := func(token textproc.Token) bool { return int(token.Term()) < len(text.Vocabulary.Terms) }
	for _, reference := range e.references {
		met := hashtable.New(len(reference))
		for at := 1; at < len(reference); at++ {
			if !isKnown(reference[at-1]) || !isKnown(reference[at]) {
				continue
			}
			cue := e.cluster.Pair(reference[at-1], reference[at])
			_, found := inText.Get(cue.Key)
			if _, isNew := met.Add(cue.Key, 0); found && isNew {
				pairs = append(pairs, cue)
			}
		}
	}
	return pairs
}

func (e *example) referenceLength() (mean float64) {
	for _, reference := range e.references {
		mean += float64(len(reference)) / float64(len(e.references))
	}
	return mean
}
