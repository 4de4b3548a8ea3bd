package themes

import (
	"context"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
	"dppsum/internal/topics"
)

// lines analyses a record for each text.
func lines(t testing.TB, language string, texts ...string) *textproc.Text {
	t.Helper()
	return read(t, "lines.txt", strings.Join(texts, "\n"), document.Options{Lines: true}, language)
}

func read(t testing.TB, name, data string, options document.Options, language string) *textproc.Text {
	t.Helper()
	d, err := document.Read(context.Background(), name, []byte(data), options)
	if err != nil {
		t.Fatal(err)
	}
	return textproc.Analyze([]*document.Document{d}, textproc.Options{Language: language})
}

func search(t *testing.T, text *textproc.Text, opts Options, queries ...string) []Answer {
	t.Helper()
	index, err := NewIndex(text, opts)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(index.Search(queries, 10))
}

// firstRow is 0 if nothing matches.
func firstRow(answer Answer) int {
	if len(answer.Matches) == 0 {
		return 0
	}
	return answer.Matches[0].Row
}

func TestSearchFindsRowsThatShareNoWordWithTheQuery(t *testing.T) {
	text := lines(t, "en", "The car needs an engine and tyres.", "A comet passed the planet.", "This automobile has an engine and tyres.",
		"The telescope shows a comet and a planet.", "It is what it is.")
	answers := search(t, text, of(SearchMethod, 2), "cars", "zebra", "the")
	matches := answers[0].Matches
	if len(matches) != 5 || matches[0].Row != 1 || matches[1].Row != 3 || matches[1].Score < 0.7 || matches[2].Score > 1e-9 {
		t.Errorf("the matches are %+v", matches)
	}
	if len(answers[1].Matches)+len(answers[2].Matches) > 0 {
		t.Errorf("an unknown word or a stop word has matches: %+v", answers[1:])
	}
}

func TestSearchFindsAWordThatTheThemesLack(t *testing.T) {
	saved := mustFind(t, lines(t, "en", subjectTexts(36)...), of(DefaultMethod, 3)).Saved()
	text := lines(t, "en", "The bakers need flour.", "The sailors saw a narwhal.", "The sailors raise the anchors.")
	matches := search(t, text, Options{Saved: saved}, "narwhal")[0].Matches
	if matches[0].Row != 2 || matches[1].Row != 3 {
		t.Errorf("the matches are %+v", matches)
	}
}

func TestSearchInEachMethodsSpace(t *testing.T) {
	text := lines(t, "en", subjectTexts(36)...)
	for _, method := range topics.Methods() {
		for _, match := range search(t, text, of(method, 3), "a voyage")[0].Matches {
			if (match.Row-1)%3 != 1 || match.Score <= 0 || match.Score > 1 {
				t.Errorf("%s: %+v matches", method, match)
			}
		}
	}
}

func TestTranslatedPairsLinkTwoLanguages(t *testing.T) {
	saved := mustFind(t, lines(t, "",
		"The baker sells bread. Der Bäcker verkauft Brot.", "Bread needs flour. Brot braucht Mehl.",
		"The ship left the harbour. Das Schiff verließ den Hafen.", "A storm hit the ship. Ein Sturm traf das Schiff.",
	), of(SearchMethod, 2)).Saved()
	german := lines(t, saved.Language(), "Der Sturm erreichte den Hafen.", "Der Bäcker kauft Mehl.")
	answers := search(t, german, Options{Saved: saved}, "ship", "bread")
	if firstRow(answers[0]) != 1 || firstRow(answers[1]) != 2 {
		t.Errorf("the answers are %+v", answers)
	}
}
