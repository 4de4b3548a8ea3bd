package features

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// These groups are more than their features: training also leaves out the lexicon
// or its cues, the networks' hidden layers, or the altered copies of its clusters.
const (
	LexiconGroup  = "lexicon"
	HiddenGroup   = "hidden"
	CuesGroup     = "cues"
	VariantsGroup = "variants"
)

// groups names features that belong together, by parts of their names.
func groups() map[string][]string {
	return map[string][]string{
		LexiconGroup:  {"commonness", "_lift", "input_lexicon"},
		HiddenGroup:   nil,
		CuesGroup:     {"cue"},
		"sentences":   {"sentence_score"},
		VariantsGroup: nil,
		"position":    {"placed", "first_sentence", "first_three", "earli", "first_seen", "position", "depth"},
		"spread":      {"document_share", "log_documents", "passage_share"},
		"centrality":  {"centrality", "similarity", "lexrank", "topicality", "company_chance"},
		"query":       {"relevan", "query"},
		"headings":    {"heading"},
		"names":       {"capital", "number"},
		"context":     {"quot", "_punctuation", "after_stop", "neighbour_saying", "sentence_reported", "opens_", "place_in", "sentence_short", "sentence_personal", "sentence_leans"},
		"shape":       {"input_log", "input_one", "input_short", "kind_"},
	}
}

// Groups lists the names of groups of features.
func Groups() []string { return slices.Sorted(maps.Keys(groups())) }

// Expand returns the features that the given names of groups and features stand for.
func Expand(names []string) ([]string, error) {
	all := slices.Concat(sentenceNames(), unigramNames(), bigramNames(), fullNames(), new(Paper).Names())
	var expanded []string
	for _, name := range names {
		parts, isGroup := groups()[name]
		if !isGroup && !slices.Contains(all, name) {
			return nil, fmt.Errorf("%q is neither a feature nor one of the groups %s", name, strings.Join(Groups(), ", "))
		}
		for _, feature := range all {
			if feature == name || slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(feature, part) }) {
				expanded = append(expanded, feature)
			}
		}
	}
	return expanded, nil
}
