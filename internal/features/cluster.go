package features

import (
	"math"

	"dppsum/internal/hashtable"
	"dppsum/internal/lexicon"
	"dppsum/internal/memory"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Cluster is what is known of a text before any request. It costs a few passes
// over the text, and a few numbers for each sentence and term.
type Cluster struct {
	Text *textproc.Text
	// Muted marks the sentences that say nothing about what matters: apparatus
	// and word-for-word repeats.
	Muted      []bool
	IDF        []float64 // by term; 0 for a stop word
	Centrality []float64 // each sentence's mean tf-idf cosine to them all

	lexicon  *lexicon.Lexicon // nil if there is none for the language
	keys     []uint64         // by term, for the lexicon
	usage    []usage          // by term
	wordCues []float32        // by sentence: the sum of the cues of its single words

	sentences, tokens, units float64 // of what is not muted
	meanCentrality           float64
}

// usage is what the lexicon says of a word.
type usage struct{ cue, commonness, lift, kindLift float32 }

// tiny keeps a ratio finite when a text has no content word, or none of the query.
const tiny = 1e-12

// sampleSentences is how many are enough to tell the mean of a text's vectors.
const sampleSentences = 4000

// NewCluster weighs words by background, or if that is nil by their rarity
// among the text's own sentences.
func NewCluster(text *textproc.Text, muted []bool, background *Frequencies) *Cluster {
	c := &Cluster{Text: text, Muted: muted}
	lastUnit := int32(-1)
	for i := range text.Sentences {
		if s := &text.Sentences[i]; !muted[i] {
			c.sentences++
			c.tokens += float64(s.EndToken - s.FirstToken)
			c.units += indicator(s.Unit != lastUnit)
			lastUnit = s.Unit
		}
	}
	// An excerpt can be nothing but a required line of apparatus.
	c.sentences, c.tokens, c.units = max(1, c.sentences), max(1, c.tokens), max(1, c.units)
	c.weighTerms(background)
	c.Centrality = c.cosines(c.centroid())
	c.meanCentrality = c.mean(c.Centrality)
	return c
}

func (c *Cluster) weighTerms(background *Frequencies) {
	terms := c.Text.Vocabulary.Terms
	if background != nil {
		c.IDF = background.IDF(c.Text.Vocabulary)
	} else {
		c.IDF = tfidf.Weights(c.holders(), int(c.sentences))
	}
	c.keys = make([]uint64, len(terms))
	for id := range terms {
		c.keys[id] = hashtable.KeyOf(cueStem(&terms[id]))
		if terms[id].Class.Has(textproc.Stop) {
			c.IDF[id] = 0
		}
	}
}

// holders counts the sentences that hold each term.
func (c *Cluster) holders() []float64 {
	type count struct{ holders, last int32 }
	counts := memory.Table[count](len(c.Text.Vocabulary.Terms))
	for i, muted := range c.Muted {
		if muted {
			continue
		}
		for _, token := range c.Text.TokensOf(i) {
			n := &counts[token.Term()]
			n.holders += oneIf(n.last != int32(i+1))
			n.last = int32(i + 1)
		}
	}
	holders := make([]float64, len(counts))
	for id, n := range counts {
		holders[id] = float64(n.holders)
	}
	return holders
}

// centroid is the mean of the sentences' unit vectors.
func (c *Cluster) centroid() []float64 {
	sum, count := memory.Table[float64](len(c.IDF)), 0.0
	stride, met := 1+int(c.sentences)/sampleSentences, 0
	for i, muted := range c.Muted {
		if muted {
			continue
		}
		if met++; met%stride == 0 {
			c.addUnitVector(sum, c.Text.TokensOf(i))
			count++
		}
	}
	for id := range sum {
		sum[id] /= max(1, count)
	}
	return sum
}

// A word that a sentence repeats counts in its length as two different words
// would. That is close enough, and spares building a vector for each sentence.
func (c *Cluster) addUnitVector(sum []float64, tokens []textproc.Token) {
	squared := tiny
	for _, token := range tokens {
		squared += c.IDF[token.Term()] * c.IDF[token.Term()]
	}
	scale := 1 / math.Sqrt(squared)
	for _, token := range tokens {
		sum[token.Term()] += scale * c.IDF[token.Term()]
	}
}

// chunkSentences is the share of a pass that one core takes at a time.
const chunkSentences = 4096

// cosines returns the product of each sentence's unit vector with a vector.
func (c *Cluster) cosines(vector []float64) []float64 {
	products := make([]float64, len(c.Muted))
	parallel.Chunks(len(products), chunkSentences, func(from, to int) {
		for i := from; i < to; i++ {
			if c.Muted[i] {
				continue
			}
			product, squared := 0.0, tiny
			for _, token := range c.Text.TokensOf(i) {
				weight := c.IDF[token.Term()]
				product += weight * vector[token.Term()]
				squared += weight * weight
			}
			products[i] = product / math.Sqrt(squared)
		}
	})
	return products
}

// mean is over the sentences that are not muted. It is never 0.
func (c *Cluster) mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return max(tiny, sum/c.sentences)
}

// Relevance returns each sentence's cosine to a query, whose terms are the text's.
func (c *Cluster) Relevance(query []textproc.Token) []float64 {
	if len(query) == 0 {
		return nil
	}
	vector := make([]float64, len(c.IDF))
	c.addUnitVector(vector, query)
	return c.cosines(vector)
}

// ScreenScore is a rough and cheap guess at a sentence's worth in a summary of
// about that many words. A huge input is narrowed by it before the networks judge.
func (c *Cluster) ScreenScore(sentence int32, words float64) float64 {
	// A cue of one standard deviation is worth about as much as the mean centrality.
	const cueWeight, leadWeight = 2, 3
	s := &c.Text.Sentences[sentence]
	length := math.Sqrt(max(1, float64(s.EndToken-s.FirstToken)/words*2))
	score := c.Centrality[sentence]/c.meanCentrality/length + leadWeight/(2+float64(s.Position))
	if c.lexicon != nil {
		score += cueWeight * float64(c.wordCues[sentence])
	}
	return score
}
