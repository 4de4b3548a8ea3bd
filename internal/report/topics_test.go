package report

import (
	"bytes"
	"context"
	"encoding/csv"
	"math"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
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
		if err := json.Unmarshal(out.Bytes(), &got, json.MatchCaseInsensitiveNames(true)); err != nil {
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

// surveyThemes has two themes that share no word, grouped by a column. The answers are model-written.
func surveyThemes(t *testing.T, column string) *themes.Result {
	t.Helper()
	table := "text,date,<img src=/stray>who\n" +
		"The ferry was late.,2025-01-05,=late\n" +
		"=1+1 and the late ferry,2025-01-09,=late\n" +
		"\"A late ferry;@again,\n\"\"twice\"\"\",2025-03-02,'><script src=/stray>" + strings.Repeat("wide", 30) + "\n" +
		"Good coffee.,2025-03-20,'><script src=/stray>" + strings.Repeat("wide", 30) + "\n"
	d, err := document.Read(context.Background(), "+survey.csv", []byte(table), document.Options{Field: "text", Group: column})
	if err != nil {
		t.Fatal(err)
	}
	text := textproc.Analyze([]*document.Document{d}, textproc.Options{Language: "en"})
	r, err := themes.Find(text, themes.Options{Method: themes.DefaultMethod, Words: 2, Options: topics.Options{K: 2}})
	if err != nil || r.GroupBy(column) != nil {
		t.Fatal("cannot find or group the themes", err)
	}
	return r
}

func TestTopicsCSVHasNoFormulas(t *testing.T) {
	var out bytes.Buffer
	if err := TopicsCSV(&out, surveyThemes(t, "<img src=/stray>who")); err != nil {
		t.Fatal(err)
	}
	lines, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(lines) != 5 {
		t.Fatalf("%q, %v", lines, err)
	}
	got := strings.Join(lines[2], "|") + "\n" + lines[3][6]
	if got != "'+survey.csv|3|'=late|1|ferry, late|1|'=1+1 and the late ferry|1|0\nA late ferry;'@again, \"twice\"" {
		t.Errorf("got %s", got)
	}
}

func TestSpreadsheetText(t *testing.T) {
	for text, want := range map[string]string{
		"a = b": "a = b", "-2": "-2", "+1.5": "+1.5", "-2+3": "'-2+3", "-Inf": "'-Inf", "@A1": "'@A1",
		"\t=A1": "' =A1", "\r=A1": "\uFFFD=A1", "＝A1": "'＝A1", `a; "=A1`: `a;' "=A1`, "": "",
	} {
		if got := spreadsheetText(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAPageShowsTheLargestGroupsInTheirOrder(t *testing.T) {
	all := make([]themes.Group, 2*mostGroupsOnPage)
	for i := range all {
		all[i].Rows = i % 2 * i
	}
	shown := largestGroups(all)
	if len(shown) != mostGroupsOnPage || shown[0].Rows != 1 || shown[1].Rows != 3 {
		t.Errorf("%d groups, first %v", len(shown), shown[:2])
	}
}
