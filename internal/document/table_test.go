package document

import (
	"strings"
	"testing"
)

const sampleCSV = "id,review,stars\n1,\"Good, \"\"fast\"\"\nboat\",5\n2,,3\n3,A 5\" step; mind it,1\n"

func TestTablesAsPeopleSaveThem(t *testing.T) {
	tabbed := "id\treview\tstars\n1\t\"Good, \"\"fast\"\"\nboat\"\t5\n3\tA 5\" step; mind it\t1\n"
	for name, data := range map[string]string{
		"clean.csv":      sampleCSV,
		"stdin":          sampleCSV,
		"crlf.CSV":       byteOrderMark + strings.ReplaceAll(sampleCSV, "\n", "\r\n") + ",,\r\n\r\n",
		"title.csv":      "Review\nExported by,Ann,\n\n" + strings.Replace(sampleCSV, "review", " REVIEW ", 1),
		"joined.csv":     strings.Replace(sampleCSV, "2,,3", "id,review,stars", 1),
		"semicolons.csv": "sep=;\nid;review;stars\n1;Good, \"fast\" boat;5,0\n3;\"A 5\"\" step; mind it\";1\n",
		"one column.csv": "review\nGood, \"fast\" boat\nA 5\" step; mind it\n",
		"tabs.tsv":       tabbed,
		"excel.txt":      utf16LE(tabbed),
		"array.json":     `[{"review": "Good, \"fast\"\nboat"}, {"review": null}, {"Review": "A 5\u0022 step; mind it"}]`,
		"wrapped.json":   `{"review": "all", "data": [{"by": {"review": 1}, "review": "Good, \"fast\" boat"}, {"review": "A 5\" step; mind it"}]}`,
		"lines.json":     "{\"a\": {\"review\": \"Good, \\\"fast\\\" boat\", \"REVIEW\": \"\\\\\"}}\n\n{\"a\": {\"review\": \"A 5\\\" step; mind it\"}}",
		"book.xlsx": xlsxOf(`<si><t>Review</t></si><si/><si><r><t>Good, "fast"</t></r><r><t>_x000D_boat</t></r><rPh><t>no</t></rPh></si>`,
			`<row><c><v>7</v></c></row>`,
			`<row r="2"><c r="A2"><v>1</v></c><c r="C2" t="s"><v>0</v></c></row><row r="3"><c r="B3"/><c t="s"><v>2</v></c></row>
			<row r="4"><c r="C4" t="e"><v>#N/A</v></c></row><row r="9"><c r="C9" t="inlineStr"><is><t>A 5&quot; step; mind it</t></is></c></row>`),
	} {
		wantBlocks(t, mustRead(t, name, data, Options{Field: "review"}), `R Good, "fast" boat`, `R A 5" step; mind it`)
	}
	wantBlocks(t, mustRead(t, "a.tsv", "a\tb\n\"Fine\" boat\t1\n\"Open\t2\nlast\t3", Options{Field: "a"}), `R "Fine" boat`, `R "Open`, "R last")
	wantBlocks(t, mustRead(t, "a.csv", sampleCSV+"4,Stray\x00 zero,1", Options{Field: "stars"}), "R 5", "R 3", "R 1", "R 1")
	wantBlocks(t, mustRead(t, "stdin", `["One.", "Two."]`, Options{}), "R One.", "R Two.")
}

func TestRecordsKnowTheirRows(t *testing.T) {
	for _, c := range []struct {
		name, data string
		row, line  int
	}{
		{"a.csv", sampleCSV, 4, 5},
		{"a.json", "[{\"review\": [\"x\", \"y\"]},\n{\"review\": \"step\"}]", 2, 2},
		{"a.jsonl", "{\"review\": \"x\"}\n\n{}\n{\"review\": \"step\"}", 3, 4},
		{"a.xlsx", xlsxOf("", `<row><c t="str"><v>review</v></c></row><row r="7"><c t="str"><v>step</v></c></row>`), 7, 0},
	} {
		if at := locate(mustRead(t, c.name, c.data, Options{Field: "review"}), "step"); at.Row != c.row || at.Line != c.line {
			t.Errorf("%s: located at %+v", c.name, at)
		}
	}
}

func TestTableErrors(t *testing.T) {
	text := Options{Field: "text"}
	wantError(t, "a.csv", "A title\n"+sampleCSV, text, `no field "text"; the fields are "id", "review", "stars"`)
	wantError(t, "a.csv", "kind;n\ntext;1\n", text, `the fields are "kind", "n"`)
	wantError(t, "a.csv", "review\nGood, fast\nSlow\n", text, `the fields are "review"`)
	wantError(t, "a.jsonl", `{"id": 1, "by": {"name": "Al"}}`, text, `the fields are "id", "by.name"`)
	wantError(t, "a.xlsx", xlsxOf("", `<row><c t="str"><v>review</v></c></row>`), text, `the fields are "review"`)
	wantError(t, "a.csv", "id,text\n1,ok\n2,\"open\n3,\"b\"\n", text, "line 3", "quotation mark")
	wantError(t, "a.csv", "id,text\n1,good, but slow\n", text, "line 2", "3 cells")
	wantError(t, "a.jsonl", "{\"text\": \"a\"}\n{\"text\": b}\n", text, "line 2", "damaged JSON")
	wantError(t, "a.jsonl", "{\"text\": \"a\"}\n{\"text\": \"b", text, "line 2", "damaged JSON")
	if !wantError(t, "a.csv", sampleCSV, Options{}, "no field was named", `"review"`) {
		t.Error("a folder would not pass over a table")
	}
}
