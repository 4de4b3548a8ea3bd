package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dppsum/internal/corpus"
	"dppsum/internal/infer"
	"dppsum/internal/rouge"
	"dppsum/internal/textproc"
)

// Settings state how results were made. What differs among clusters is listed with its counts.
type Settings struct {
	Corpora        []string `json:"corpora"`
	Clusters       int      `json:"clusters"`
	Budget         string   `json:"budget,omitempty"`
	Splitter       string   `json:"splitter,omitempty"`
	Decode         string   `json:"decode,omitempty"`
	Cut            string   `json:"cut"`
	Tokens         string   `json:"tokens"`
	References     string   `json:"references"`
	IrregularForms int      `json:"irregular_forms"`
	Resamples      int      `json:"resamples"`
}

func (e Experiment) settings(clusters []*corpus.Cluster, outcomes []outcome) Settings {
	s := Settings{
		Corpora:  slices.Compact(collect(clusters, func(c *corpus.Cluster) string { return c.Corpus })),
		Clusters: len(clusters), IrregularForms: len(e.Scoring.Irregular), Resamples: resamples, References: "pooled",
	}
	if e.Scoring.Best {
		s.References = "best"
	}
	s.Cut = describe(outcomes, func(o outcome) string {
		switch {
		case o.options.CutBytes > 0:
			return fmt.Sprint(o.options.CutBytes, " bytes")
		case o.options.CutWords > 0:
			return fmt.Sprint(o.options.CutWords, " words")
		}
		return "none"
	})
	s.Tokens = describe(outcomes, func(o outcome) string {
		if o.options.AllLetters {
			return "all letters, unstemmed"
		}
		switch o.options.Stemmer {
		case rouge.NoStemmer:
			return "English, unstemmed"
		case rouge.NLTK:
			return "English, stemmed as by rouge-score"
		}
		return "English, stemmed"
	})
	e.describeRequest(&s, clusters)
	return s
}

// describe gives the one value of a setting, or its commonest values with their counts.
func describe[T any](items []T, setting func(T) string) string {
	const most = 4
	var values []string
	counts := map[string]int{}
	for _, value := range collect(items, setting) {
		counts[value]++
		if counts[value] == 1 {
			values = append(values, value)
		}
	}
	if len(values) == 1 {
		return values[0]
	}
	slices.SortStableFunc(values, func(a, b string) int { return counts[b] - counts[a] })
	parts := collect(values[:min(most, len(values))], func(value string) string { return fmt.Sprintf("%s (%d)", value, counts[value]) })
	if len(values) > most {
		parts = append(parts, fmt.Sprint(len(values)-most, " more"))
	}
	return strings.Join(parts, "; ")
}

// describeRequest fills in the settings by which summaries were written.
func (e Experiment) describeRequest(s *Settings, clusters []*corpus.Cluster) {
	r := e.Request
	if e.needsDocuments() {
		s.Budget = describe(clusters, func(c *corpus.Cluster) string { return e.budgetFor(c).String() })
		s.Splitter = string(cmp.Or(r.Text.Splitter, textproc.Rules))
	}
	if slices.ContainsFunc(e.Systems, func(s System) bool { return s.Model != nil || s.Models != nil }) {
		s.Decode = string(cmp.Or(r.Decoder, infer.Refine))
		if r.Decoder == infer.Sample || r.Decoder == infer.MBR || r.Similarity != "" {
			s.Decode += fmt.Sprint(", seed ", r.Seed)
		}
		if r.Similarity != "" {
			s.Decode += ", similarity " + r.Similarity
		}
	}
}
