package infer

import (
	"slices"
	"strings"
	"testing"
)

func TestQueryFocusesTheSummary(t *testing.T) {
	for query, want := range map[string]string{"oyster growers": "Oyster growers", "who resigned?": "resigned", "dialysis": "dialysis", "schools and teachers": "Schools"} {
		if general := summarize(t, sample("bridge"), Request{Budget: words(60)}).String(); strings.Contains(general, want) {
			t.Fatalf("the general summary has %q already", want)
		}
		if got := summarize(t, sample("bridge"), Request{Query: query, Budget: words(60)}).String(); !strings.Contains(got, want) {
			t.Errorf("the query %q gives:\n%s", query, got)
		}
	}
	if summary := summarize(t, sample("bridge"), Request{Query: "the zebras"}); len(summary.Notes) != 1 || len(summary.Picks) > 0 {
		t.Errorf("a query that matches nothing gives the notes %q", summary.Notes)
	}
}

func TestRequiredWordsAreIncluded(t *testing.T) {
	for _, decoder := range decoders {
		got := summarize(t, sample("bridge"), Request{Require: []string{"TUNNEL", "bicycle shop", "tonnes"}, Decoder: decoder}).String()
		for _, want := range []string{"tunnel", "bicycle shop", "30 years.\nHe dumped two tonnes"} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", decoder, want, got)
			}
		}
	}
}

func TestRequireSaysWhyItCannot(t *testing.T) {
	for want, r := range map[string]Request{
		`"tun" is not in the input`:    {Require: []string{"tun"}},
		`"tunnel" fits in 5 words`:     {Require: []string{"tunnel"}, Budget: words(5)},
		"and fit in 20 words together": {Require: []string{"tunnel", "dialysis"}, Budget: words(20)},
	} {
		if _, err := trySummarize(sample("bridge"), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %s", err, want)
		}
	}
}

func TestSeenNewsIsLeftOut(t *testing.T) {
	docs := sample("bridge")
	for _, decoder := range decoders {
		summary := summarize(t, docs, Request{Seen: seen(docs[:2]), Decoder: decoder})
		if len(summary.Picks) < 2 || slices.ContainsFunc(summary.Picks, func(p Pick) bool { return summary.Text.Sentences[p.Sentence].Document < 2 }) {
			t.Errorf("%s gives:\n%s", decoder, summary)
		}
	}
	if summary := summarize(t, docs, Request{Seen: seen(docs)}); len(summary.Picks) != 0 || len(summary.Notes) != 1 {
		t.Errorf("with all seen, got %q and the notes %q", summary, summary.Notes)
	}
}

func TestChangedFigureIsNews(t *testing.T) {
	const before = "Rescuers said the flood in the lower valley has killed 12 people and destroyed the railway bridge."
	after := strings.Replace(before, "12", "40", 1)
	if got := summarize(t, texts(before+" "+after), Request{Seen: seen(texts(before))}).String(); got != after {
		t.Errorf("got %q", got)
	}
}
