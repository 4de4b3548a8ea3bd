package themes

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
	"dppsum/internal/topics"
)

const (
	// A word of one row links nothing, so it is left out. But it may be all that
	// names a theme, and stays, with fewer rows or words than smallPile, or fewer
	// rows than fewRowsPerTheme for each theme.
	smallPile, fewRowsPerTheme = 50, 4
	// Inferred stop words are wrong if they leave less than this share of the words.
	leastContentShare = 0.4
	// A word's form is decided by this many of its uses in a theme's documents.
	usesPerWord = 12
)

// pile is a text as a matrix of rows by words.
type pile struct {
	rows
	vocabulary *textproc.Vocabulary // the text's, but for which terms are stop words
	column     []int32              // of each term, or -1
	fittedRows int

	// For each column.
	stems, forms []string
	specificity  []float64

	stopStems []string // of Options.StopWords, sorted
}

// chooseWords gives a column to each term that could name a subject and is in
// enough of the sample's rows, and returns their counts there.
func (p *pile) chooseWords(sample []int, opts Options) *linalg.Sparse {
	p.vocabulary, p.fittedRows = p.text.Vocabulary, len(sample)
	p.stopStems = stemsOf(p.text, opts.StopWords)
	tokensOf := func(i int) []textproc.Token { return p.tokensOf(sample[i]) }
	all := tfidf.Counts(p.vocabulary, len(sample), tokensOf)
	// Without a stop list the commonest words pass for stop words. Where that
	// takes nearly all of the text, as in logs and tags, they are its subjects.
	sampledTokens := float64(len(p.text.Tokens)) * float64(len(sample)) / float64(p.count())
	if !hasStopList(p.text.Language) && floats.Sum(all.Value) < leastContentShare*sampledTokens {
		p.vocabulary = withoutInferredStopWords(p.text)
		all = tfidf.Counts(p.vocabulary, len(sample), tokensOf)
	}
	holders := make([]int, all.Cols)
	for _, term := range all.Index {
		holders[term]++
	}
	p.keepWords(holders, 2)
	if all.Rows < max(smallPile, fewRowsPerTheme*opts.K) || len(p.stems) < smallPile {
		p.keepWords(holders, 1)
	}
	counts := all.MapColumns(p.column, len(p.stems))
	p.specificity = specificityOf(counts)
	return counts
}

func (p *pile) keepWords(holders []int, leastHolders int) {
	p.column, p.stems, p.forms = make([]int32, len(holders)), nil, nil
	for id, term := range p.vocabulary.Terms {
		p.column[id] = -1
		if holders[id] >= leastHolders && p.namesSubject(term) {
			p.column[id] = int32(len(p.stems))
			p.stems = append(p.stems, term.Stem)
			p.forms = append(p.forms, term.Word)
		}
	}
}

func (p *pile) namesSubject(term textproc.Term) bool {
	const noSubject = textproc.Stop | textproc.Pronoun | textproc.Saying | textproc.Weekday
	return !term.Class.Has(noSubject) && len(term.Stem) > 1 && strings.ContainsFunc(term.Stem, unicode.IsLetter) && !p.isStopped(term)
}

// isStopped reports whether the user's list has the term.
func (p *pile) isStopped(term textproc.Term) bool {
	_, found := slices.BinarySearch(p.stopStems, term.Stem)
	return found
}

// columnsOf returns the column of each term, or -1.
func (p *pile) columnsOf(vocabulary *textproc.Vocabulary) []int32 {
	columnOfStem := make(map[string]int32, len(p.stems))
	for column, stem := range p.stems {
		columnOfStem[stem] = int32(column)
	}
	columns := make([]int32, len(vocabulary.Terms))
	for id, term := range vocabulary.Terms {
		column, known := columnOfStem[term.Stem]
		if !known {
			column = -1
		}
		columns[id] = column
	}
	return columns
}

func hasStopList(language string) bool { return slices.Contains(textproc.Languages(), language) }

// withoutInferredStopWords returns the text's vocabulary, with no stop words unless its language has a list.
func withoutInferredStopWords(text *textproc.Text) *textproc.Vocabulary {
	if hasStopList(text.Language) {
		return text.Vocabulary
	}
	terms := slices.Clone(text.Vocabulary.Terms)
	for id := range terms {
		terms[id].Class &^= textproc.Stop
	}
	return &textproc.Vocabulary{Terms: terms}
}

// stemsOf returns the stems that the words of list would have in text, sorted.
// A line that starts with "# " is a comment.
func stemsOf(text *textproc.Text, list string) []string {
	var lines []*document.Document
	filled, _ := ParseLines(list) // an empty list is no error here
	for _, line := range filled {
		if !strings.HasPrefix(line, "# ") {
			lines = append(lines, document.FromText("", line))
		}
	}
	if lines == nil {
		return nil
	}
	listed := text.Also(lines)
	var stems []string
	for _, token := range listed.Tokens {
		stems = append(stems, listed.Vocabulary.Terms[token.Term()].Stem)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// countsOf returns a row of the pile's columns for each run of tokens.
func (p *pile) countsOf(runs int, tokensOf func(run int) []textproc.Token) *linalg.Sparse {
	return tfidf.Counts(p.vocabulary, runs, tokensOf).MapColumns(p.column, len(p.stems))
}

// batch is a topics.Batch.
func (p *pile) batch(from, to int) (counts, weighted *linalg.Sparse) {
	counts = p.countsOf(to-from, func(i int) []textproc.Token { return p.tokensOf(from + i) })
	return counts, weigh(counts, p.specificity)
}

// specificityOf returns, for each column, 1 less the entropy of its spread over
// the rows: 1 for a word of one row, and near 0 for one spread evenly over many.
// The entropy is measured against smallPile more rows than there are, so that a
// word which a few documents all share can still name their themes.
func specificityOf(counts *linalg.Sparse) []float64 {
	totals := counts.ColumnSums()
	specificity := make([]float64, counts.Cols)
	for i, count := range counts.Value {
		if count > 1 {
			specificity[counts.Index[i]] += count * math.Log(count)
		}
	}
	mostEntropy := math.Log(float64(counts.Rows + smallPile))
	for column, total := range totals {
		entropy := 0.0
		if total > 0 {
			entropy = math.Log(total) - specificity[column]/total
		}
		specificity[column] = 1 - entropy/mostEntropy
	}
	return specificity
}

// weigh returns log-entropy weights (Dumais, 1991) in rows of unit length. Counts
// are damped, or one repeated name would be a theme.
func weigh(counts *linalg.Sparse, specificity []float64) *linalg.Sparse {
	weighted := counts.CloneValues()
	for i, count := range weighted.Value {
		if count > 1 {
			weighted.Value[i] = math.Log2(1 + count)
		}
	}
	tfidf.Normalize(weighted, specificity)
	return weighted
}

// respell gives each listed word the form that it mostly has in its own theme's
// documents: "United" in a theme on football, and "unit" in one on oil firms.
// The vocabulary takes the form of the largest theme that lists the word.
func (p *pile) respell(r *Result, members [][]topics.Entry) {
	wanted := make([]int, len(p.stems))
	for t, theme := range slices.Backward(r.Themes) {
		spellings := p.text.Spellings(p.sentencesUsing(theme.Words, members[t], wanted))
		for i, word := range theme.Words {
			form, found := spellings[p.stems[word.Index]]
			if found {
				theme.Words[i].Name = form
				r.Vocabulary[word.Index] = form
			}
		}
	}
}

// sentencesUsing returns the sentences with the first usesPerWord uses of each
// word in the given rows. wanted is scratch space, a number for each column.
func (p *pile) sentencesUsing(words []Label, members []topics.Entry, wanted []int) (sentences []int) {
	clear(wanted)
	for _, word := range words {
		wanted[word.Index] = usesPerWord
	}
	missing := len(words) * usesPerWord
	for _, row := range members {
		from, to := p.span(row.Index)
		for i := from; i < to && missing > 0; i++ {
			before := missing
			for _, token := range p.text.TokensOf(i) {
				column := p.column[token.Term()]
				if column >= 0 && wanted[column] > 0 {
					wanted[column]--
					missing--
				}
			}
			if missing < before {
				sentences = append(sentences, i)
			}
		}
	}
	return sentences
}

// ParseLines returns the lines of a list of words or of queries, without the blank ones.
func ParseLines(text string) ([]string, error) {
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	if lines == nil {
		return nil, errors.New("holds no words")
	}
	return lines, nil
}
