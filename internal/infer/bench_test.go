package infer

import (
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/model"
	"dppsum/internal/realdata"
	"dppsum/internal/textproc"
)

// BenchmarkCluster times all that follows text analysis, on DUC clusters.
func BenchmarkCluster(b *testing.B) {
	var analysed []*textproc.Text
	for _, cluster := range must(corpus.Load(suite(b, "news-2002"))) {
		analysed = append(analysed, textproc.Analyze(cluster.Documents, textproc.Options{}))
	}
	for _, decoder := range decoders {
		b.Run(string(decoder), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				must(must(NewIndex(analysed[i%len(analysed)], must(model.Builtin()))).Summarize(b.Context(), Request{Decoder: decoder, Explain: true}))
			}
		})
	}
}

// BenchmarkPile times the same on the documents of several suites as one cluster.
func BenchmarkPile(b *testing.B) {
	var docs []*document.Document
	for _, cluster := range must(corpus.Load(suite(b, "news-2002"), suite(b, "query"))) {
		docs = append(docs, cluster.Documents...)
	}
	text := textproc.Analyze(docs, textproc.Options{})
	for name, size := range map[string]budget.Budget{"default": budget.Default, "ratio": {Unit: budget.Ratio, Amount: 0.2}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(must(NewIndex(text, must(model.Builtin()))).Summarize(b.Context(), Request{Budget: size}))
			}
		})
	}
}

func suite(b *testing.B, name string) string { return realdata.Path(b, "suites/"+name+".jsonl") }
