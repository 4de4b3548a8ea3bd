// Package train learns a summarizer's model from clusters with reference summaries.
package train

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/dpp"
	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/network"
	"dppsum/internal/oracle"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
)

// Options steer training. The zero value trains the full recipe from nothing, by Newton's method.
type Options struct {
	Recipe    model.RecipeName
	Optimizer Optimizer
	// Init, if set, is the model to start from and shrink toward. InitName is for the record.
	Init       *model.Model
	InitName   string
	Similarity string
	Budget     budget.Budget // for the oracle, in place of the clusters' own
	Text       textproc.Options
	// Without names features, or groups of them, to leave out.
	Without []string
	// NoLexicon names corpora from which no word may learn anything of its own.
	NoLexicon []string
	Seed      uint64
	Progress  func(status string)
}

// Train returns the model of greatest penalized likelihood.
func Train(clusters []*corpus.Cluster, options Options) (*model.Model, error) {
	t, err := newTrainer(clusters, options)
	if err != nil {
		return nil, err
	}
	return t.fit(t.examples)
}

// trainer holds what the folds of a cross-validation share.
type trainer struct {
	Options
	examples []*example
	without  []string // Without, with its groups spelled out
}

func newTrainer(clusters []*corpus.Cluster, options Options) (*trainer, error) {
	t := &trainer{Options: options}
	t.Recipe, t.Optimizer = cmp.Or(t.Recipe, model.Full), cmp.Or(t.Optimizer, Newton)
	if t.Progress == nil {
		t.Progress = func(string) {}
	}
	switch {
	case len(clusters) == 0:
		return nil, errors.New("there are no clusters to train on")
	case t.Init != nil && t.Init.Recipe != t.Recipe:
		return nil, fmt.Errorf("the model to start from has the %s recipe, not the %s one", t.Init.Recipe, t.Recipe)
	}
	var err error
	if t.without, err = features.Expand(t.Without); err != nil {
		return nil, err
	}
	t.Progress(fmt.Sprintf("analysing %d clusters", len(clusters)))
	if t.examples, err = parallel.Map(clusters, t.newExample); err != nil {
		return nil, err
	}
	groupStories(t.examples)
	return t, nil
}

func (t *trainer) fit(examples []*example) (*model.Model, error) {
	m := t.newModel(examples)
	weights := balance(examples)
	var describe func(e *example) (*features.Cluster, features.Ground)
	var err error
	if t.Recipe == model.Paper {
		m.Paper, describe = t.fitPaper(examples)
	} else if m.Concepts, describe, err = t.fitConcepts(examples, weights, rand.New(rand.NewPCG(t.Seed, 1))); err != nil {
		return nil, err
	}

	t.Progress("finding oracle extracts")
	names := m.Features().Names()
	rule := oracle.Rule{Pairs: t.Recipe == model.Full}
	conditionals, err := parallel.Map(examples, func(e *example) (*dpp.Conditional, error) {
		cluster, ground := describe(e)
		similarity, err := e.task.Similarity(cluster, ground.Sentences, m.Similarity)
		if err != nil {
			return nil, err
		}
		for k, name := range names {
			if slices.Contains(t.without, name) {
				ground.Features.SetCol(k, make([]float64, len(ground.Sentences)))
			}
		}
		return dpp.NewConditional(ground.Features, similarity.Dense(), oracle.Extract(e.task, ground.Sentences, e.references, rule)), nil
	})
	if err != nil {
		return nil, err
	}

	goal := &objective{conditionals: conditionals, weights: weights, prior: make([]float64, len(names)), l2: m.Training.L2}
	if t.Init != nil {
		copy(goal.prior, t.Init.Theta())
	}
	theta, iterations, err := goal.maximize(t.Optimizer, t.Progress)
	if err != nil {
		return nil, err
	}
	m.Training.Iterations, m.Training.LogLikelihood = iterations, network.Round(goal.meanLogLikelihood(theta))
	for k, name := range names {
		if !slices.Contains(t.without, name) {
			m.Weights = append(m.Weights, model.Weight{Name: name, Value: network.Round(theta[k])})
		}
	}
	return m, m.Bind()
}

// The L2 penalty on θ, against the summed log-likelihood. Bin features are
// collinear, so it is never zero; toward a trusted start it is much stronger.
const l2, anchoredL2 = 0.1, 30

// newModel fills in all that is not learned.
func (t *trainer) newModel(examples []*example) *model.Model {
	m := &model.Model{
		Header: model.Header, Recipe: t.Recipe,
		Similarity: model.Similarity{Name: model.TFIDF, Rho: 0.3, Dimensions: 64},
		Search:     model.Search{LengthExponent: 0.5, BigramWeight: 2, WordPrice: 0.05, SentencePrice: 1, MinResidual: 0.3, Focus: 2},
		Training: model.Training{
			Splitter: string(cmp.Or(t.Text.Splitter, textproc.Rules)), Without: t.Without, NoLexicon: t.NoLexicon,
			Seed: t.Seed, Optimizer: string(t.Optimizer), L2: l2,
		},
	}
	if t.Init != nil {
		m.Similarity, m.Search = t.Init.Similarity, t.Init.Search
		m.Training.Init, m.Training.L2 = t.InitName, anchoredL2
	}
	m.Similarity.Name = cmp.Or(t.Similarity, m.Similarity.Name)
	if t.Budget.Unit != "" {
		m.Training.Budget = &t.Budget
	}
	for _, e := range examples {
		if last := len(m.Training.Corpora) - 1; last < 0 || m.Training.Corpora[last].Name != e.Corpus {
			m.Training.Corpora = append(m.Training.Corpora, model.Corpus{Name: e.Corpus})
		}
		m.Training.Corpora[len(m.Training.Corpora)-1].Clusters++
	}
	return m
}

// fitPaper takes idf and the corpus-wide bins from the examples, or keeps those of Init.
func (t *trainer) fitPaper(examples []*example) (*features.Paper, func(*example) (*features.Cluster, features.Ground)) {
	paper := new(features.Paper)
	describe := func(e *example) (*features.Cluster, features.Ground) {
		cluster := features.NewCluster(e.task.Input, paper.Background())
		return cluster, paper.Describe(cluster, e.task.Choices())
	}
	if t.Init != nil {
		paper = t.Init.Paper
		return paper, describe
	}
	texts := make([]*textproc.Text, len(examples))
	for i, e := range examples {
		texts[i] = e.task.Text
	}
	paper.Frequencies = features.CountFrequencies(texts)
	paper.FitEdges(len(examples), func(i int) (*features.Cluster, features.Choices) {
		return features.NewCluster(examples[i].task.Input, paper.Background()), examples[i].task.Choices()
	})
	return paper, describe
}
