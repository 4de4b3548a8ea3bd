package textproc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dppsum/internal/document"
	"dppsum/internal/realdata"
)

type suiteRecord struct{ Documents []string }

func benchmarkAnalyze(b *testing.B, opts Options, clusters ...[]*document.Document) {
	size := 0
	for _, docs := range clusters {
		for _, doc := range docs {
			size += len(doc.Text)
		}
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, docs := range clusters {
			Analyze(docs, opts)
		}
	}
}

func plain(texts ...string) []*document.Document {
	docs := make([]*document.Document, len(texts))
	for i, text := range texts {
		docs[i] = document.FromText("", text)
	}
	return docs
}

func suiteTexts(b *testing.B, name string) (texts []string, clusters [][]*document.Document) {
	for _, r := range realdata.Records[suiteRecord](b, "suites/"+name+".jsonl") {
		texts, clusters = append(texts, r.Documents...), append(clusters, plain(r.Documents...))
	}
	return texts, clusters
}

func BenchmarkNews(b *testing.B) {
	texts, _ := suiteTexts(b, "query")
	joined := strings.Join(texts, "\n\n")
	for _, splitter := range []Splitter{Rules, Punkt} {
		b.Run(string(splitter), func(b *testing.B) { benchmarkAnalyze(b, Options{Splitter: splitter}, plain(joined)) })
	}
	b.Run("clusters", func(b *testing.B) {
		_, clusters := suiteTexts(b, "news-2003")
		benchmarkAnalyze(b, Options{}, clusters...)
	})
	for _, size := range []int{25_000, 2_500_000} {
		b.Run(fmt.Sprint("cold-", size), func(b *testing.B) {
			docs := plain(joined[:size])
			b.SetBytes(int64(size))
			for b.Loop() {
				languageOf("en").cache = wordCache{}
				Analyze(docs, Options{})
			}
		})
	}
}

func BenchmarkLanguages(b *testing.B) {
	_, clusters := suiteTexts(b, "languages")
	benchmarkAnalyze(b, Options{}, clusters...)
}

// awkwardShapes make inputs of about size bytes.
var awkwardShapes = map[string]func(size int) []*document.Document{
	"endless-line": repeated("so we went down to the harbour and looked at the boats "),
	"endless-word": repeated("a"),
	"word-lines":   repeated("apple\n"),
	"one-sentence": repeated("The ferry left the harbour at noon. "),
	"wrapped":      repeated("The ferry left the harbour at noon, and the people on the quay\nwent home. It rained for the rest of the day, as it often does\n"),
	"blank-run": func(size int) []*document.Document {
		return plain("It starts." + strings.Repeat(" ", size) + "It ends.")
	},
	"dots":   repeated("a. "),
	"quotes": repeated(`'a "b (c `),
	"no-repeats": func(size int) []*document.Document {
		return drawn(size, func(r *rand.Rand) string {
			word := make([]byte, 9)
			for i := range word {
				word[i] = byte('a' + r.IntN(26))
			}
			return string(word) + []string{". ", " "}[min(1, r.IntN(20))]
		})
	},
	"chinese": func(size int) []*document.Document {
		return drawn(size, func(r *rand.Rand) string {
			return string(rune(0x4e00+r.IntN(1+r.IntN(700)))) + []string{"。", "，", ""}[min(2, r.IntN(25))]
		})
	},
	"small-documents": func(size int) []*document.Document {
		texts := make([]string, size/100)
		for i := range texts {
			texts[i] = fmt.Sprintf("Ferry %d left the harbour at noon with its cargo. The people on the quay went home in the rain.", i)
		}
		return plain(texts...)
	},
}

func repeated(piece string) func(int) []*document.Document {
	return func(size int) []*document.Document { return plain(strings.Repeat(piece, size/len(piece))) }
}

func drawn(size int, draw func(*rand.Rand) string) []*document.Document {
	var text strings.Builder
	for r := rand.New(rand.NewPCG(1, 2)); text.Len() < size; {
		text.WriteString(draw(r))
	}
	return plain(text.String())
}

func BenchmarkShapes(b *testing.B) {
	for name, shape := range awkwardShapes {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) { benchmarkAnalyze(b, Options{}, shape(megabytes*1e6)) })
		}
	}
}
