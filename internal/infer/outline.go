package infer

// A paper, standard or manual says what it is about where it opens and closes.
// Between them it goes into details that mean little by themselves.

import (
	"math"
	"slices"
	"strings"

	"dppsum/internal/features"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
)

// origin is a place from which a text speaks of the whole.
type origin struct {
	sentence int32
	share    float64 // that its first sentence gains over a detail
	reach    float64 // in sentences, to where the share has fallen by a third
}

// nearOrigin is the least favour of a sentence that is still about the whole text.
const nearOrigin = 0.5

// favourOutline falls with the distance from the last origin.
func (x *Index) favourOutline() []float32 {
	grades := x.Passages().Grades
	shares, origins := make([]float32, len(grades)), x.findOrigins()
	var from origin
	var distance float64
	for i, grade := range grades {
		if len(origins) > 0 && origins[0].sentence == int32(i) {
			from, distance, origins = origins[0], 0, origins[1:]
		}
		shares[i] = float32(from.share / math.Sqrt(1+distance*distance/(from.reach*from.reach)))
		if grade == passage.Fit {
			distance++
		}
	}
	return shares
}

// findOrigins returns, in source order, the start of the text and of its abstract, introduction and conclusion.
func (x *Index) findOrigins() []origin {
	const (
		mostOpening = 12 // sentences before an introduction; more are a preface or praise
		frontPart   = 4  // one part in so many may hold an introduction
	)
	// The shares only rank the places. The rater learns what each is worth.
	const abstractShare, introductionShare, conclusionShare, afterAbstractShare, prefaceOnlyShare = 1.2, 0.9, 0.7, 0.6, 0.4
	const abstractReach, usualReach, conclusionReach = 12, 6, 4
	text := x.Text
	start := origin{0, 1, usualReach}
	var origins []origin
	var hasAbstract, hasIntroduction, hasConclusion bool
	for i := 1; i < len(text.Sentences); i++ {
		s, heading := &text.Sentences[i], int32(i-1)
		if s.Section != heading || s.Role != textproc.Body && !x.hasTextUnder(heading) {
			continue
		}
		isOwnSummary := features.InOwnSummary(text, int32(i))
		switch {
		case isOwnSummary && features.InAbstract(text, int32(i)):
			if !hasAbstract {
				origins, hasAbstract = append(origins, origin{heading, abstractShare, abstractReach}), true
			}
		case isOwnSummary:
			if !hasConclusion {
				origins, hasConclusion = append(origins, origin{heading, conclusionShare, conclusionReach}), true
			}
		case !hasIntroduction && i < len(text.Sentences)/frontPart+mostOpening && isIntroduction(text, heading):
			introduction := origin{heading, introductionShare, usualReach}
			if hasAbstract {
				introduction.share = afterAbstractShare
			} else if s.Position > mostOpening {
				start.share = prefaceOnlyShare
			}
			origins, hasIntroduction = append(origins, introduction), true
		}
	}
	if len(origins) > 0 && origins[0].sentence == 0 {
		return origins
	}
	return slices.Insert(origins, 0, start)
}

// hasTextUnder tells a heading from its entry in a table of contents.
func (x *Index) hasTextUnder(heading int32) bool {
	const reach = 4 // sentences
	after := x.Text.Sentences[heading+1:]
	return slices.ContainsFunc(after[:min(reach, len(after))], func(s textproc.Sentence) bool { return s.Role == textproc.Body })
}

func isIntroduction(text *textproc.Text, heading int32) bool {
	const reach = 3 // words, as in "Chapter 1: Introduction"
	tokens := text.TokensOf(int(heading))
	return slices.ContainsFunc(tokens[:min(reach, len(tokens))], func(token textproc.Token) bool {
		stem := text.Vocabulary.Terms[token.Term()].Stem
		return strings.HasPrefix(stem, "introdu") || stem == "descript" || stem == "einleit" || stem == "motiv" || stem == "purpos"
	})
}
