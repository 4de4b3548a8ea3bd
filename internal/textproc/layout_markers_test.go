package textproc

import (
	"slices"
	"testing"

	"dppsum/internal/document"
)

func TestMarkersAtTheStartOfAWrappedLine(t *testing.T) {
	for source, want := range map[string][]string{
		"The low was\n- 5 degrees at the pier in the small hours of the night.": {"The low was - 5 degrees at the pier in the small hours of the night."},
		"Things to buy\n- 5 eggs\n- 2 loaves":                                   {"Things to buy", "5 eggs", "2 loaves"},
		"b) The copy must say that it is given out under these terms\n   and under all of the conditions that are added in section\n   7.  Nothing else is needed.": {
			"The copy must say that it is given out under these terms and under all of the conditions that are added in section 7.", "Nothing else is needed.",
		},
		"A. Keep the title of the work and the names of all of those\n   who wrote it.\nB. Keep the notices.\nC. Delete the preface.": {
			"Keep the title of the work and the names of all of those who wrote it.", "Keep the notices.", "Delete the preface.",
		},
		"The ferry left the quay at dawn,\nThe gulls went with it\nOver the bar;\nThe town slept on.": {"The ferry left the quay at dawn, The gulls went with it Over the bar; The town slept on."},
		"A host that gets such a frame from a peer must not\n\nPage 1\n\f\nForward it.\n\nPage 2":     {"A host that gets such a frame from a peer must not Forward it."},
		"A. Lund, Oslo\nB. Chen, Bonn": {"A. Lund, Oslo", "B. Chen, Bonn"},
	} {
		got := sentencesOf(Analyze([]*document.Document{document.FromText("", source)}, Options{Language: "en"}))
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
