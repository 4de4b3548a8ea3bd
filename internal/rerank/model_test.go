package rerank

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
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
	feed, _, err := ReadFeed(inputOf("feed", bytes.NewReader(readTestFile(t, "headlines.jsonl"))), nil)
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

// The first release wrote the models and the orders in testdata/v1, from a
// simulated log. They must never be rewritten. Some of the tags are not in
// their normal form, and the items have "scores", which that release ignored.
func TestReleasedModelsOpenWholeAndOrderAsBefore(t *testing.T) {
	for line := range bytes.Lines(readTestFile(t, "v1/orders.jsonl")) {
		var want struct {
			Model     string  `json:"model"`
			Diversity float64 `json:"diversity"`
			Order     []int   `json:"order"`
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		m, err := LoadModel(filepath.Join("testdata", "v1", want.Model))
		if err != nil {
			t.Fatal(err)
		}
		var saved, loaded any
		written, err := json.Marshal(m)
		err = errors.Join(err, json.Unmarshal(written, &loaded), json.Unmarshal(readTestFile(t, "v1/"+want.Model), &saved))
		if err != nil || !reflect.DeepEqual(saved, loaded) {
			t.Errorf("%s did not open whole (%v)", want.Model, err)
		}
		feed, _, err := ReadFeed(Input{Reader: bytes.NewReader(readTestFile(t, "v1/feed.jsonl")), Field: m.Field}, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := orderOf(t, feed, Options{Count: feed.Len(), Diversity: want.Diversity, Model: m})
		if !slices.Equal(got, want.Order) {
			t.Errorf("%s at %g: got %v, want %v", want.Model, want.Diversity, got, want.Order)
		}
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"gaussian-v1.json", `"version": 1`, `"version": 3`, "newer"},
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
