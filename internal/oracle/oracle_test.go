package oracle

import (
	"slices"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/textproc"
)

func TestExtractMatchesWhatRemainsWithinTheBudget(t *testing.T) {
	text := textproc.Analyze([]*document.Document{document.FromText("", `Gulls circled overhead all morning long.
The storm sank three boats in the harbour. Three boats sank in the storm. Insurers will pay the owners.`)}, textproc.Options{Language: "en"})
	references := References(text, []string{"The storm sank three boats in the harbour.\nInsurers will pay.", "..."})
	if len(references) != 1 {
		t.Fatalf("%d references have words", len(references))
	}
	for size, want := range map[float64][]int{100: {1, 3}, 13: {1, 3}, 12: {1}, 7: {2}, 3: nil} {
		task, err := infer.NewTask(text, infer.Request{Budget: budget.Budget{Unit: budget.Words, Amount: size}})
		if err != nil {
			t.Fatal(err)
		}
		if got := Extract(task, []int32{0, 1, 2, 3}, references, Rule{Pairs: true}); !slices.Equal(got, want) {
			t.Errorf("%v words: got %v, want %v", size, got, want)
		}
	}
}
