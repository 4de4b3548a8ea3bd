package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"dppsum/internal/features"
	"dppsum/internal/lexicon"
	"dppsum/internal/network"
	"dppsum/internal/oracle"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// table is the rows that a network could learn from in one example.
type table struct {
	width, outputs int
	fill           func(i int, row []float64)
	targets        []float64           // outputs for each row
	interest       func(i int) float64 // a row is drawn in proportion to this, and weighs its inverse
}

// rowSet is rows with the story that each comes from.
type rowSet struct {
	rows    []network.Example
	stories []int
	outputs int
}

// These bound the memory of training, whatever the size of a corpus. See effortFor.
const mostRows, mostRowsOfExample = 400_000, 5000

// drawRows samples rows in proportion to their example's weight.
func (t *trainer) drawRows(examples []*example, tableOf func(*example) table, random *rand.Rand) (set rowSet) {
	seed, share := random.Uint64(), min(mostRowsOfExample, t.effort*mostRows/float64(len(examples)))
	drawn := make([][]network.Example, len(examples))
	parallel.For(len(examples), func(at int) {
		e, random := examples[at], rand.New(rand.NewPCG(seed, uint64(at)))
		table := tableOf(e)
		if at == 0 {
			set.outputs = table.outputs
		}
		count, sum := len(table.targets)/table.outputs, 0.0
		for i := range count {
			sum += table.interest(i)
		}
		quota := e.weight * share
		for i := range count {
			copies := int(quota*table.interest(i)/sum + random.Float64())
			if copies == 0 {
				continue
			}
			values := make([]float64, table.width+table.outputs)
			row := network.Example{Row: values[:table.width], Target: values[table.width:], Weight: sum / float64(count) / table.interest(i)}
			table.fill(i, row.Row)
			copy(row.Target, table.targets[i*table.outputs:])
			for range copies {
				drawn[at] = append(drawn[at], row)
			}
		}
	})
	for at, rows := range drawn {
		set.stories = append(set.stories, slices.Repeat([]int{examples[at].story}, len(rows))...)
	}
	set.rows = slices.Concat(drawn...)
	return set
}

// concepts are the unigrams or the bigrams of a cluster.
type concepts interface {
	Len() int
	Count(i int) int
	Fill(i int, row []float64)
	Held(reference []textproc.Token) []int
}

// conceptRows teaches the share of references that hold a concept once, twice and so on.
func conceptRows(width, outputs int, conceptsOf func(*example) concepts) func(*example) table {
	return func(e *example) table {
		c := conceptsOf(e)
		targets := make([]float64, c.Len()*outputs)
		for _, reference := range e.references {
			for i, times := range c.Held(reference) {
				for k := range min(times, outputs) {
					targets[i*outputs+k] += 1 / float64(len(e.references))
				}
			}
		}
		// Concepts that are met only once are many and alike.
		const frequent = 9
		interest := func(i int) float64 { return math.Sqrt(float64(min(max(1, c.Count(i)), frequent))) }
		return table{width, outputs, c.Fill, targets, interest}
	}
}

func (e *example) sentences(l *lexicon.Lexicon) *features.Sentences {
	return features.NewSentences(e.candidates.Input(e.cluster.With(l)), e.candidates.Choices())
}

// A sentence's target is its density of matches, in standard deviations within its
// cluster. This range of them is mapped to the network's range of 0 to 1.
const lowestScore, scoreRange = -1.0, 5.0

func (e *example) sentenceTargets(s *features.Sentences) []float64 {
	matcher, targets := oracle.NewMatcher(e.references), make([]float64, s.Len())
	for k := range targets {
		targets[k] = matcher.Density(e.index.Text.TokensOf(int(s.Sentence(k))))
	}
	mean, deviation := stat.PopMeanStdDev(targets, nil)
	for k, density := range targets {
		targets[k] = max(0, min(1, ((density-mean)/(1e-9+deviation)-lowestScore)/scoreRange))
	}
	return targets
}

// sentenceInterest passes quickly over scraps and small talk, which are easy to tell.
func (e *example) sentenceInterest(s *features.Sentences, k int) float64 {
	if _, isCandidate := slices.BinarySearch(e.candidates.Sentences, s.Sentence(k)); isCandidate {
		return 1
	}
	return 0.3
}

func sentenceRows(sentencesOf func(*example) *features.Sentences) func(*example) table {
	width := len(features.SentenceNames())
	return func(e *example) table {
		s := sentencesOf(e)
		return table{width, 1, s.Fill, e.sentenceTargets(s), func(k int) float64 { return e.sentenceInterest(s, k) }}
	}
}
