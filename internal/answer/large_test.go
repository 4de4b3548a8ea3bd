package answer

import (
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func indexOfProse(source string) *Index {
	return NewIndex(textproc.Analyze([]*document.Document{document.FromText("", source)}, textproc.Options{Language: "en"}))
}

func TestANameInCapitalsMatchesOnlyItself(t *testing.T) {
	x := indexOfProse("HARBOURHOME sets the folder.\n\nThe harbour is small.\n\nHARBOURTIDESEED sets the seed.")
	found := x.Find(nil, "HARBOURTIDESEED", 5)
	if len(found) != 1 || found[0].Sentence != 2 {
		t.Errorf("got %v", found)
	}
	if found := x.Find(nil, "HARBOURWIND", 5); found != nil {
		t.Errorf("a name that the text lacks finds %v", found)
	}
}

func TestALargeTextMustHoldMoreOfTheQuestion(t *testing.T) {
	const line, question = "The recipe builds the parser.\n\n", "recipe for banana bread"
	if indexOfProse(line).Find(nil, question, 1) == nil {
		t.Error("a short text refuses it")
	}
	x := indexOfProse(line + strings.Repeat("The harbour wall was mended again.\n\n", 10*largeText))
	if x.Find(nil, question, 1) != nil || x.Find(nil, "recipe for the parser", 1) == nil {
		t.Error("a large text must refuse only the question on another subject")
	}
}
