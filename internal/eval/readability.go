package eval

import (
	"slices"

	"dppsum/internal/budget"
	"dppsum/internal/infer"
	"dppsum/internal/passage"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// Readability holds the rates of faults that ROUGE does not see, from 0 to 1.
// They rest on textproc's view of each sentence, and miss what it misses.
type Readability struct {
	// Shares of the chosen sentences.
	Apparatus float64 `json:"apparatus_or_scraps"`
	Stranded  float64 `json:"leaning_without_antecedent"`
	// Shares of the summaries.
	NearDuplicates float64 `json:"near_duplicate_pair"`
	LeaningOpeners float64 `json:"leaning_opener"`
	OpenQuotations float64 `json:"open_quotation"`
	// Means over the summaries.
	Redundancy float64 `json:"redundancy"` // the highest tf-idf cosine between two chosen sentences
	BudgetUsed float64 `json:"budget_used"`
}

// faults is what one summary adds to Readability.
type faults struct {
	sentences, apparatus, stranded              int
	nearDuplicate, leaningOpener, openQuotation bool
	redundancy, budgetUsed                      float64
}

func findFaults(summary *infer.Summary, limit budget.Limit, idf []float64) faults {
	text, picks := summary.Text, summary.Picks
	f := faults{sentences: len(picks), redundancy: highestCosine(summary, idf)}
	f.nearDuplicate = highestCosine(summary, slices.Repeat([]float64{1}, len(idf))) >= nearDuplicateCosine
	unpaired := false // within a run of sentences that follow each other in the source
	for at, pick := range picks {
		s := &text.Sentences[pick.Sentence]
		f.budgetUsed += float64(passage.CostOf(pick.Text, limit)) / float64(limit.Capacity)
		if s.Role != textproc.Body {
			f.apparatus++
		}
		if at == 0 || !follows(text, int(picks[at-1].Sentence), int(pick.Sentence)) {
			f.openQuotation, unpaired = f.openQuotation || unpaired, false
			if s.Traits.Has(textproc.Leans) {
				f.stranded++
				f.leaningOpener = f.leaningOpener || at == 0
			}
		}
		unpaired = unpaired != s.Traits.Has(textproc.OpenQuote)
	}
	f.openQuotation = f.openQuotation || unpaired
	return f
}

// follows reports whether no running text parts two sentences of one article.
func follows(text *textproc.Text, before, sentence int) bool {
	return before < sentence && text.Sentences[before].Unit == text.Sentences[sentence].Unit &&
		!slices.ContainsFunc(text.Sentences[before+1:sentence], func(s textproc.Sentence) bool { return s.Role == textproc.Body })
}

// nearDuplicateCosine is between counts of content words. It is a measure apart
// from the one by which the summarizer avoids repeats.
const nearDuplicateCosine = 0.7

// sentenceIDF weighs each term by how few of the text's sentences hold it.
func sentenceIDF(text *textproc.Text) []float64 {
	return tfidf.IDF(tfidf.Counts(text.Vocabulary, len(text.Sentences), text.TokensOf))
}

// highestCosine is that of the two most similar picks, with a weight for each term.
func highestCosine(summary *infer.Summary, weights []float64) (highest float64) {
	text := summary.Text
	vectors := tfidf.Counts(text.Vocabulary, len(summary.Picks), func(at int) []textproc.Token { return text.TokensOf(int(summary.Picks[at].Sentence)) })
	tfidf.Normalize(vectors, weights)
	dense := make([]float64, vectors.Cols)
	for i := range vectors.Rows {
		vectors.AddRow(dense, 1, i)
		for j := range i {
			highest = max(highest, vectors.RowDot(j, dense))
		}
		vectors.AddRow(dense, -1, i)
	}
	return highest
}

func newReadability(all []faults) *Readability {
	var r Readability
	sentences := 0.0
	one := map[bool]float64{true: 1}
	for _, f := range all {
		sentences += float64(f.sentences)
		r.Apparatus += float64(f.apparatus)
		r.Stranded += float64(f.stranded)
		r.NearDuplicates += one[f.nearDuplicate]
		r.LeaningOpeners += one[f.leaningOpener]
		r.OpenQuotations += one[f.openQuotation]
		r.Redundancy += f.redundancy
		r.BudgetUsed += f.budgetUsed
	}
	for _, rate := range []*float64{&r.Apparatus, &r.Stranded} {
		*rate = withoutRounding(*rate / max(1, sentences))
	}
	for _, rate := range []*float64{&r.NearDuplicates, &r.LeaningOpeners, &r.OpenQuotations, &r.Redundancy, &r.BudgetUsed} {
		*rate = withoutRounding(*rate / float64(len(all)))
	}
	return &r
}
