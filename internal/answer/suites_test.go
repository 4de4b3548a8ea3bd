package answer

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/realdata"
	"dppsum/internal/textproc"
)

// question is an example with what the measurements need.
type question struct {
	Example
	id    string
	kind  string
	group string // questions of one group are about the same document, and share a fold
}

type record struct {
	ID        string   `json:"id"`
	Documents []string `json:"documents"`
	Query     string   `json:"query"`
	Kind      string   `json:"kind"`
	Language  string   `json:"lang"`
	Answers   []string `json:"answers"`
	Evidence  []string `json:"evidence"`
}

func analyzeTexts(language string, texts ...string) *textproc.Text {
	var docs []*document.Document
	for _, text := range texts {
		docs = append(docs, document.FromText("text", text))
	}
	return textproc.Analyze(docs, textproc.Options{Language: language})
}

func readSuite(t testing.TB, name string) []question {
	var questions []question
	texts := map[string]*textproc.Text{}
	for _, r := range realdata.Records[record](t, "suites/"+name+".jsonl") {
		all := strings.Join(r.Documents, "\n")
		if texts[all] == nil {
			texts[all] = analyzeTexts(r.Language, r.Documents...)
		}
		q := question{Example: Example{texts[all], r.Query, r.Evidence, r.Answers, name}, id: r.ID, group: r.Documents[0]}
		for _, doc := range r.Documents {
			if len(r.Evidence) > 0 && strings.Contains(doc, r.Evidence[0]) {
				q.group = doc
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// readManuals reads a file of questions. Each id starts with the name of a folder of documents beside it.
func readManuals(t testing.TB) []question {
	var questions []question
	texts := map[string]*textproc.Text{}
	for _, r := range realdata.Records[record](t, "manuals/questions.jsonl") {
		project, _, _ := strings.Cut(r.ID, "-")
		if texts[project] == nil {
			texts[project] = readFolder(t, realdata.Path(t, "manuals/"+project))
		}
		questions = append(questions, question{Example{texts[project], r.Query, nil, r.Answers, "manuals"}, r.ID, r.Kind, project})
	}
	return questions
}

func readFolder(t testing.TB, folder string) *textproc.Text {
	var docs []*document.Document
	err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		doc, err := document.Read(context.Background(), path, data, document.Options{})
		docs = append(docs, doc)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return textproc.Analyze(docs, textproc.Options{})
}

// assignFolds keeps a document in one fold, and with it its translations, which
// are known by the questions that they share.
func assignFolds(questions []question, folds int) []int {
	parent := map[string]string{}
	root := func(key string) string {
		for parent[key] != "" {
			key = parent[key]
		}
		return key
	}
	for _, q := range questions {
		if q.Corpus == "qa-squad" || q.Corpus == "qa-languages" {
			_, original, _ := strings.Cut(q.id, "-")
			if a, b := root(original), root(q.group); a != b {
				parent[a] = b
			}
		}
	}
	numbers := map[string]int{}
	assigned := make([]int, len(questions))
	for i, q := range questions {
		key := root(q.group)
		if numbers[key] == 0 {
			numbers[key] = len(numbers) + 1
		}
		assigned[i] = numbers[key] % folds
	}
	return assigned
}

func trainingSuites() []string {
	return []string{"qa-hotpot", "qa-nq", "qa-squad", "qa-contracts", "qa-languages"}
}

func readSuites(t testing.TB, names ...string) []question {
	var questions []question
	for _, name := range names {
		questions = append(questions, readSuite(t, name)...)
	}
	return questions
}

func examplesOf(questions []question) []Example {
	examples := make([]Example, len(questions))
	for i, q := range questions {
		examples[i] = q.Example
	}
	return examples
}

type indexCache map[*textproc.Text]*Index

func (c indexCache) of(q question) *Index {
	if c[q.Text] == nil {
		c[q.Text] = NewIndex(q.Text)
	}
	return c[q.Text]
}
