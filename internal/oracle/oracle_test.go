package oracle

import (
	"slices"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func TestExtractMatchesWhatRemainsWithinTheBudget(t *testing.T) {
	text := textproc.Analyze([]*document.Document{document.FromText("", `Gulls circled overhead all morning long.
The storm sank three boats in the harbour. Three boats sank in the storm. Insurers will pay the owners.`)}, textproc.Options{Language: "en"})
	references := References(text, []string{"The storm sank three boats in the harbour.\nInsurers will pay.", "..."})
	if len(references) != 1 {
		t.Fatalf("%d references have words", len(references))
	}
	for size, want := range map[int][]int{100: {1, 3}, 13: {1, 3}, 12: {1}, 7: {2}, 3: nil} {
		choices := Choices{Text: text, Cost: func(s int32) int { return int(text.Sentences[s].Size.Words) }, Capacity: size}
		if got := Extract(choices, []int32{0, 1, 2, 3}, references, Rule{Pairs: true}); !slices.Equal(got, want) {
			t.Errorf("%v words: got %v, want %v", size, got, want)
		}
	}
}

func TestDensityCountsWordsAndPairsOnce(t *testing.T) {
	text := textproc.Analyze([]*document.Document{document.FromText("", "Red boats pass red boats.")}, textproc.Options{Language: "en"})
	matcher := NewMatcher(References(text, []string{"Red boats sank.", "Boats float."}))
	// The first reference has two words and a pair, and the second one word.
	want := (2 + 2*1 + 1) / 2.0 / (5 + 8)
	for range 2 {
		if got := matcher.Density(text.TokensOf(0)); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
