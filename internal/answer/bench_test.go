package answer

import (
	"strings"
	"testing"

	"dppsum/internal/realdata"
	"dppsum/internal/textproc"
)

// tenMegabytes returns Wikipedia passages and news as one text, with the questions of qa-nq.
func tenMegabytes(b *testing.B) (*textproc.Text, []string) {
	var all strings.Builder
	var queries []string
	for _, suite := range []string{"qa-nq", "query"} {
		for _, r := range realdata.Records[record](b, "suites/"+suite+".jsonl") {
			all.WriteString(strings.Join(r.Documents, "\n\n") + "\n\n")
			if suite == "qa-nq" {
				queries = append(queries, r.Query)
			}
		}
	}
	return analyzeTexts("en", all.String()), queries
}

func BenchmarkNewIndex(b *testing.B) {
	text, _ := tenMegabytes(b)
	for b.Loop() {
		NewIndex(text)
	}
}

func BenchmarkFind(b *testing.B) {
	text, queries := tenMegabytes(b)
	x, m := NewIndex(text), madeUpModel()
	for i := 0; b.Loop(); i++ {
		x.Find(m, queries[i%len(queries)], 100)
	}
}
