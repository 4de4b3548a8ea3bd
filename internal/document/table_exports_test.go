package document

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readExport(t *testing.T, name string, options Options) *Document {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/tables", name))
	if err != nil {
		t.Fatal(err)
	}
	return mustRead(t, name, string(data), options)
}

func recordTexts(d *Document) (texts []string) {
	for _, b := range d.Blocks {
		texts = append(texts, d.Text[b.Start:b.End])
	}
	return texts
}

func wantRecords(t *testing.T, d *Document, texts, notes string) {
	t.Helper()
	if got := strings.Join(recordTexts(d), "|"); got != texts {
		t.Errorf("%s has the records %q, want %q", d.Name, got, texts)
	}
	if got := strings.Join(d.Notes, "|"); got != notes {
		t.Errorf("%s has the notes %q, want %q", d.Name, got, notes)
	}
}

func TestExportsLoseNothingSilently(t *testing.T) {
	for _, c := range []struct{ name, field, has, lacks, notes string }{
		{"hidden-rows.xlsx", "comment", "friendly", "banned", "1 hidden row left out"},
		{"two-sheets.xlsx", "comment", "broke down", "comment", `read 2 sheets, each with its own row numbers: "January", "February"`},
		{"two-columns.csv", "comment", "broke down", "comment", `2 columns are named "comment", and all were read`},
		{"mixed-depth.jsonl", "text", "friendly", "broke", `3 records have no text in "text"; "review.text" is another field`},
		{"json-pandas-default.json", "text", "old bridge", `"`, ""},
		{"json-python-nan.jsonl", "text", "The mayor", "NaN", ""},
		{"csv-qualtrics.csv", "Q1", "old bridge", "What did you", ""},
		{"record-markup.csv", "review", "again. The crew did not apologise & nobody", "&#", ""},
	} {
		d := readExport(t, c.name, Options{Field: c.field})
		if !strings.Contains(d.Text, c.has) || strings.Contains(d.Text, c.lacks) || strings.Contains(d.Text, "ImportId") || strings.Join(d.Notes, "|") != c.notes {
			t.Errorf("%s: %q with the notes %q", c.name, d.Text, d.Notes)
		}
	}
}

// The files were written by pandas from one table.
func TestEveryFormOfATableFiltersAlike(t *testing.T) {
	names, _ := filepath.Glob("testdata/tables/pandas*")
	if len(names) < 8 {
		t.Fatalf("found only %v", names)
	}
	for _, name := range names {
		d := readExport(t, filepath.Base(name), Options{Field: "text", Where: []string{"date>2024-01", "price <= 1e3"}, Group: "team"})
		wantRecords(t, d, `The crew were "kind".|NaN is shown on Infinity screens.|Tickets cost too much.`, `1 record has no text in "text"`)
		first := d.Locate(0, 1).Row
		if last := locate(d, "Tickets").Row; last != first+3 || d.Group(0) != "b 2" || d.Group(2) != "a" {
			t.Errorf("%s: rows %d and %d, groups %q and %q", name, first, last, d.Group(0), d.Group(2))
		}
	}
}

// The file was written by openpyxl.
func TestWorkbookIsReadAsItIsShown(t *testing.T) {
	const notes = `1 sheet without "text" left out: "Notes"|1 hidden sheet left out|1 record has no text in "text"|` +
		`1 hidden row left out|2 cells have struck-out or hidden text, left out`
	wantRecords(t, readExport(t, "styled.xlsx", Options{Field: "text"}), "We had 10⁶ visits, all of CO₂|Second of north.|No team.", notes)
	wantRecords(t, readExport(t, "styled.xlsx", Options{Field: "text", Where: []string{"team=north", "share<20%"}}), "Second of north.", notes)
	data, _ := os.ReadFile("testdata/tables/styled.xlsx")
	wantError(t, "a.xlsx", string(data), Options{Field: "secret"}, `"secret" is hidden`)
	wantError(t, "a.xlsx", string(data), Options{Field: "text", Group: "secret"}, `"secret" is hidden`)
	wantError(t, "a.xlsx", string(data), Options{Field: "text", Group: "city"}, `the fields are "team", "text", "share"`)

	two := readExport(t, "two-sheets.xlsx", Options{Field: "comment", Where: []string{"id=2"}})
	if len(two.Blocks) != 2 || two.Sheet(0) != "January" || two.Sheet(1) != "February" {
		t.Errorf("%q is from the sheets %v", two.Text, two.sheets)
	}
	both := xlsxOf("", `<row><c t="str"><v>a</v></c></row><row><c t="inlineStr"><v>1.2</v><is><t>1.2</t></is></c></row><row><c><v>4.0999999999999996</v></c></row>`)
	wantRecords(t, mustRead(t, "a.xlsx", both, Options{Field: "a"}), "1.2|4.1", "")
}

func TestOddRows(t *testing.T) {
	text := Options{Field: "text"}
	wantRecords(t, mustRead(t, "a.csv", "id,text,n\n1,a,1\n2\n3,c\n", text), "a|c",
		`1 record has no text in "text"|2 rows have fewer cells than the header, the first on line 3`)
	wantRecords(t, mustRead(t, "a.csv", "", text), "", "empty file")
	wantRecords(t, mustRead(t, "a.csv", "StartDate,text\nStart Date,Why?\n2024-01-01,a\n", text), "a", "")
	wantRecords(t, mustRead(t, "a.csv", "id,text\n,Open-Ended Response\n1,a\n", text), "a", "")
	wantRecords(t, mustRead(t, "a.json", `{"tags": [1, 2], "data": [{"text": "a"}, {}, {"text": ["b", "c"]}]}`, text), "a|b|c", `1 record has no text in "text"`)
	wantRecords(t, mustRead(t, "a.json", `[["id", "text"], [1, "a"], [2, "b"]]`, text), "a|b", "")
	wantRecords(t, mustRead(t, "a.json", `[{"1": "a", "2": "b"}, {"1": "c", "2": "d"}]`, Options{Field: "2"}), "b|d", "")
	wantRecords(t, mustRead(t, "a.json", `{"text": {"0": "a", "1": "b", "2": "c"}, "n": {"2": 1, "0": 2}}`, Options{Field: "text", Where: []string{"n=1"}}), "c", "")
	wantError(t, "a.json", `{"0": {"a": 1, "b": 2}, "1": {"a": 1, "b": 2}}`, Options{}, `the fields are "a", "b"`)
}

func TestJSONFieldsBelongToTheirOwnRecord(t *testing.T) {
	const shops = `{"shops": [
		{"city": "Oslo", "reviews": [{"text": "a", "by": {"age": 20}, "tags": ["x", "y"]}, {"stars": 1}, {"text": "b", "stars": 5}]},
		{"reviews": [{"text": "c", "stars": 1, "tags": ["y"]}, {"text": "d", "by": {"age": 70}}], "city": "Rome"}]}`
	for where, want := range map[string]string{
		"city=rome": "c|d", "stars=1": "c", "by.age=20": "a", "age=70": "d", "tags=y": "a|c", "tags!=x": "b|c|d", "stars=": "a|d",
	} {
		if got := recordTexts(mustRead(t, "a.json", shops, Options{Field: "text", Where: []string{where}})); strings.Join(got, "|") != want {
			t.Errorf("%s kept %q", where, got)
		}
	}
	wantError(t, "a.json", shops, Options{Field: "text", Group: "town"}, `no field "town"`, `"shops.city"`)
}

func TestRecordsLoseOnlyTheirMarkup(t *testing.T) {
	for text, want := range map[string]string{
		`<p>Good <B>value</B>, see <a href="x?a=1">here</a></p>`: "\n\nGood value, see here\n\n",
		"late<br/>again":                        "late\nagain",
		"it&#39;s &amp;quot;ok&amp;quot; &lt;3": `it's "ok" <3`,
		"10<sup>6</sup> g of CO<sub>2</sub>":    "10⁶ g of CO₂",
		`was <del>not </del>safe<span style="display: none"> no</span><!-- x -->`: "was safe",
	} {
		if got := withoutMarkup(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{"a < b and c > d", "a<b and c>d", "if a<b or c=1, d>e", "List<String>", "use a <div> here", "<s> starts it", "R&D; ?a=1&copy=2 &notes;", "<3 <<>>", "<!--"} {
		if got := withoutMarkup(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestReadRows(t *testing.T) {
	const data = `{"text": ["a\nb", "c"], "summary": "d &amp; e", "by": {"id": 9}}` + "\n" + `{"id": 2, "summary": ["f", "g"], "text": "h"}`
	rows, notes, err := ReadRows(t.Context(), "a.jsonl", []byte(data), Options{}, RowRequest{Required: []string{"text", "summary"}, Optional: []string{"id"}})
	var values [][][]string
	for _, r := range rows {
		values = append(values, r.Values)
	}
	if got := fmt.Sprintf("%q", values); err != nil || notes != nil || got != `[[["a\nb" "c"] ["d &amp; e"] []] [["h"] ["f" "g"] ["2"]]]` {
		t.Errorf("got %s, %v, %v", got, notes, err)
	}
}

func TestTableReadersStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, scanner := range map[string]func(*scan) error{"rows.csv": scanCSV, "rows.jsonl": scanJSON, "rows.xlsx": scanXLSX} {
		data := surveyIn(name, 2*checkEvery)
		_, err := readRecords(input{Options: Options{Field: "text"}, ctx: ctx, data: []byte(data), text: data}, scanner)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add(`{"a": {"0": "x"}, "b": {"0": 1}}`, "b<2")
	f.Add(`{"columns": ["a", "b"], "data": [["<b>x</b>", NaN]]}`, "b=1/2/2024")
	f.Add(`[{"a": ["x", "y"], "c": {"b": "1,234"}}]`, "b>1")
	f.Add("a,b\n10<sup>2</sup>,3 May 2024\n", "b>=2024")
	f.Fuzz(func(t *testing.T, data, where string) {
		for _, scanner := range []func(*scan) error{scanCSV, scanJSON} {
			options := Options{Field: "a", Group: "b", Where: slices.DeleteFunc([]string{where}, func(w string) bool { return CheckCondition(w) != nil })}
			d, err := readRecords(input{Options: options, ctx: t.Context(), text: strings.ToValidUTF8(data, "?")}, scanner)
			if err == nil {
				checkPromises(t, d)
				Groups([]*Document{d})
			}
		}
	})
}

func TestConversationsInRecordsHaveSpeakers(t *testing.T) {
	const call = "Agent: How can I help you?\nAna Lind: My order is late.\nAgent: I will send it again."
	const review = "Pros: I love the screen.\nCons: My battery is weak."
	turns := func(d *Document) (list []string) {
		for _, b := range d.Blocks {
			list = append(list, fmt.Sprintf("%d %v %s|%s", d.Locate(int(b.Start), int(b.End)).Row, b.Continues, itemAt(d.Speakers, int(b.Speaker)-1), d.Text[b.Start:b.End]))
		}
		return list
	}
	table := fmt.Sprintf("text,team\n\"%s\",a\n\"%s\",b\nNo.,c\n", review, call)
	want := []string{"2 false |Pros: I love the screen. Cons: My battery is weak.", "3 false Agent|How can I help you?", "3 true Ana Lind|My order is late.", "3 true Agent|I will send it again."}
	d := mustRead(t, "a.csv", table, Options{Field: "text", Where: []string{"team!=c"}, Group: "team"})
	if got := turns(d); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := turns(Groups([]*Document{d})[1].Documents[0]); !slices.Equal(got, want[1:]) {
		t.Errorf("the group has %q", got)
	}
	if got := turns(mustRead(t, "a.json", fmt.Sprintf(`["", %q, %q]`, review, call), Options{})); !slices.Equal(got, want) {
		t.Errorf("JSON has %q", got)
	}
}
