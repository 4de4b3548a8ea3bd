package model

import (
	"fmt"
	"strconv"
	"strings"

	"dppsum/internal/features"
	"dppsum/internal/lexicon"
)

// storedModel is a model file of any released version.
type storedModel struct {
	Model
	Concepts *storedConcepts `json:"concepts"`
}

type storedConcepts struct {
	features.Full
	Lexicon *storedLexicon `json:"lexicon"`
}

type storedLexicon struct {
	lexicon.Lexicon
	Words string `json:"words"` // version 1: "stem commonness lift; …"
}

// migrate returns the model as the present version holds it, with every weight.
func (s *storedModel) migrate() (*Model, error) {
	m := &s.Model
	if s.Concepts != nil {
		m.Concepts = &s.Concepts.Full
		if s.Concepts.Lexicon != nil {
			m.Concepts.Lexicon = &s.Concepts.Lexicon.Lexicon
		}
	}
	if m.Version > 1 {
		return m, nil
	}
	if m.Search != (Search{}) {
		// Version 1 chose by coverage almost alone, and its "focus" had another unit.
		m.Search.Several, m.Search.One, m.Search.Focus = Balance{Diversity: 8, Coverage: 4, Margin: 4}, Balance{Diversity: 4, Coverage: 4, Margin: 4}, 0.5
	}
	if m.Concepts == nil {
		return m, nil
	}
	m.Concepts.Screened, m.Concepts.GroundSet = features.Size{Base: 100, PerPick: 16}, features.Size{Base: 35, PerPick: 5}
	if m.Concepts.Lexicon == nil {
		return m, nil
	}
	var err error
	m.Concepts.Lexicon.Lists, err = listsOfVersion1(s.Concepts.Lexicon.Words)
	return m, err
}

func listsOfVersion1(words string) (map[string]lexicon.Weights, error) {
	commonness, lift := lexicon.Weights{}, lexicon.Weights{}
	for entry := range strings.SplitSeq(words, "; ") {
		if words == "" {
			break
		}
		stem, numbers, _ := strings.Cut(entry, " ")
		first, second, _ := strings.Cut(numbers, " ")
		for _, field := range []struct {
			list lexicon.Weights
			text string
		}{{commonness, first}, {lift, second}} {
			weight, err := strconv.ParseFloat(field.text, 64)
			if err != nil || !within(100, max(weight, -weight)) {
				return nil, fmt.Errorf("the lexicon entry %q is not a stem and two numbers", entry)
			}
			field.list[stem] = weight
		}
	}
	return map[string]lexicon.Weights{lexicon.Commonness.String(): commonness, lexicon.Lift.String(): lift}, nil
}
