package document

import (
	"fmt"
	"strings"
	"testing"
)

// surveyIn writes a survey of short answers in one format.
func surveyIn(name string, answers int) string {
	var out, shared strings.Builder
	answer := func(i int) string { return fmt.Sprintf("The ferry to pier %d was late, and the crew said nothing.", i) }
	each := func(format, separator string) {
		for i := range answers {
			if i > 0 {
				out.WriteString(separator)
			}
			fmt.Fprintf(&out, format, i, 1+i%5, answer(i))
		}
	}
	switch name {
	case "rows.csv":
		out.WriteString("id,stars,text\n")
		each(`%d,%d,"%s"`, "\n")
	case "rows.jsonl":
		each(`{"id": %d, "stars": %d, "text": "%s"}`, "\n")
	case "index.json":
		each(`"%d": {"stars": %d, "text": "%s"}`, ",")
		return "{" + out.String() + "}"
	case "columns.json":
		out.WriteString(`{"stars": {`)
		each(`"%d": %d%.0s`, ",")
		out.WriteString(`}, "text": {`)
		each(`"%[1]d": "%[3]s"`, ",")
		out.WriteString("}}")
	case "rows.xlsx":
		for i := range answers {
			fmt.Fprintf(&shared, "<si><t>%s</t></si>", answer(i))
		}
		out.WriteString(`<row><c t="str"><v>id</v></c><c t="str"><v>stars</v></c><c t="str"><v>text</v></c></row>`)
		each(`<row><c s="1"><v>%d</v></c><c s="1"><v>%d</v></c><c s="1" t="s"><v>%[1]d</v></c></row>`, "")
		return xlsxOf(shared.String(), out.String())
	}
	return out.String()
}

func BenchmarkMillionAnswers(b *testing.B) {
	for _, name := range []string{"rows.csv", "rows.jsonl", "index.json", "columns.json", "rows.xlsx"} {
		for label, options := range map[string]Options{"all": {Field: "text"}, "where": {Field: "text", Where: []string{"stars<=2"}, Group: "stars"}} {
			b.Run(name+"/"+label, func(b *testing.B) {
				data := []byte(surveyIn(name, 1_000_000))
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Read(b.Context(), name, data, options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
