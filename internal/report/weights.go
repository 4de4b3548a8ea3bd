package report

import (
	"fmt"
	"io"
	"math"
	"strings"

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
	if m.Concepts != nil && m.Concepts.Lexicon != nil {
		fact("Lexicon", "%d stems (%s)", len(m.Concepts.Lexicon.Words), m.Concepts.Lexicon.Language)
	}
	writeWeights(&out, "Sentence quality (θ)", m.Weights)
	if m.Concepts != nil {
		writeNetwork(&out, "Words", m.Concepts.Unigrams)
		writeNetwork(&out, "Word pairs", m.Concepts.Bigrams)
	}
	_, err := io.WriteString(w, Printable(out.String()))
	return err
}

func writeNetwork(out *strings.Builder, title string, net *network.Net) {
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
		fmt.Fprintf(out, "  %-27s %+8.3f %*s│%s\n", weight.Name, weight.Value, halfWidth, left, right)
	}
}
