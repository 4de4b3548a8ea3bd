package report

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"dppsum/internal/linalg"
	"dppsum/internal/themes"
	"dppsum/internal/topics"
)

// bandedThemes has enough columns for its factors to be written in several pieces.
func bandedThemes(t *testing.T, method string, vocabulary []string) *themes.Result {
	t.Helper()
	x := &linalg.Sparse{Rows: 6, Cols: 6000, Start: []int32{0}}
	for row := range x.Rows {
		for column := row % 3; column < x.Cols; column += 3 {
			x.Index, x.Value = append(x.Index, int32(column)), append(x.Value, float64(1+(row+column)%7))
		}
		x.Start = append(x.Start, int32(len(x.Index)))
	}
	r, err := themes.OfMatrix(x, vocabulary, themes.Options{Method: method, Words: 3, Options: topics.Options{K: 3}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTopicsJSONCarriesTheFactors(t *testing.T) {
	for _, method := range topics.Methods() {
		r := bandedThemes(t, method, nil)
		var out bytes.Buffer
		var got struct {
			Objective float64
			Factors   struct {
				Documents, Words [][]float64
				WordOffsets      []float64 `json:"word_offsets"`
			}
		}
		if err := TopicsJSON(&out, r); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(out.Bytes(), &got); err != nil {
			t.Fatalf("%s: %v", method, err)
		}
		if f := got.Factors; got.Objective != r.Model.Objective || len(f.Documents) != 6 || len(f.Words) != 6000 || len(f.WordOffsets) != len(r.Model.WordOffsets) {
			t.Fatalf("%s: objective %g, %d documents, %d words", method, got.Objective, len(f.Documents), len(f.Words))
		}
		for word, weights := range got.Factors.Words {
			for topic, want := range r.Model.Words.RawRowView(word) {
				if math.Abs(weights[topic]-want) > 1e-7*math.Abs(want) {
					t.Fatalf("%s: word %d has %g in topic %d, want %g", method, word, weights[topic], topic, want)
				}
			}
		}
	}
}

func TestTopicsKeepNamesInert(t *testing.T) {
	r := bandedThemes(t, "lsi", strings.Fields(strings.Repeat("<script>\x1b[2J ", 6000)))
	var text, page strings.Builder
	if err := TopicsText(&text, r); err != nil || strings.Contains(text.String(), "\x1b") {
		t.Errorf("text %q, %v", text.String(), err)
	}
	if err := TopicsHTML(&page, r); err != nil || strings.Contains(page.String(), "<script") || !strings.Contains(page.String(), "&lt;script") {
		t.Errorf("page %q, %v", page.String(), err)
	}
}
