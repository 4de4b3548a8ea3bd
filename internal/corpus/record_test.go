package corpus

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"dppsum/internal/budget"
)

func TestParseRecord(t *testing.T) {
	line := []byte(`{"id": 12345678901234567890, "extra": {"a": [1]}, "query": "why?", "lang": "pt-BR", "words": 40, "chars": null,
		"documents": ["Caf\u00e9 one.", {"name": "b.txt", "text": "Two.", "url": 3}], "references": ["A.\nB."]}`)
	c, err := ParseRecord(line)
	if err != nil {
		t.Fatal(err)
	}
	clear(line)
	if c.ID != "12345678901234567890" || string(c.RawID) != c.ID || c.Query != "why?" || c.Language != "pt" {
		t.Errorf("got %+v", c)
	}
	if c.Budget != (budget.Budget{Unit: budget.Words, Amount: 40}) || c.CutWords != 40 || !slices.Equal(c.References, []string{"A.\nB."}) {
		t.Errorf("got %+v", c)
	}
	if d := c.Documents; len(d) != 2 || d[0].Text != "Café one." || d[0].Name != "document 1" || d[1].Text != "Two." || d[1].Name != "b.txt" {
		t.Errorf("got documents %+v", d)
	}
}

func TestBadRecordsKeepTheirID(t *testing.T) {
	for _, test := range []struct{ line, id, message string }{
		{`{"documents": [3], "id": "a\u0062"}`, "ab", `"documents" must be`},
		{`{"documents": [{"name": "x"}], "id": 7}`, "7", `"documents" must be`},
		{`{"id": 7, "documents": ["cut sho`, "7", "not valid JSON at byte"},
		{`{"id": 7, "documents": ["a"]} {}`, "7", "more follows"},
		{`{"id": 7, "documents": []}`, "7", `no "documents"`},
		{`{"id": 7, "documents": ["a"], "words": 0}`, "7", "above 0"},
		{`{"id": 7, "documents": ["a"], "words": "ten"}`, "7", "above 0"},
		{`{"id": 7, "documents": ["a"], "words": 5, "chars": 9}`, "7", "two budgets"},
		{`{"id": 7, "documents": ["a"], "lang": "klingon!"}`, "7", "language"},
		{"{\"id\": 7, \"documents\": [\"\xe9\"]}", "7", "UTF-8"},
		{`{"id": 7, "x": ` + strings.Repeat("[", 1e6), "7", "not valid JSON"},
		{`["a"]`, "", "expected a JSON object"},
		{``, "", "expected a JSON object"},
	} {
		c, err := ParseRecord([]byte(test.line))
		if err == nil || c.ID != test.id || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%.60s: got id %q and %v", test.line, c.ID, err)
		}
	}
}

func FuzzParseRecord(f *testing.F) {
	f.Add(`{"id": 1, "documents": ["a", {"name": "b", "text": "c"}], "references": ["d"], "words": 5, "lang": "en"}`)
	f.Add(`{"id": -Infinity, "documents": ["NaN"]}`)
	valid := func(value jsontext.Value) bool {
		return value.IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	}
	f.Fuzz(func(t *testing.T, line string) {
		c, err := ParseRecord([]byte(line))
		if c.RawID != nil && !valid(c.RawID) {
			t.Errorf("the id %q cannot be written back", c.RawID)
		}
		if err == nil && !valid([]byte(strings.NewReplacer("NaN", "0", "Infinity", "0").Replace(line))) {
			t.Error("accepted what is not JSON")
		}
	})
}

func BenchmarkParseRecord(b *testing.B) {
	article := strings.Repeat("The harbour board said \"no\" to a second ferry on Monday, and the islanders went home.\n\n", 35)
	line, err := json.Marshal(map[string]any{"id": 1, "documents": slices.Repeat([]string{article}, 10)})
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		if _, err := ParseRecord(line); err != nil {
			b.Fatal(err)
		}
	}
}
