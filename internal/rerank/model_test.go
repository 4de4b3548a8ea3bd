package rerank

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readTestFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The two files must never be rewritten: they stand for models that users have saved.
func TestVersion1ModelsGiveTheSameOrder(t *testing.T) {
	feed, _, err := ReadFeed("feed", bytes.NewReader(readTestFile(t, "headlines.jsonl")), "", Auto)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]int{
		"gaussian-v1.json": {0, 3, 5, 1, 2, 4, 6},
		"deep-v1.json":     {0, 4, 5, 3, 1, 2, 6},
	} {
		opts := defaults
		if opts.Model, err = LoadModel(filepath.Join("testdata", name)); err != nil {
			t.Fatal(err)
		}
		if got := orderOf(t, feed, opts); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"gaussian-v1.json", `"version": 1`, `"version": 2`, "newer"},
		{"gaussian-v1.json", `"alpha": 0.9`, `"alpha": 9`, "alpha must"},
		{"gaussian-v1.json", `"sigma"`, `"sigh"`, "sigma at least"},
		{"gaussian-v1.json", `"gaussian"`, `"other"`, "one of"},
		{"gaussian-v1.json", `"window": 20`, `"window": 0`, "window"},
		{"gaussian-v1.json", `"text"`, `"colour"`, "unknown field"},
		{"deep-v1.json", `"inputs":512`, `"inputs":513`, "fit its sizes"},
		{"deep-v1.json", `"delta":0.001`, `"delta":0`, "delta"},
	} {
		path := filepath.Join(t.TempDir(), "model.json")
		if err := os.WriteFile(path, bytes.Replace(readTestFile(t, c.name), []byte(c.old), []byte(c.new), 1), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadModel(path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.want)
		}
	}
}
