package infer

import (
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

func summarize(t *testing.T, docs []*document.Document, r Request) *Summary {
	t.Helper()
	summary, err := Summarize(textproc.Analyze(docs, textproc.Options{}), must(model.Builtin()), r)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func words(n float64) budget.Budget { return budget.Budget{Unit: budget.Words, Amount: n} }

// madeUp returns sentences of made-up words, no two of them alike.
func madeUp(count int, random *rand.Rand) []string {
	sentences := make([]string, count)
	for i := range sentences {
		parts := []string{"The"}
		for range 4 + random.IntN(8) {
			n := int(random.ExpFloat64() * 600)
			parts = append(parts, fmt.Sprintf("%co%ca%cum", 'b'+n%20, 'b'+n/20%20, 'b'+n/400%20), []string{"of", "and the", "is in", "with"}[random.IntN(4)])
		}
		sentences[i] = strings.Join(parts[:len(parts)-1], " ") + "."
	}
	return sentences
}
