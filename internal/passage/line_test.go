package passage

import (
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func TestLineDropsFillersAndCitations(t *testing.T) {
	for source, want := range map[string]string{
		"Ann|Um, we should, uh, ship it.":                      "Ann: we should ship it.",
		"Ann|We ship the, um, blue one.":                       "Ann: We ship the blue one.",
		"Ann|No, um, we ship.":                                 "Ann: No, we ship.",
		"Ann|You know, the case is, you know, too heavy.":      "Ann: the case is too heavy.",
		"Ann|It is too heavy, you know.":                       "Ann: It is too heavy.",
		"Ann|The the case is is heavy um.":                     "Ann: The case is is heavy.",
		"Ann|I I think we should we should wait.":              "Ann: I think we should wait.",
		"Ann|It is the uh the, the  case.":                     "Ann: It is the case.",
		"Prompts help (Yao et al., 2022).":                     "Prompts help.",
		"Trees (Li and Wu, 2019a; van Dijk 2020) parse well.":  "Trees parse well.",
		"Trees [Li et al. 2019, p. 4], like graphs, are slow.": "Trees, like graphs, are slow.",
		"Li et al. use trees (Smith, 2020).":                   "Li et al. use trees.",
	} {
		got := Line(textOf("en", source), 0)
		if got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestLineKeepsWhatIsMeant(t *testing.T) {
	for _, source := range []string{
		"Um, the the text is not speech, you know.",
		"Ann|We had had enough.", "Ann|No no, it is very very slow.", "Ann|Do you know, Bob, if it works?",
		"Ann|As you know, it works.", "Ann|The code is 4 4 two two.", "Ann|It is 5 mm wide and 3 um thick.",
		"Ann|If you want it, it works.", "Ann|We flew to Bora Bora.", "Ann|Take her to the ER now.", "Ann|Uh - huh.",
		`Ann|The draft says "the the" twice.`, "Ann|Um.", "Ann|Use C plus plus and log log n.", "Ann|It is spelled l l o y d.", "Ann|I like, and Bob hates, the plan.",
		"Sales peaked (March 2022) as Li et al. found.", "The fair (Paris, 2019) was large.",
		"It is shown in (Yao et al., 2022).", "(Yao et al., 2022) show that prompts help.",
		"Following (Yao et al., 2022), we use prompts.", "Yao et al. (2022) use prompts.",
		"It has shape [3, 4].", "It is rare (only 3% in Yao et al., 2022).",
	} {
		got, want := Line(textOf("en", source), 0), strings.Replace(source, "|", ": ", 1)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const german = "Wir treffen uns um acht, wenn die die Zeit haben."
	if got := Line(textOf("de", "Ann|"+german), 0); got != "Ann: "+german {
		t.Errorf("got %q", got)
	}
}

func TestIsSmallTalk(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"Good morning, everyone.", "Thanks a lot, Maria Berg.", "Can you hear me?", "Next slide, please.", "Okay, let's move on.",
			"Yeah, I think that's right.", "So if we put the", "Any questions on that?", "Best regards, Tom", "Hope this helps.",
			"Can everyone see my screen?",
		},
		false: {
			"We ship on Friday.", "Approved.", "I will send the report.", "Thanks to the new cache, builds take 4 minutes.",
			"We need a mute button.", "The price is twelve euros.", "Should we drop the old parser?", "Let's go with Postgres.",
			"Let me send the contract to the lawyers on Monday.",
		},
	} {
		for _, line := range lines {
			if IsSmallTalk(textOf("en", "Ann|"+line), 0) != want {
				t.Errorf("%q: want %v", line, want)
			}
		}
	}
	if IsSmallTalk(textOf("en", "Good morning, everyone."), 0) {
		t.Error("a sentence with no speaker is no small talk")
	}
}

func TestCite(t *testing.T) {
	const source = "# Guide\n\n## Install\n\n### Linux\n\nUnpack the archive in your home folder.\n"
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"docs/guide.md"}, "docs/guide.md"},
		{[]string{"/home/ann/guide.md"}, "guide.md"},
		{[]string{"../../ann/guide.md"}, "guide.md"},
		{[]string{"/home/ann/v1/guide.md", "/home/ann/v2/guide.md"}, "v1/guide.md"},
		{[]string{"/home/ann/v1/guide.md", "/tmp/notes.md"}, "v1/guide.md"},
	} {
		var docs []*document.Document
		for _, name := range c.names {
			docs = append(docs, read(t, name, source))
		}
		got, want := Cite(textproc.Analyze(docs, textproc.Options{}), 3), c.want+" > Install > Linux, line 7"
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkLine(b *testing.B) {
	const line = "Engineers told the council that the bridge to the island is not safe for heavy lorries after the storm."
	for name, text := range map[string]*textproc.Text{"prose": textOf("en", line), "speech": textOf("en", "Ann|"+line)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Line(text, 0)
			}
		})
	}
}

func TestOnlySpeechHasFillers(t *testing.T) {
	const line = "Um, line 4 has the the word twice."
	for name, c := range map[string]struct{ source, want string }{
		"a.eml": {"From: Ann <ann@example.org>\nSubject: Typo\n\n" + line + "\n", "Ann: " + line},
		"a.srt": {"1\n00:00:01,000 --> 00:00:04,000\n" + line + "\n", "line 4 has the word twice."},
	} {
		text := textproc.Analyze([]*document.Document{read(t, name, c.source)}, textproc.Options{Language: "en"})
		if got := Line(text, len(text.Sentences)-1); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
