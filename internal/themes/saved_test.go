package themes

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/topics"
)

func applySaved(t *testing.T, path string, texts ...string) *Result {
	t.Helper()
	saved, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return mustFind(t, lines(t, saved.Language(), texts...), Options{Saved: saved})
}

func wordsOf(theme Theme) (words []string) {
	for _, word := range theme.Words {
		words = append(words, word.Name)
	}
	return words
}

func TestSavedThemesOfEachMethodApplyToNewText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "themes.json")
	for _, method := range topics.Methods() {
		fitted := mustFind(t, lines(t, "en", subjectTexts(36)...), of(method, 3))
		if err := fitted.Saved().Write(path); err != nil {
			t.Fatal(err)
		}
		again := applySaved(t, path, subjectTexts(36)...)
		if !slices.Equal(again.Model.Main, fitted.Model.Main) || !floats.EqualApprox(again.Model.Shares, fitted.Model.Shares, 0.01) {
			t.Errorf("%s: the shares went from %v to %v", method, fitted.Model.Shares, again.Model.Shares)
		}
		fresh := applySaved(t, path, "One baker has no flour, no oven and no crust.", "A sailor lost an anchor and a mast in the harbour.", "That comet left its orbit near a planet and a galaxy.", "Zebras graze.")
		if !slices.Equal(fresh.Model.Main, append(fitted.Model.Main[:3:3], -1)) || fresh.WithoutTheme() != 1 {
			t.Errorf("%s: new text has the themes %v, want %v and none", method, fresh.Model.Main, fitted.Model.Main[:3])
		}
		for i, theme := range fresh.Themes {
			if subjectOf(t, theme) != subjectOf(t, fitted.Themes[i]) {
				t.Errorf("%s: theme %d has the words %v", method, i, wordsOf(theme))
			}
		}
	}
}

// The files in testdata stand for users' models, and are never regenerated.
func TestVersion1GivesTheSameWeights(t *testing.T) {
	for method, want := range map[string][]float64{
		"lsi":       {-0.027, 0.190, 0.606},
		"ppca":      {-0.501, -0.162, 0.853},
		"nuclear":   {0.007, 0.084, 0.232},
		"poisson":   {0.691, -0.530, -0.017},
		"bernoulli": {-0.022, 0.763, -0.614},
		"nmf":       {0, 0.600, 0.167},
		"nmf-kl":    {0.496, 0, 1.478},
		"plsi":      {0.250, 0, 0.750},
		"lda":       {0.231, 0.701, 0.068},
		"sparse":    {0, 0.476, 0.054},
		"stc":       {0.082, 0.557, 0},
	} {
		r := applySaved(t, filepath.Join("testdata", "v1-"+method+".json"), "Our baker bought flour for bread, and an anchor.")
		weights, words := r.Model.Documents.RawRowView(0), wordsOf(r.Themes[floats.MaxIdx(want)])
		if !floats.EqualApprox(weights, want, 0.003) || !slices.Contains(words, "bread") {
			t.Errorf("%s: the weights are %.3f, and the heaviest theme has %v", method, weights, words)
		}
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "damaged.json")
	for _, c := range []struct{ method, pattern, replacement, want string }{
		{"nmf", `"version":1`, `"version":2`, "newer than version 1"},
		{"nmf", `"nmf"`, `"pca"`, "unknown method"},
		{"nmf", `"weights":.*`, `"weights":[[],[],[]]}`, "a list of weights for each theme"},
		{"nmf", `"weights":\[\[`, `"weights":[[1,`, "differ in length"},
		{"nmf", `"weights":\[\[[^,]*`, `"weights":[[-1`, "negative"},
		{"lsi", `"weights":\[\[[^,]*`, `"weights":[[1e300`, "too large"},
		{"nmf", `"specificity":\[`, `"specificity":[1,`, "differ in length"},
		{"nmf", `"specificity":\[[^,]*`, `"specificity":[0`, "not positive"},
		{"nmf", `"columns":\[`, `"columns":[1,`, "differ in number"},
		{"nmf", `"language":"en"`, `"language":""`, "not a language code"},
		{"ppca", `"word_offsets"`, `"other"`, "lacks a part"},
		{"ppca", `"rescale":.*?\]\]`, `"rescale":[[1]]`, "not 3 × 3"},
		{"poisson", `"salience"`, `"other"`, "lacks a part"},
		{"bernoulli", `"own_words":`, `"own_words":-`, "negative"},
		{"stc", `"gamma"`, `"other"`, "lacks a part"},
	} {
		data, err := os.ReadFile(filepath.Join("testdata", "v1-"+c.method+".json"))
		if err != nil || os.WriteFile(path, regexp.MustCompile(c.pattern).ReplaceAll(data, []byte(c.replacement)), 0o666) != nil {
			t.Fatal("cannot copy the model", err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s with %s: got %v, want %s", c.method, c.replacement, err, c.want)
		}
	}
}

func FuzzSavedThemes(f *testing.F) {
	for _, method := range topics.Methods() {
		data, err := os.ReadFile(filepath.Join("testdata", "v1-"+method+".json"))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	path := filepath.Join(f.TempDir(), "themes.json")
	text := lines(f, "en", "Our baker bought flour for bread.", "Which planet is in the telescope?")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		saved, err := Load(path)
		if err != nil {
			return
		}
		r, err := Find(text, Options{Saved: saved, Words: 3})
		if err == nil && !(floats.Sum(r.Model.Shares) < 1.001) {
			t.Errorf("the shares are %v", r.Model.Shares)
		}
		if err == nil {
			search(t, text, Options{Saved: saved}, "bread")
		}
	})
}
