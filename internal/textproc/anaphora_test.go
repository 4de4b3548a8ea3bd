package textproc

import (
	"testing"

	"dppsum/internal/document"
)

func TestPointedNoun(t *testing.T) {
	for sentence, want := range map[string]string{
		"I ask the council to write new rules that will end this abuse.":          "abuse",
		"The crew should learn the basics before they try these new techniques.":  "techniques",
		"People who live in such regimes are not free.":                           "regimes",
		"The pump is old, and the crew will replace this pump.":                   "",
		"The council will finish the new roads in this city this summer.":         "",
		"The crew carries tools such as saws, and such food as the cook can buy.": "",
		"All of the pilots agree on this fact: the bar has moved.":                "",
		"We describe the method at the end of this paper.":                        "",
	} {
		text := Analyze([]*document.Document{document.FromText("", sentence)}, Options{Language: "en"})
		if got, _ := text.PointedNoun(0); got != want {
			t.Errorf("%q: got %q", sentence, got)
		}
	}
}
