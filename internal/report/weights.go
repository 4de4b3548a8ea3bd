package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"dppsum/internal/lexicon"
	"dppsum/internal/model"
	"dppsum/internal/network"
)

// Model writes how a model was trained, and its weights as a table with bars.
func Model(w io.Writer, m *model.Model) error {
	var out strings.Builder
	fact := func(name, format string, args ...any) {
		fmt.Fprintf(&out, "%-15s %s\n", name, fmt.Sprintf(format, args...))
	}
	training := m.Training
	var corpora []string
	for _, corpus := range training.Corpora {
		corpora = append(corpora, fmt.Sprintf("%s (%d)", corpus.Name, corpus.Clusters))
	}
	fact("Recipe", "%s, format version %d", m.Recipe, m.Version)
	fact("Clusters", "%s", strings.Join(corpora, ", "))
	if training.Init != "" {
		fact("Started from", "%s", training.Init)
	}
	if training.Budget != nil {
		fact("Oracle budget", "%v", *training.Budget)
	}
	if len(training.Without) > 0 {
		fact("Left out", "%s", strings.Join(training.Without, ", "))
	}
	fact("Optimizer", "%s, %d iterations, L2 %g, seed %d", training.Optimizer, training.Iterations, training.L2, training.Seed)
	fact("Log-likelihood", "%.4f per cluster", training.LogLikelihood)
	fact("Similarity", "%s, ρ = %g", m.Similarity.Name, m.Similarity.Rho)
	for _, shape := range []struct {
		name string
		model.Balance
	}{{"One document", m.Search.One}, {"Several", m.Search.Several}} {
		fact(shape.name, "log q² + %g · log det S + %g · coverage", shape.Diversity, shape.Coverage)
	}
	if m.Budget != nil {
		fact("Budget", "%v", *m.Budget)
	}
	writeWeights(&out, "Sentence quality (θ)", m.Weights)
	if m.Concepts != nil {
		writeNetwork(&out, "Sentences", m.Concepts.Sentences)
		writeNetwork(&out, "Words", m.Concepts.Unigrams)
		writeNetwork(&out, "Word pairs", m.Concepts.Bigrams)
		writeLexicon(&out, m.Concepts.Lexicon)
	}
	if m.Answers != nil {
		writeNetwork(&out, "Answers", &m.Answers.Net)
	}
	_, err := io.WriteString(w, Printable(out.String()))
	return err
}

// writeLexicon gives the size of each list, and its strongest entries either way.
func writeLexicon(out *strings.Builder, l *lexicon.Lexicon) {
	const shown = 10
	for kind := lexicon.Commonness; l != nil && kind < lexicon.Kinds; kind++ {
		var weights []model.Weight
		for phrase, weight := range l.Lists[kind.String()] {
			weights = append(weights, model.Weight{Name: phrase, Value: weight})
		}
		slices.SortFunc(weights, func(a, b model.Weight) int { return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.Name, b.Name)) })
		title := fmt.Sprintf("Lexicon (%s), %s: %d stems and phrases", l.Language, kind, len(weights))
		if len(weights) > 2*shown {
			weights = slices.Delete(weights, shown, len(weights)-shown)
		}
		if len(weights) > 0 {
			writeWeights(out, title, weights)
		}
	}
}

func writeNetwork(out *strings.Builder, title string, net *network.Net) {
	if net == nil {
		return
	}
	var weights []model.Weight
	for _, input := range net.Inputs {
		weights = append(weights, model.Weight{Name: input.Name, Value: input.Direct[0]})
	}
	writeWeights(out, fmt.Sprintf("%s: direct weights per standard deviation, beside %d hidden units", title, net.Hidden()), weights)
}

func writeWeights(out *strings.Builder, title string, weights []model.Weight) {
	const halfWidth = 16
	largest := math.SmallestNonzeroFloat64
	for _, weight := range weights {
		largest = max(largest, math.Abs(weight.Value))
	}
	fmt.Fprintf(out, "\n%s\n", title)
	for _, weight := range weights {
		left, right := "", strings.Repeat("█", int(math.Round(math.Abs(weight.Value)/largest*halfWidth)))
		if weight.Value < 0 {
			left, right = right, left
		}
		fmt.Fprintf(out, "  %-31s %+8.3f %*s│%s\n", weight.Name, weight.Value, halfWidth, left, right)
	}
}
