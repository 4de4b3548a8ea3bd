package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/network"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// With their outputs, these hidden units fill whole vector registers.
const unigramHidden, bigramHidden = 29, 23

// fitConcepts trains the unigram network, then the bigram network that builds on
// it. describe repeats for an example what the networks were shown of it.
func (t *trainer) fitConcepts(examples []*example, weights []float64, random *rand.Rand) (full *features.Full, describe func(*example) (*features.Cluster, features.Ground), err error) {
	full = new(features.Full)
	var lexiconFor func(e *example) *features.Lexicon
	var start features.Full
	switch {
	case t.Init != nil:
		start = *t.Init.Concepts
		full.Lexicon, lexiconFor = start.Lexicon, func(*example) *features.Lexicon { return start.Lexicon }
	case slices.Contains(t.Without, features.LexiconGroup):
		lexiconFor = func(*example) *features.Lexicon { return nil }
	default:
		t.Progress("learning the lexicon")
		learned := learnLexicons(examples, t.NoLexicon)
		full.Lexicon, lexiconFor = learned.whole, func(e *example) *features.Lexicon {
			// Some examples go without, as every other language must.
			if e.story%6 == 1 {
				return nil
			}
			return learned.without[e.story%lexiconParts]
		}
	}
	unigrams := func(e *example) (*features.Cluster, *features.Unigrams) {
		cluster := features.NewCluster(e.task.Input, nil)
		return cluster, features.NewUnigrams(cluster, e.task.Choices(), lexiconFor(e))
	}

	clusters := len(examples)
	if t.Init == nil && !slices.Contains(t.Without, features.VariantsGroup) {
		examples, weights = t.withVariants(examples, weights, random)
	}
	t.Progress("learning which words matter")
	names := features.UnigramNames()
	rows := drawRows(examples, weights, len(names), features.Repeats, random, func(e *example) concepts { _, u := unigrams(e); return u })
	if full.Unigrams, err = t.fitNetwork(start.Unigrams, names, unigramHidden, rows, clusters, random); err != nil {
		return nil, nil, err
	}
	t.Progress("learning which word pairs matter")
	names = features.BigramNames()
	rows = drawRows(examples, weights, len(names), 1, random, func(e *example) concepts { _, u := unigrams(e); return full.Pair(u) })
	if full.Bigrams, err = t.fitNetwork(start.Bigrams, names, bigramHidden, rows, clusters, random); err != nil {
		return nil, nil, err
	}
	return full, func(e *example) (*features.Cluster, features.Ground) {
		cluster, u := unigrams(e)
		return cluster, full.Ground(full.Pair(u))
	}, nil
}

// fitNetwork starts from noise, or from start if that is set. The pull toward
// the prior weakens as clusters grow in number.
func (t *trainer) fitNetwork(start *network.Net, names []string, hidden int, rows []network.Example, clusters int, random *rand.Rand) (*network.Net, error) {
	if len(rows) == 0 {
		// Sentences of one word have no pairs.
		rows = []network.Example{{Row: make([]float64, len(names)), Target: []float64{0}}}
	}
	schedule := network.Schedule{Steps: min(8000, 500+50*clusters), Rate: 0.01, Decay: 0.03 / float64(clusters)}
	if start == nil {
		if slices.Contains(t.Without, features.HiddenGroup) {
			hidden = 0
		}
		start = network.New(names, t.without, hidden, rows, random)
	} else {
		schedule.Anchored, schedule.Rate, schedule.Decay = true, 0.003, 0.3/float64(clusters)
	}
	return start.Fit(names, rows, schedule, random)
}

// concepts are the unigrams or the bigrams of a cluster.
type concepts interface {
	Len() int
	Count(i int) int
	Fill(i int, row []float64)
	Held(reference []textproc.Token) []int
}

// maxRows bounds the memory of training, whatever the size of the corpus.
const maxRows = 400_000

// drawRows samples concepts in proportion to their cluster's weight. Those met
// only once are many and alike, so they are drawn less often and weigh more.
func drawRows(examples []*example, weights []float64, width, outputs int, random *rand.Rand, conceptsOf func(*example) concepts) []network.Example {
	seed := random.Uint64()
	drawn := make([][]network.Example, len(examples))
	parallel.For(len(examples), func(at int) {
		e, random := examples[at], rand.New(rand.NewPCG(seed, uint64(at)))
		c := conceptsOf(e)
		targets := make([]float64, c.Len()*outputs)
		for _, reference := range e.references {
			for i, times := range c.Held(reference) {
				for k := range min(times, outputs) {
					targets[i*outputs+k] += 1 / float64(len(e.references))
				}
			}
		}
		interest := func(i int) float64 { return math.Sqrt(float64(min(max(1, c.Count(i)), 9))) }
		sum := 0.0
		for i := range c.Len() {
			sum += interest(i)
		}
		quota := weights[at] * min(5000, maxRows/float64(len(examples)))
		for i := range c.Len() {
			copies := int(quota*interest(i)/sum + random.Float64())
			if copies == 0 {
				continue
			}
			values := make([]float64, width+outputs)
			row := network.Example{Row: values[:width], Target: values[width:], Weight: sum / float64(c.Len()) / interest(i)}
			c.Fill(i, row.Row)
			copy(row.Target, targets[i*outputs:])
			for range copies {
				drawn[at] = append(drawn[at], row)
			}
		}
	})
	return slices.Concat(drawn...)
}
