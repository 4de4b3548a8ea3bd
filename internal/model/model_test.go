package model_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func summarize(t testing.TB, m *model.Model) string {
	t.Helper()
	var docs []*document.Document
	for article := range strings.SplitSeq(string(read(t, "articles.txt")), "\n=====\n") {
		docs = append(docs, document.FromText("", article))
	}
	summary, err := infer.Summarize(textproc.Analyze(docs, textproc.Options{}), m, infer.Request{Budget: budget.Budget{Unit: budget.Words, Amount: 80}})
	if err != nil {
		t.Fatal(err)
	}
	return summary.String() + "\n"
}

// These files stand for the models that users have. They are never regenerated.
func TestVersion1FilesOpenWholeAndGiveTheSameSummary(t *testing.T) {
	for _, name := range []string{"v1-full", "v1-paper"} {
		m, err := model.Load(filepath.Join("testdata", name+".json"))
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := json.MarshalIndent(m, "", "  "); !bytes.Equal(append(again, '\n'), read(t, name+".json")) {
			t.Errorf("%s loses something when it is read", name)
		}
		if got, want := summarize(t, m), string(read(t, name+".txt")); got != want {
			t.Errorf("%s gives:\n%swant:\n%s", name, got, want)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ file, pattern, replacement, want string }{
		{"v1-full", `"recipe": "full"`, `"recipe": "paper"`, "lacks the data"},
		{"v1-full", `"name": "key_words"`, `"name": "keywords"`, `unknown feature "keywords"`},
		{"v1-full", `"name": "log_count"`, `"name": "count"`, `unigram network: unknown feature "count"`},
		{"v1-full", `"hidden": "`, `"hidden": "1 `, "wrong number of weights"},
		{"v1-full", `"direct": "`, `"direct": "NaN `, "not a finite number"},
		{"v1-full", `"bigrams"`, `"trigrams"`, "network is missing"},
		{"v1-full", `"words": "`, `"words": "odd; `, "lexicon entry"},
		{"v1-full", `"tfidf"`, `"bert"`, `unknown similarity "bert"`},
		{"v1-full", `"search"`, `"serach"`, "search settings"},
		{"v1-paper", `"length_edges": \[`, `"length_edges": [1e9,`, "bin edges"},
		{"v1-paper", `"rho": `, `"rho": -`, "out of range"},
	} {
		path := filepath.Join(t.TempDir(), "model.json")
		if err := os.WriteFile(path, regexp.MustCompile(c.pattern).ReplaceAll(read(t, c.file+".json"), []byte(c.replacement)), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := model.Load(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s as %s: got %v, want %s", c.pattern, c.replacement, err, c.want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := model.Load("builtin.json"); err != nil {
			b.Fatal(err)
		}
	}
}
