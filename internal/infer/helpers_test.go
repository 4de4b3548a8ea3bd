package infer

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

var decoders = []Decoder{Refine, Greedy, Literal, MBR, Sample}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample returns the documents of a cluster of the sample corpus.
func sample(id string) []*document.Document {
	for _, cluster := range must(corpus.Load("../../corpora/sample")) {
		if cluster.ID == id {
			return cluster.Documents
		}
	}
	panic("no cluster " + id)
}

func texts(contents ...string) []*document.Document {
	docs := make([]*document.Document, len(contents))
	for i, content := range contents {
		docs[i] = document.FromText(fmt.Sprint(i), content)
	}
	return docs
}

func index(docs []*document.Document) *Index {
	return must(NewIndex(textproc.Analyze(docs, textproc.Options{}), must(model.Builtin())))
}

func trySummarize(docs []*document.Document, r Request) (*Summary, error) {
	x, err := NewIndex(textproc.Analyze(docs, textproc.Options{}), must(model.Builtin()))
	if err != nil {
		return nil, err
	}
	return x.Summarize(context.Background(), r)
}

func seen(docs []*document.Document) *Seen {
	return NewSeen(textproc.Analyze(docs, textproc.Options{Language: "en"}))
}

func markdown(content string) []*document.Document {
	return []*document.Document{must(document.Read(context.Background(), "notes.md", []byte(content), document.Options{}))}
}

func sentences(n float64) budget.Budget { return budget.Budget{Unit: budget.Sentences, Amount: n} }

func summarize(t *testing.T, docs []*document.Document, r Request) *Summary {
	t.Helper()
	summary, err := trySummarize(docs, r)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func words(n float64) budget.Budget { return budget.Budget{Unit: budget.Words, Amount: n} }

// madeUp returns sentences of made-up words, no two of them alike.
func madeUp(count int, random *rand.Rand) []string {
	all := make([]string, count)
	for i := range all {
		parts := []string{"The"}
		for range 4 + random.IntN(8) {
			n := int(random.ExpFloat64() * 600)
			parts = append(parts, fmt.Sprintf("%co%ca%cum", 'b'+n%20, 'b'+n/20%20, 'b'+n/400%20), []string{"of", "and the", "is in", "with"}[random.IntN(4)])
		}
		all[i] = strings.Join(parts[:len(parts)-1], " ") + "."
	}
	return all
}
