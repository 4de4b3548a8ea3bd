package features

import (
	"fmt"
	"math"
	"sync"

	"gonum.org/v1/gonum/stat"

	"dppsum/internal/network"
	"dppsum/internal/textproc"
)

// Full is the recipe with the concept model: networks that give each word and
// word pair of the input its probability of being in a reference.
type Full struct {
	Unigrams *network.Net `json:"unigrams"`
	Bigrams  *network.Net `json:"bigrams"`
	Lexicon  *Lexicon     `json:"lexicon,omitempty"`
}

var (
	unigramNames = sync.OnceValue(UnigramNames)
	bigramNames  = sync.OnceValue(BigramNames)
	fullNames    = sync.OnceValue(func() []string { return namesOf(new(fullSentence).describe) })
)

// Bind checks networks that were read from a file, and readies them.
func (f *Full) Bind() error {
	if f.Unigrams == nil || f.Bigrams == nil {
		return fmt.Errorf("a concept network is missing")
	}
	if err := f.Unigrams.Bind(unigramNames(), Repeats); err != nil {
		return fmt.Errorf("the unigram network: %w", err)
	}
	if err := f.Bigrams.Bind(bigramNames(), 1); err != nil {
		return fmt.Errorf("the bigram network: %w", err)
	}
	return nil
}

// Names implements Recipe.
func (f *Full) Names() []string { return fullNames() }

// Background implements Recipe: idf comes from the input itself.
func (f *Full) Background() *Frequencies { return nil }

// Pair judges the unigrams, and so finds the bigrams.
func (f *Full) Pair(u *Unigrams) *Bigrams {
	return NewBigrams(u, f.Unigrams.Predict(u.Len(), len(unigramNames()), u.Fill))
}

// Describe implements Recipe.
func (f *Full) Describe(c *Cluster, choices Choices) Ground {
	return f.Ground(f.Pair(NewUnigrams(c, choices, f.Lexicon)))
}

// Ground judges the bigrams and describes the sentences that hold them.
func (f *Full) Ground(b *Bigrams) Ground {
	c, sentences := b.unigrams.cluster, b.choices.Sentences
	coverage := newCoverage(b, f.Bigrams.Predict(b.Len(), len(bigramNames()), b.Fill))
	described, gist := make([]fullSentence, len(sentences)), make([]float64, len(sentences))
	for i, index := range sentences {
		sentence := &c.Text.Sentences[index]
		var words, pairs float64
		words, pairs, gist[i] = coverage.alone(i)
		length := float64(sentence.Size.Words)
		described[i] = fullSentence{
			standard:  [...]float64{words, words / length, pairs, pairs / length, c.Centrality[index], c.Relevance[index]},
			logLength: math.Log(length / 20), position: sentence.Position, traits: sentence.Traits,
			pronouns: float64(c.countClass(int(index), textproc.Pronoun)),
			room:     math.Log(c.Words / float64(len(sentences))), oneUnit: b.unigrams.shape.oneUnit,
		}
	}
	standardize(described)
	features := table(len(sentences), len(fullNames()), func(r *row, i int) { described[i].describe(r) })
	return Ground{Sentences: sentences, Features: features, Gist: gist, Coverage: coverage}
}

// fullSentence is what the full recipe's sentence features are made of.
type fullSentence struct {
	standard                           [6]float64 // measures that are standardized within the ground set
	logLength, pronouns, room, oneUnit float64
	position                           int32
	traits                             textproc.Traits
}

func standardize(sentences []fullSentence) {
	values := make([]float64, len(sentences))
	for k := range sentences[0].standard {
		for i := range sentences {
			values[i] = sentences[i].standard[k]
		}
		mean, deviation := stat.PopMeanStdDev(values, nil)
		for i := range sentences {
			sentences[i].standard[k] = 0
			if deviation > 1e-9*mean {
				sentences[i].standard[k] = (values[i] - mean) / deviation
			}
		}
	}
}

func (s *fullSentence) describe(r *row) {
	r.put("constant", 1)
	r.put("budget_per_sentence", s.room)
	r.put("key_words", s.standard[0])
	r.put("key_word_density", s.standard[1])
	r.put("key_phrases", s.standard[2])
	r.put("key_phrase_density", s.standard[3])
	r.put("centrality", s.standard[4])
	r.put("query_relevance", s.standard[5])
	r.put("log_length", s.logLength)
	r.put("log_length_squared", s.logLength*s.logLength)
	r.flag("first_sentence", s.position == 0)
	r.put("earliness", 1/math.Sqrt(1+float64(s.position)))
	r.put("earliness_in_one_document", s.oneUnit/math.Sqrt(1+float64(s.position)))
	r.put("one_document", s.oneUnit)
	r.flag("quotation", s.traits.Has(textproc.HasQuote|textproc.InsideQuote))
	r.put("pronouns", min(3, s.pronouns))
	r.flag("leaning_opener", s.traits.Has(textproc.Leans))
	r.flag("question", s.traits.Has(textproc.Question))
	r.flag("unfinished", s.traits.Has(textproc.Unfinished))
}
