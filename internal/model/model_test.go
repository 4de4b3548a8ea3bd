package model_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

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
	index, err := infer.NewIndex(textproc.Analyze(docs, textproc.Options{}), m)
	if err != nil {
		t.Fatal(err)
	}
	summary, err := index.Summarize(t.Context(), infer.Request{Budget: budget.Budget{Unit: budget.Words, Amount: 80}})
	if err != nil {
		t.Fatal(err)
	}
	return summary.String() + "\n"
}

func tree(t *testing.T, data []byte) (fields map[string]any) {
	t.Helper()
	if err := json.Unmarshal(data, &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

// These files stand for the models that users have. They are never regenerated.
func TestVersion1FilesKeepEveryWeight(t *testing.T) {
	for _, name := range []string{"v1-full", "v1-paper"} {
		m, err := model.Load(filepath.Join("testdata", name+".json"))
		if err != nil {
			t.Fatal(err)
		}
		again, err := json.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		before, after := tree(t, read(t, name+".json")), tree(t, again)
		for _, field := range []string{"recipe", "training", "weights", "similarity", "paper"} {
			if !reflect.DeepEqual(before[field], after[field]) {
				t.Errorf("%s changes its %s", name, field)
			}
		}
		if concepts, ok := before["concepts"].(map[string]any); ok {
			for _, field := range []string{"unigrams", "bigrams"} {
				if !reflect.DeepEqual(concepts[field], after["concepts"].(map[string]any)[field]) {
					t.Errorf("%s changes its %s", name, field)
				}
			}
			lists := m.Concepts.Lexicon.Lists
			for entry := range strings.SplitSeq(concepts["lexicon"].(map[string]any)["words"].(string), "; ") {
				stem, _, _ := strings.Cut(entry, " ")
				if got := fmt.Sprintf("%s %g %g", stem, lists["commonness"][stem], lists["lift"][stem]); got != entry {
					t.Fatalf("the lexicon entry %q becomes %q", entry, got)
				}
			}
		}
		// The objective has changed, so a summary need not be the same. Most of it is.
		got, shared, released := summarize(t, m), 0, strings.Split(strings.TrimSpace(string(read(t, name+".txt"))), "\n")
		for _, line := range released {
			if strings.Contains(got, line) {
				shared++
			}
		}
		if 2*shared < len(released) {
			t.Errorf("%s gives:\n%swhere it gave:\n%q", name, got, released)
		}
	}
}

func TestCompiledModelIsCurrent(t *testing.T) {
	quick, _ := model.Builtin()
	file, err := model.Load("builtin.json")
	if err != nil {
		t.Fatal(err)
	}
	file.Concepts.Lexicon.Lists = nil
	if !reflect.DeepEqual(quick.Concepts, file.Concepts) || !reflect.DeepEqual(quick.Answers, file.Answers) || !reflect.DeepEqual(quick.Weights, file.Weights) || quick.Search != file.Search {
		t.Error("builtin.bin does not match builtin.json; run go generate")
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

func TestCompiledRaterIsCurrent(t *testing.T) {
	source, err := os.ReadFile("rater.json")
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := model.CompileRater(source)
	if err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile("rater.bin")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(compiled, stored) || new(model.Model).Rater() == nil {
		t.Error("rater.bin is out of date: run go generate ./internal/model")
	}
}
