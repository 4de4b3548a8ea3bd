package dppsum_test

// These time the library on real data, without the start-up that package bench includes.

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dppsum"
	"dppsum/internal/realdata"
)

// news returns articles as one text of a size in bytes.
func news(b *testing.B, size int) string {
	var text strings.Builder
	for _, suite := range []string{"news-2001", "news-2002", "query"} {
		for _, articles := range clusters(b, suite) {
			for _, article := range articles {
				text.WriteString(article.Text + "\n\n")
				if text.Len() >= size {
					return strings.ToValidUTF8(text.String()[:size], "")
				}
			}
		}
	}
	b.Fatalf("the suites have under %d bytes", size)
	return ""
}

func clusters(b *testing.B, suite string) (all [][]*dppsum.Document) {
	for _, record := range realdata.Records[struct{ Documents []string }](b, "suites/"+suite+".jsonl") {
		var docs []*dppsum.Document
		for _, text := range record.Documents {
			docs = append(docs, dppsum.FromText("", text))
		}
		all = append(all, docs)
	}
	return all
}

func index(b *testing.B, docs ...*dppsum.Document) *dppsum.Index {
	return must(dppsum.NewIndex(b.Context(), docs, dppsum.IndexOptions{}))
}

func BenchmarkTextToSummary(b *testing.B) {
	for _, size := range []int{25e3, 250e3, 2500e3} {
		text := news(b, size)
		b.Run(fmt.Sprint(size/1000, "KB"), func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				must(index(b, dppsum.FromText("", text)).Summarize(b.Context(), dppsum.Request{}))
			}
		})
	}
}

// Each round takes the next cluster, as --each and --batch do.
func BenchmarkOneOfMany(b *testing.B) {
	for _, suite := range []string{"single", "news-2003", "opinions", "meetings"} {
		all := clusters(b, suite)
		b.Run(suite, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(index(b, all[i%len(all)]...).Summarize(b.Context(), dppsum.Request{}))
			}
		})
	}
}

// The index is ready, so this is the cost of each further request.
func BenchmarkRequest(b *testing.B) {
	const question = "When did the hurricane reach the coast?"
	seen := dppsum.NewSeen([]*dppsum.Document{dppsum.FromText("", news(b, 25e3))})
	for _, size := range []int{250e3, 2500e3} {
		x := index(b, dppsum.FromText("", news(b, size)))
		for _, c := range []struct {
			name    string
			request dppsum.Request
		}{
			{"default", dppsum.Request{}},
			{"ratio", dppsum.Request{Budget: dppsum.Ratio(0.2)}},
			{"tokens", dppsum.Request{Budget: dppsum.Tokens(200)}},
			{"question", dppsum.Request{Query: question}},
			{"question-tokens", dppsum.Request{Query: question, Budget: dppsum.Tokens(200)}},
			{"topic", dppsum.Request{Query: "Describe the damage from hurricanes."}},
			{"require", dppsum.Request{Require: []string{"government"}}},
			{"seen", dppsum.Request{Seen: seen}},
			{"cite", dppsum.Request{Cite: true}},
			{"explain", dppsum.Request{Explain: true}},
			{"mbr", dppsum.Request{Decoder: "mbr"}},
			{"sample", dppsum.Request{Decoder: "sample"}},
			{"lsi", dppsum.Request{Similarity: "lsi"}},
		} {
			b.Run(fmt.Sprint(c.name, "/", size/1000, "KB"), func(b *testing.B) {
				must(x.Summarize(b.Context(), c.request))
				for b.Loop() {
					must(x.Summarize(b.Context(), c.request))
				}
			})
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"html/nytimes-1.html", "html/wikipedia.html", "docx/docling-word_sample.docx", "pdf/wcep-acl20-paper.pdf"} {
		data := must(os.ReadFile(realdata.Path(b, "files/"+name)))
		b.Run(filepath.Base(name), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				must(dppsum.Read(b.Context(), name, data, dppsum.ReadOptions{}))
			}
		})
	}
}

func BenchmarkSurveyToPage(b *testing.B) {
	data := must(os.ReadFile("corpora/examples/feedback.csv"))
	options := dppsum.ReadOptions{Field: "comment", Group: "route"}
	for b.Loop() {
		table := must(dppsum.Read(b.Context(), "feedback.csv", data, options))
		var summaries []*dppsum.Summary
		for _, group := range dppsum.Groups([]*dppsum.Document{table}) {
			summaries = append(summaries, must(index(b, group.Documents...).Summarize(b.Context(), dppsum.Request{Explain: true})))
		}
		if err := dppsum.WriteHTML(io.Discard, summaries, true); err != nil {
			b.Fatal(err)
		}
	}
}
