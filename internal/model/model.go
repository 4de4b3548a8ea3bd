// Package model is the summarizer's model file and the built-in model.
package model

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"dppsum/internal/budget"
	"dppsum/internal/features"
	"dppsum/internal/modelfile"
	"dppsum/internal/topics"
)

// Header is the format and version that this program writes.
var Header = modelfile.Header{Format: "dppsum-summarizer", Version: 1}

// RecipeName names a set of features.
type RecipeName string

// The recipes.
const (
	Full  RecipeName = "full"
	Paper RecipeName = "paper"
)

// Model holds all that is needed to repeat a summary, and how it was learned.
type Model struct {
	modelfile.Header
	Recipe     RecipeName      `json:"recipe"`
	Training   Training        `json:"training"`
	Weights    []Weight        `json:"weights"`
	Similarity Similarity      `json:"similarity"`
	Search     Search          `json:"search"`
	Paper      *features.Paper `json:"paper,omitempty"`
	Concepts   *features.Full  `json:"concepts,omitempty"`

	theta []float64
}

// Weight is one entry of θ. A feature that has none weighs nothing.
type Weight struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// TFIDF names the similarity of plain tf-idf vectors.
const TFIDF = "tfidf"

// Similarity says how S is made: (cosine + ρ²) / (1 + ρ²).
type Similarity struct {
	Name       string  `json:"name"`
	Rho        float64 `json:"rho"`
	Dimensions int     `json:"dimensions"` // of a projection or factorization
}

// Search holds the settings of the decoders.
type Search struct {
	// LengthExponent is r in the greedy rule gain / cost^r.
	LengthExponent float64 `json:"length_exponent"`
	// BigramWeight is the worth of a matched word pair, in matched words.
	BigramWeight float64 `json:"bigram_weight"`
	// What a pick must bring for each of its words, and for being one more
	// sentence, in units of the greedy summary's worth per word.
	WordPrice     float64 `json:"word_price"`
	SentencePrice float64 `json:"sentence_price"`
	// MinResidual is the least share of a sentence that the other picks must leave unexplained.
	MinResidual float64 `json:"min_residual"`
	// Focus is how much more a sentence is worth when it is the closest to the query.
	Focus float64 `json:"focus"`
}

// Training records how a model came to be.
type Training struct {
	Corpora       []Corpus       `json:"corpora"`
	Init          string         `json:"init,omitempty"`
	Budget        *budget.Budget `json:"budget,omitempty"` // when it overrode the corpora's own
	Splitter      string         `json:"splitter"`
	Without       []string       `json:"without,omitempty"`
	NoLexicon     []string       `json:"no_lexicon,omitempty"`
	Seed          uint64         `json:"seed"`
	Optimizer     string         `json:"optimizer"`
	L2            float64        `json:"l2"`
	Iterations    int            `json:"iterations"`
	LogLikelihood float64        `json:"log_likelihood"` // the mean over clusters
}

// Corpus is one of the sets that a model was trained on.
type Corpus struct {
	Name     string `json:"name"`
	Clusters int    `json:"clusters"`
}

//go:embed builtin.json
var builtinJSON []byte

// Builtin returns the embedded model, which callers must not change.
var Builtin = sync.OnceValues(func() (*Model, error) {
	// Every run waits for this, so it skips the checks and passes that a user's file gets.
	m := new(Model)
	return m.checked("the built-in model", json.Unmarshal(builtinJSON, m))
})

// Load reads the model at path, or returns the built-in one when path is empty.
func Load(path string) (*Model, error) {
	if path == "" {
		return Builtin()
	}
	m := new(Model)
	return m.checked(path, modelfile.Read(path, Header, m))
}

func (m *Model) checked(name string, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	if err := m.Bind(); err != nil {
		return nil, fmt.Errorf("%s: damaged model: %w", name, err)
	}
	return m, nil
}

// Bind checks the model and readies it for use.
func (m *Model) Bind() error {
	var err error
	switch {
	case m.Recipe == Full && m.Concepts != nil:
		err = m.Concepts.Bind()
	case m.Recipe == Paper && m.Paper != nil:
		err = m.Paper.Check()
	default:
		err = fmt.Errorf("it lacks the data of a known recipe (its recipe is %q)", m.Recipe)
	}
	switch {
	case err != nil:
		return err
	case len(m.Weights) == 0:
		return errors.New("it has no weights")
	case !slices.Contains(Similarities(), m.Similarity.Name):
		return fmt.Errorf("unknown similarity %q", m.Similarity.Name)
	case m.Similarity.Dimensions < 1 || m.Similarity.Dimensions > 1024 || !within(10, m.Similarity.Rho):
		return errors.New("its similarity settings are out of range")
	case m.Search == (Search{}) || !within(1, m.Search.MinResidual) || !within(100, m.Search.LengthExponent, m.Search.BigramWeight, m.Search.WordPrice, m.Search.SentencePrice, m.Search.Focus):
		return errors.New("its search settings are missing or out of range")
	}
	names := m.Features().Names()
	m.theta = make([]float64, len(names))
	for _, weight := range m.Weights {
		index := slices.Index(names, weight.Name)
		if index < 0 {
			return fmt.Errorf("unknown feature %q", weight.Name)
		}
		m.theta[index] = weight.Value
	}
	return nil
}

func within(most float64, values ...float64) bool {
	return slices.Min(values) >= 0 && slices.Max(values) <= most
}

// Features returns the model's recipe.
func (m *Model) Features() features.Recipe {
	if m.Recipe == Paper {
		return m.Paper
	}
	return m.Concepts
}

// Theta returns the weights in the order of the recipe's names.
func (m *Model) Theta() []float64 { return m.theta }

// Similarities lists the names that Similarity.Name may take.
func Similarities() []string { return append([]string{TFIDF, topics.Projection}, topics.Methods()...) }
