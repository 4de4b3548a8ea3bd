package themes

// These tests measure retrieval on public data, and print the figures of docs/topics.md with -v.

import (
	"slices"
	"strings"
	"testing"

	"dppsum/internal/linalg"
	"dppsum/internal/realdata"
)

// The tests and benchmarks use the kernels that the command does.
func TestMain(m *testing.M) {
	linalg.UseInGonum()
	m.Run()
}

func TestPrecisionOnCranfield(t *testing.T) {
	var abstracts, queries []string
	for _, d := range realdata.Records[map[string]string](t, "search/documents.jsonl") {
		abstracts = append(abstracts, d["text"])
	}
	judged := realdata.Records[struct {
		Query    string `json:"query"`
		Relevant []int  `json:"relevant"`
	}](t, "search/queries.jsonl")
	for _, q := range judged {
		queries = append(queries, q.Query)
	}
	for method, least := range map[string]float64{"lsi": 0.28, "ppca": 0.265, "nmf": 0.265} {
		var found, listed [2]float64 // for the odd- and the even-numbered queries
		for i, answer := range search(t, lines(t, "", abstracts...), of(method, 200), queries...) {
			for _, match := range answer.Matches {
				listed[i%2]++
				if slices.Contains(judged[i].Relevant, match.Row) {
					found[i%2]++
				}
			}
		}
		precision := (found[0] + found[1]) / (listed[0] + listed[1])
		t.Logf("%s: precision at 10 is %.3f; odd queries %.3f, even %.3f", method, precision, found[0]/listed[0], found[1]/listed[1])
		if precision < least {
			t.Errorf("%s: want at least %g", method, least)
		}
	}
}

type question struct {
	ID        string   `json:"id"` // the language, a hyphen, and an id that translations share
	Documents []string `json:"documents"`
	Query     string   `json:"query"`
	Evidence  []string `json:"evidence"`
}

// translatedParagraphs returns the paragraphs of the English articles, and
// beside them those of a translation. The ids of an article's questions start alike.
func translatedParagraphs(questions []question, language string) (english, other []string) {
	var articles []string
	translation, longest := map[string]string{}, map[string]int{}
	for _, original := range questions {
		id, isEnglish := strings.CutPrefix(original.ID, "en-")
		if !isEnglish {
			continue
		}
		article := original.Documents[0]
		if !slices.Contains(articles, article) {
			articles = append(articles, article)
		}
		for _, q := range questions {
			for longest[article] < len(id) && strings.HasPrefix(q.ID, language+"-"+id[:longest[article]+1]) {
				translation[article] = q.Documents[0]
				longest[article]++
			}
		}
	}
	for _, article := range articles {
		english = append(english, strings.Split(article, "\n\n")...)
		other = append(other, strings.Split(translation[article], "\n\n")...)
	}
	return english, other
}

// Each of an article's five paragraphs is left out of the training pairs in turn.
// Its translation must then come first among the 14 left out, both for the
// English paragraph and for each English question that it answers.
func TestRetrievalAcrossLanguages(t *testing.T) {
	const perArticle = 5
	inEnglish := realdata.Records[question](t, "suites/qa-squad.jsonl")
	questions := slices.Concat(inEnglish, realdata.Records[question](t, "suites/qa-languages.jsonl"))
	for _, language := range strings.Fields("ar de es hi ru tr vi zh") {
		english, other := translatedParagraphs(questions, language)
		if len(other) != len(english) {
			t.Fatalf("%s has %d paragraphs, and English %d", language, len(other), len(english))
		}
		asked, withPairs, without := map[string]int{}, map[string]int{}, map[string]int{}
		for fold := range perArticle {
			var pairs, targets, queries, kinds []string
			var wanted []int
			for i := range english {
				if i%perArticle != fold {
					pairs = append(pairs, english[i]+" "+other[i])
					continue
				}
				targets = append(targets, other[i])
				queries, kinds, wanted = append(queries, english[i]), append(kinds, "paragraphs"), append(wanted, len(targets))
				for _, q := range inEnglish {
					if strings.Contains(english[i], q.Evidence[0]) {
						queries, kinds, wanted = append(queries, q.Query), append(kinds, "questions"), append(wanted, len(targets))
					}
				}
			}
			saved := mustFind(t, lines(t, "", pairs...), of(SearchMethod, len(pairs))).Saved()
			trained := search(t, lines(t, saved.Language(), targets...), Options{Saved: saved}, queries...)
			plain := search(t, lines(t, "", targets...), of(SearchMethod, len(targets)), queries...)
			for i, kind := range kinds {
				asked[kind]++
				if firstRow(trained[i]) == wanted[i] {
					withPairs[kind]++
				}
				if firstRow(plain[i]) == wanted[i] {
					without[kind]++
				}
			}
		}
		for _, kind := range []string{"paragraphs", "questions"} {
			t.Logf("%s, %d %s: %.0f%% right, and %.0f%% without pairs", language, asked[kind], kind,
				100*float64(withPairs[kind])/float64(asked[kind]), 100*float64(without[kind])/float64(asked[kind]))
		}
		if withPairs["paragraphs"] < len(english)*9/10 || withPairs["questions"] <= without["questions"] {
			t.Error("want nine paragraphs in ten, and more questions than without pairs")
		}
	}
}
