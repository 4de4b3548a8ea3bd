package textproc

import (
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/realdata"
)

type goldSplit struct {
	Lang, Text string
	Sentences  []string
}

func visibleBytes(s string) int { return len(strings.Join(strings.Fields(s), "")) }

// boundaries returns the gold and the found ends of each text's sentences, as
// counts of the visible bytes before them. The last end is the text's.
func boundaries(gold []goldSplit, opts Options) (want, got [][]int) {
	want, got = make([][]int, len(gold)), make([][]int, len(gold))
	docs := make([]*document.Document, len(gold))
	for i, g := range gold {
		docs[i] = document.FromText("", g.Text)
		end := 0
		for _, sentence := range g.Sentences {
			end += visibleBytes(sentence)
			want[i] = append(want[i], end)
		}
	}
	for _, s := range Analyze(docs, opts).Sentences {
		got[s.Document] = append(got[s.Document], visibleBytes(docs[s.Document].Text[:s.End]))
	}
	for i := range got {
		got[i] = append(got[i][:max(len(got[i])-1, 0)], want[i][len(want[i])-1])
	}
	return want, got
}

// boundaryF1 scores the boundaries inside the texts, or with ends also the last of each.
func boundaryF1(want, got [][]int, ends bool) float64 {
	hits, total := 0, 0
	for i := range want {
		total += len(want[i]) + len(got[i])
		for _, end := range got[i] {
			if slices.Contains(want[i], end) {
				hits++
			}
		}
	}
	if !ends {
		hits, total = hits-len(want), total-2*len(want)
	}
	return 200 * float64(hits) / float64(total)
}

func TestAccuracyOnTreebanks(t *testing.T) {
	for _, lang := range []string{"en", "de", "fr", "zh"} {
		gold := realdata.Records[goldSplit](t, "sentences/ud-"+lang+".jsonl")
		scores := map[Splitter]float64{}
		for _, splitter := range []Splitter{Rules, Punkt} {
			want, got := boundaries(gold, Options{lang, splitter})
			scores[splitter] = boundaryF1(want, got, false)
			t.Logf("%s %s: F1 %.1f, and %.1f with the ends of the texts", lang, splitter, scores[splitter], boundaryF1(want, got, true))
		}
		if scores[Rules] < scores[Punkt] || scores[Rules] <= 87.8 {
			t.Errorf("%s: rules %.1f, punkt %.1f", lang, scores[Rules], scores[Punkt])
		}
	}
}

func TestAccuracyOnGoldenRules(t *testing.T) {
	type tally struct {
		english  bool
		splitter Splitter
	}
	passed, total := map[tally]int{}, map[tally]int{}
	codes := map[string]string{
		"english": "en", "arabic": "ar", "danish": "da", "deutsch": "de", "dutch": "nl", "french": "fr", "greek": "el",
		"hindi": "hi", "italian": "it", "japanese": "ja", "chinese": "zh", "russian": "ru", "spanish": "es",
	}
	for _, g := range realdata.Records[goldSplit](t, "sentences/golden-rules.jsonl") {
		for _, splitter := range []Splitter{Rules, Punkt} {
			key := tally{g.Lang == "english", splitter}
			total[key]++
			if want, got := boundaries([]goldSplit{g}, Options{codes[g.Lang], splitter}); slices.Equal(want[0], got[0]) {
				passed[key]++
			}
		}
	}
	for key := range total {
		t.Logf("%+v: %d of %d", key, passed[key], total[key])
	}
	if key := (tally{true, Rules}); 10*passed[key] < 9*total[key] {
		t.Errorf("passed %d of %d English rules, want 90%%", passed[key], total[key])
	}
}
