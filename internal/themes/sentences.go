package themes

// Each theme nominates the sentences of its main documents that are nearest to
// its words. One DPP over all nominees, with that nearness as their quality,
// then picks one for each theme, so no two themes say the same thing.

import (
	"cmp"
	"math"
	"slices"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/topics"
)

const (
	// A theme's main documents are searched until both numbers are reached.
	searchedDocuments, searchedSentences = 30, 1000
	nomineesPerTheme                     = 24
	// A sentence of more characters than this loses quality.
	comfortableLength = 220
	// Words added to each sentence's length, so that "Floods again." does not beat one that informs.
	lengthPadding = 5
)

type nominee struct {
	sentence, theme int
	penalty         int
	quality         float64
}

// representatives returns a sentence for each theme, or -1 where all that the
// theme has was said for another.
func (p *pile) representatives(model *topics.Model, members [][]topics.Entry) []int {
	lists := make([][]nominee, len(model.Shares))
	parallel.For(len(lists), func(theme int) { lists[theme] = p.nominate(model, theme, members[theme]) })
	nominees := slices.Concat(lists...)
	chosen := slices.Repeat([]int{-1}, len(lists))
	if len(nominees) == 0 {
		return chosen
	}
	counts := p.countsOf(len(nominees), func(i int) []textproc.Token { return p.text.TokensOf(nominees[i].sentence) })
	kernel := &nomineeKernel{nominees, weigh(counts, p.specificity), make([]float64, len(p.stems))}
	dpp.NewSelection(kernel).Extend(dpp.Greedy{Count: len(lists), Accept: func(i int) bool {
		vacant := chosen[nominees[i].theme] < 0
		if vacant {
			chosen[nominees[i].theme] = nominees[i].sentence
		}
		return vacant
	}})
	return chosen
}

// searched returns as many of a theme's heaviest rows as are searched for its sentence.
func (p *pile) searched(members []topics.Entry) []topics.Entry {
	sentences := 0
	for n, row := range members {
		if n >= searchedDocuments && sentences >= searchedSentences {
			return members[:n]
		}
		from, to := p.span(row.Index)
		sentences += to - from
	}
	return members
}

// nominate returns a theme's best sentences, all with the same penalty.
func (p *pile) nominate(model *topics.Model, theme int, members []topics.Entry) []nominee {
	var found []nominee
	var columns []int32
	for _, row := range p.searched(members) {
		from, to := p.span(row.Index)
		for i := from; i < to; i++ {
			columns = columns[:0]
			for _, token := range p.text.TokensOf(i) {
				columns = append(columns, p.column[token.Term()])
			}
			slices.Sort(columns)
			// Weights are damped to the power ¾, so that several of the theme's words beat its first alone.
			weight, words := 0.0, float64(lengthPadding)
			for _, column := range slices.Compact(columns) {
				if column >= 0 {
					root := math.Sqrt(max(0, model.WordWeight(int(column), theme)))
					weight, words = weight+root*math.Sqrt(root), words+1
				}
			}
			if weight > 0 {
				s := &p.text.Sentences[i]
				brevity := min(1, comfortableLength/float64(s.Size.Chars))
				quality := weight / math.Sqrt(words) * brevity * brevity
				found = append(found, nominee{i, theme, penalty(s), quality})
			}
		}
	}
	slices.SortFunc(found, func(a, b nominee) int {
		return cmp.Or(a.penalty-b.penalty, cmp.Compare(b.quality, a.quality), a.sentence-b.sentence)
	})
	var best []nominee
	for _, n := range found[:min(len(found), nomineesPerTheme)] {
		if n.penalty == found[0].penalty {
			n.quality /= found[0].quality
			best = append(best, n)
		}
	}
	return best
}

// penalty is 0 for running text that reads well alone. Anything else is a last resort.
func penalty(s *textproc.Sentence) int {
	const needsContext = textproc.Leans | textproc.OpenQuote | textproc.InsideQuote | textproc.Question | textproc.Unfinished | textproc.Fragment
	switch {
	case s.Role != textproc.Body:
		return 1 + int(s.Role)
	case s.Traits.Has(needsContext) && !s.Traits.Has(textproc.WholeRecord):
		return 1
	}
	return 0
}

// nomineeKernel is quality × cosine × quality.
type nomineeKernel struct {
	nominees []nominee
	vectors  *linalg.Sparse
	scratch  []float64 // all zeros between calls
}

func (k *nomineeKernel) Len() int { return len(k.nominees) }

func (k *nomineeKernel) At(i, j int) float64 {
	k.vectors.AddRow(k.scratch, 1, i)
	cosine := k.vectors.RowDot(j, k.scratch)
	k.vectors.AddRow(k.scratch, -1, i)
	return k.nominees[i].quality * cosine * k.nominees[j].quality
}
