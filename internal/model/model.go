// Package model is the summarizer's model file and the built-in model.
package model

import (
	"errors"
	"fmt"
	"slices"

	"dppsum/internal/answer"
	"dppsum/internal/budget"
	"dppsum/internal/features"
	"dppsum/internal/modelfile"
	"dppsum/internal/topics"
)

// Header is the format and version that this program writes.
var Header = modelfile.Header{Format: "dppsum-summarizer", Version: 2}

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
	Recipe   RecipeName `json:"recipe"`
	Training Training   `json:"training"`
	// Budget is the length that it was trained for, and serves when no other is given.
	Budget     *budget.Budget  `json:"budget,omitempty"`
	Weights    []Weight        `json:"weights"`
	Similarity Similarity      `json:"similarity"`
	Search     Search          `json:"search"`
	Paper      *features.Paper `json:"paper,omitempty"`
	Concepts   *features.Full  `json:"concepts,omitempty"`
	// Answers finds what bears on a query. The built-in one serves a model that has none.
	Answers *answer.Model `json:"answers,omitempty"`

	theta []float64
	rater *features.Rater
}

// Weight is one entry of θ. A feature that has none weighs nothing.
type Weight struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// Besides these, S may come from a projection or a factorization.
const (
	TFIDF = "tfidf" // plain tf-idf vectors
	None  = "none"  // S = I
)

// Similarity says how S is made: (cosine + ρ²) / (1 + ρ²).
type Similarity struct {
	Name       string  `json:"name"`
	Rho        float64 `json:"rho"`
	Dimensions int     `json:"dimensions"` // of a projection or factorization
}

// Search holds the weights of the objective that the decoders climb:
//
//	Σ log q² + Diversity · log det S + Coverage · (covered concepts − prices)
//
// Coverage and the prices are counted in words of a good summary.
type Search struct {
	// Several applies to several documents on one subject, and One to any other input.
	Several Balance `json:"several_documents"`
	One     Balance `json:"one_document"`
	// BigramWeight is the worth of a matched word pair, in matched words.
	BigramWeight float64 `json:"bigram_weight"`
	// What a pick must bring for each of its words, and for being one more sentence.
	WordPrice     float64 `json:"word_price"`
	SentencePrice float64 `json:"sentence_price"`
	// Focus is the worth of a sentence that surely answers the query, in whole summaries.
	Focus float64 `json:"focus"`
	// Ratings scales what the ratings of sentences count for. At 0 none are made.
	Ratings float64 `json:"ratings"`
	// LengthExponent is r in gain / cost^r, the greedy rule where there is no coverage.
	LengthExponent float64 `json:"length_exponent"`
}

// Balance weighs two terms of the objective against log q².
type Balance struct {
	Diversity float64 `json:"diversity"`
	Coverage  float64 `json:"coverage"`
	// Margin is how far its log q² may lie below a typical pick's before that counts against a sentence.
	Margin float64 `json:"margin"`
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

// BuiltinName stands for the built-in model where a path is expected.
const BuiltinName = "built-in"

// Load reads the model at path. An empty path, like BuiltinName, gives the built-in one.
func Load(path string) (*Model, error) {
	if path == "" || path == BuiltinName {
		return Builtin()
	}
	var file storedModel
	err := modelfile.Read(path, Header, &file)
	if err != nil {
		return nil, err
	}
	m, err := file.migrate()
	if err != nil {
		return nil, fmt.Errorf("%s: damaged model: %w", path, err)
	}
	return m.checked(path, nil)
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
	case m.Search == (Search{}) || !m.Search.inRange():
		return errors.New("its search settings are missing or out of range")
	case m.Budget != nil && !m.Budget.Valid():
		return errors.New("its budget is not valid")
	}
	if m.Answers != nil {
		if err := m.Answers.Check(); err != nil {
			return fmt.Errorf("its answer model: %w", err)
		}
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

func (s Search) inRange() bool {
	return within(100, s.Several.Diversity, s.Several.Coverage, s.One.Diversity, s.One.Coverage, s.Several.Margin, s.One.Margin, s.BigramWeight, s.WordPrice, s.SentencePrice, s.Focus, s.Ratings, s.LengthExponent)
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
func Similarities() []string {
	return append([]string{TFIDF, None, topics.Projection}, topics.Methods()...)
}
