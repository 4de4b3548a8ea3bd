package answer

import (
	"math"
	"slices"
)

// A word of the question's subject counts 1 if it is common and otherwise
// uncommonWeight. One place in the text must hold more than a common word, and
// either enoughShare of the subject or enoughWeight.
const (
	uncommonWeight = 2
	enoughShare    = 0.27
	enoughWeight   = 2 * uncommonWeight
	// Frame words are known only in English. Elsewhere they count as subject, so less of it will do.
	enoughShareElsewhere = 0.15
	// Past largeText passages, what is needed grows by growthPerTenfold with each factor of ten.
	largeText, growthPerTenfold = 2000, 0.5
)

// bearsOnQuery reports whether the region and headings of some candidate hold
// enough of the question. A broad request is worded freely, so one word will do.
func (s *search) bearsOnQuery(m *Model) bool {
	weights := make([]float32, len(s.terms))
	asked := 0.0
	for place, t := range s.terms {
		switch {
		case t.isFrame:
		case !t.isName && m != nil && isListed(m.Common, t.stem):
			weights[place] = 1
		default:
			weights[place] = uncommonWeight
		}
		asked += float64(weights[place])
	}
	share := enoughShare
	if s.text.Language != "en" {
		share = enoughShareElsewhere
	}
	// In a large text, some place holds any two words by chance.
	growth := 1 + growthPerTenfold*max(0, math.Log10(float64(len(s.passages))/largeText))
	needed := min(asked, max(uncommonWeight, growth*min(share*asked, enoughWeight)))
	if s.isBroad {
		needed = 1
	}
	return slices.ContainsFunc(s.candidates, func(c scored) bool {
		return weigh(s.cellOf(regionLevel, c.id).terms|s.headingTerms(c.id), weights) >= needed
	})
}
