package answer

import (
	"fmt"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func TestCommonHoldsNoWordOfOneSharedDocument(t *testing.T) {
	var examples []Example
	for i := range leastOfLanguage {
		docs := []*document.Document{
			document.FromText("", "The secret is in every cluster."),
			document.FromText("", fmt.Sprintf("The ferry has %d seats.", i)),
		}
		examples = append(examples, Example{Text: textproc.Analyze(docs, textproc.Options{Language: "en"})})
	}
	if got := findCommon(examples); got != "ferri seat" {
		t.Errorf("got %q", got)
	}
}
