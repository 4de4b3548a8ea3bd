package answer

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"dppsum/internal/budget"
)

// TestKeepsMoreAnswersThanBM25 cross-validates by document. The manuals are never
// trained on, and are judged by the model of each fold.
func TestKeepsMoreAnswersThanBM25(t *testing.T) {
	const folds, most = 5, 1000
	questions := readSuites(t, trainingSuites()...)
	manuals := readManuals(t)
	assigned := assignFolds(questions, folds)
	indexes := indexCache{}
	type counts struct{ asked, learned, bySentence, byParagraph float64 }
	results := map[string]counts{}
	judge := func(name string, m *Model, q question, limit budget.Limit) {
		c := results[name]
		c.asked++
		c.learned += truth(keepsAnswer(q, fill(q.Text, indexes.of(q).Find(m, q.Query, min(most, limit.Capacity/4)), limit)))
		c.bySentence += truth(keepsAnswer(q, BM25(q.Text, q.Query, limit, false)))
		c.byParagraph += truth(keepsAnswer(q, BM25(q.Text, q.Query, limit, true)))
		results[name] = c
	}
	for fold := range folds {
		var seen, held []question
		for i, q := range questions {
			if assigned[i] != fold {
				seen = append(seen, q)
			} else {
				held = append(held, q)
			}
		}
		m := Train(examplesOf(seen), nil, 1)
		for _, q := range held {
			judge(q.Corpus, m, q, tenthOf(q.Text))
		}
		for _, q := range manuals {
			for _, words := range []int{100, 300} {
				judge(fmt.Sprint("manuals ", words), m, q, budget.Limit{Unit: budget.Words, Capacity: words})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(results)) {
		c := results[name]
		t.Logf("%-13s %.1f%%; BM25 on sentences %.1f%%, on paragraphs %.1f%%", name, 100*c.learned/c.asked, 100*c.bySentence/c.asked, 100*c.byParagraph/c.asked)
		if c.learned < max(c.bySentence, c.byParagraph) {
			t.Errorf("%s: BM25 keeps more answers", name)
		}
	}
}
