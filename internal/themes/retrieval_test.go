package themes

// These tests measure retrieval on public data, and print the figures of docs/topics.md with -v.

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"dppsum/internal/linalg"
	"dppsum/internal/topics"
)

// The tests and benchmarks use the kernels that the command does.
func TestMain(m *testing.M) {
	linalg.UseInGonum()
	m.Run()
}

// readRecords reads a JSON Lines file of the data folder.
func readRecords[T any](t *testing.T, name string) (records []T) {
	t.Helper()
	folder := os.Getenv("DPPSUM_DATA")
	if folder == "" {
		t.Skip("DPPSUM_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var record T
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func TestPrecisionOnCranfield(t *testing.T) {
	var abstracts, queries []string
	for _, d := range readRecords[map[string]string](t, "search/documents.jsonl") {
		abstracts = append(abstracts, d["text"])
	}
	judged := readRecords[struct {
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
	Documents []string `json:"documents"`
	Query     string   `json:"query"`
	ID        string   `json:"id"` // starts with the language
}

// paragraphsOf returns the paragraphs of the articles in a language. XQuAD's are in the same order in each.
func paragraphsOf(questions []question, language string) (paragraphs []string) {
	seen := map[string]bool{}
	for _, q := range questions {
		if strings.HasPrefix(q.ID, language+"-") && !seen[q.Documents[0]] {
			seen[q.Documents[0]] = true
			paragraphs = append(paragraphs, strings.Split(q.Documents[0], "\n\n")...)
		}
	}
	return paragraphs
}

// Each of an article's five paragraphs is left out of the training pairs in
// turn. In English, it must then find its translation among the 14 left out.
func TestRetrievalAcrossLanguages(t *testing.T) {
	const perArticle = 5
	questions := append(readRecords[question](t, "suites/qa-squad.jsonl"), readRecords[question](t, "suites/qa-languages.jsonl")...)
	english := paragraphsOf(questions, "en")
	for _, language := range strings.Fields("ar de es hi ru tr vi zh") {
		other := paragraphsOf(questions, language)
		if len(other) != len(english) {
			t.Fatalf("%s has %d paragraphs, and English %d", language, len(other), len(english))
		}
		var withPairs, without int
		for fold := range perArticle {
			var pairs, queries, targets []string
			for i := range english {
				if i%perArticle == fold {
					queries, targets = append(queries, english[i]), append(targets, other[i])
				} else {
					pairs = append(pairs, english[i]+" "+other[i])
				}
			}
			trained, err := Find(lines(t, "", pairs...), Options{Method: SearchMethod, Options: topics.Options{K: len(pairs)}})
			if err != nil {
				t.Fatal(err)
			}
			saved := trained.Saved()
			withPairs += firstIsOwnRow(search(t, lines(t, saved.Language(), targets...), Options{Saved: saved}, queries...))
			without += firstIsOwnRow(search(t, lines(t, "", targets...), of(SearchMethod, len(targets)), queries...))
		}
		t.Logf("%s: the translation comes first for %d of %d, and for %d without pairs", language, withPairs, len(english), without)
		if withPairs < len(english)*2/3 {
			t.Error("want at least two thirds")
		}
	}
}

func firstIsOwnRow(answers []Answer) (count int) {
	for i, answer := range answers {
		if len(answer.Matches) > 0 && answer.Matches[0].Row == i+1 {
			count++
		}
	}
	return count
}
