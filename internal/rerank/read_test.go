package rerank

import (
	"math"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestBadFeedsNameTheLine(t *testing.T) {
	const good = `{"score": 1, "vector": [1, 0]}` + "\n\n"
	for line, want := range map[string]string{
		`{"vector": [1, 0]}`:                    `no "score"`,
		`{"score": null, "vector": [1, 0]}`:     `no "score"`,
		`{"score": "NaN", "vector": [1, 0]}`:    "finite number",
		`{"score": "0,5", "vector": [1, 0]}`:    "finite number",
		`{"score": 1e999, "vector": [1, 0]}`:    "finite number",
		`{"score": NaN, "vector": [1, 0]}`:      "invalid JSON",
		`{"score": 1, "vector": [1, 0]} {}`:     "invalid JSON",
		`{"score": 1, "vector": [1]}`:           "has 1 numbers",
		`{"score": 1, "vector": [[1, 0]]}`:      "finite numbers",
		`{"score": 1, "vector": [1, null]}`:     "finite numbers",
		`{"score": 1, "vector": "1, 0"}`:        "list of numbers",
		`{"score": 1, "tags": ["a"]}`:           `no "vector"`,
		`{"score": 1, "tags": [["a"]]}`:         "strings or numbers",
		`{"score": 1, "tags": "a, b"}`:          "write a list",
		`{"score": 1, "text": 5}`:               "must be a string",
		`[{"score": 1, "vector": [1, 0]}]`:      "JSON array",
		"score,text":                            "not a JSON object",
		"{\"score\": 1, \"text\": \"caf\xe9\"}": "UTF-8",
		`{"a": ` + strings.Repeat("[", 1<<20):   "max depth",
	} {
		_, _, err := ReadFeed(inputOf("feed", strings.NewReader(good+line)), nil)
		if err == nil || !strings.HasPrefix(err.Error(), "feed: line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v, want %q", line, err, want)
		}
	}
}

func TestBadLogsNameTheLine(t *testing.T) {
	const item = `{"score": 1, "vector": [1, 0]}`
	for line, want := range map[string]string{
		item:                           `no list of "items"`,
		`{"items": [` + item + `, 5]}`: `items[1]: no "score"`,
		`{"items": [` + item + `], "clicks": [1]}`:      "from 0 to 0",
		`{"items": [` + item + `], "clicks": [0, 0]}`:   "twice",
		`{"items": [{"score": 1, "vector": [1]}]}`:      "have 1 numbers",
		`{"items": [{"score": 1, "tags": ["a"]}]}`:      "different fields",
		`{"items": [{"score": 1, "clicked": "maybe"}]}`: "true, false or a count",
	} {
		_, err := ReadLog(inputOf("log", strings.NewReader(`{"items": [`+item+"]}\n"+line)))
		if err == nil || !strings.HasPrefix(err.Error(), "log: line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestSimilarities(t *testing.T) {
	for _, c := range []struct {
		first, second string
		want          float64
	}{
		{`"tags": ["Jazz", "live", "live"]`, `"tags": ["jazz ", 1959, "studio"]`, 0.25},
		{`"tags": "jazz"`, `"tags": ["j\u0061zz"]`, 1},
		{`"tags": ["caf\u00e9", "Straße", "ＲＯＣＫ"]`, `"tags": ["CAFE\u0301", "STRASSE", "rock"]`, 1},
		{`"tags": ["café"]`, `"tags": ["cafe"]`, 0},
		{`"tags": []`, `"tags": []`, 0},
		{`"vector": [3e300, 4e300]`, `"vector": [-1e-320, 0]`, -0.6},
		{`"vector": [0, 0]`, `"vector": [0, 0]`, 0},
		{`"text": "The dogs are barking.\nThey were running."`, `"text": "It is the dog that runs and barks"`, 1},
		{`"text": "the cat"`, `"text": "the dog"`, 0},
		{`"text": "cat", "vector": [1, 0]`, `"text": "cat", "vector": [0, 1]`, 0},
		{`"text": "cat", "tags": []`, `"text": "cat", "tags": []`, 1},
		{`"text": "cat", "tags": ["a"]`, `"text": "cat", "tags": null`, 0},
		{`"text": "cat"`, `"text": null`, 0},
		{`"text": "cat", "vector": [1]`, `"text": "cat", "vector": null`, 1},
	} {
		feed, _, err := ReadFeed(inputOf("feed", strings.NewReader(`{"score": 1, `+c.first+"}\n"+`{"score": "0.5", `+c.second+"}")), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := feed.content.similarity(0, 1); !(math.Abs(got-c.want) < 1e-12) {
			t.Errorf("%s and %s: got %g, want %g", c.first, c.second, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"score": 1, "text": "a cat"}` + "\n" + `{"score": -2e3, "text": ""}`)
	f.Add(`{"score": 1, "vector": [1, 2 ]}` + "\r\n" + `{"score": 1, "vector": [0,0]}`)
	f.Add(`{"items": [{"score": 1, "tags": ["a", 2], "clicked": 1}, {"score": 0, "tags": "a"}], "clicks": [1]}`)
	f.Add(`{"id": [1], "seen": [1, {"text": "a"}], "items": [{"id": 1, "score": [1, 2], "text": "a"}, {"scores": [0], "text": "b"}]}`)
	f.Fuzz(func(t *testing.T, data string) {
		if feed, lines, err := ReadFeed(inputOf("feed", strings.NewReader(data)), nil); err == nil {
			if order := orderOf(t, feed, defaults); len(order) != len(lines) {
				t.Errorf("%d of %d lines are left", len(order), len(lines))
			}
		}
		if sessions, err := ReadLog(inputOf("log", strings.NewReader(data))); err == nil {
			searchGrid(sessions, 3, func(string) {})
		}
		seen, _ := ReadSeen(inputOf("seen", strings.NewReader(data[:len(data)/2])))
		for answer := range Batch(inputOf("batch", strings.NewReader(data)), seen, defaults) {
			if !jsontext.Value(answer.Line).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
				t.Errorf("the answer %s is not JSON", answer.Line)
			}
		}
	})
}
