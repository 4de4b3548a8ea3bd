package infer

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/features"
	"dppsum/internal/hashtable"
	"dppsum/internal/linalg"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
	"dppsum/internal/topics"
)

// sentenceOf is a sentence of any text.
type sentenceOf struct {
	text  *textproc.Text
	index int32
}

// Similarity is S over a ground set, followed by the sentences that it is
// conditioned on. A row is computed when it is first read, and the decoders read
// only the rows of their picks.
type Similarity struct {
	vectors  *linalg.Sparse
	embedded *mat.Dense // unit rows that stand in for vectors, or nil
	identity bool
	constant float64     // ρ²
	cosines  [][]float64 // of the tf-idf vectors
	scratch  []float64   // by term; zero between calls
}

// NewSimilarity returns S for some sentences of a text. Idf comes from the
// background, or if that is nil from the sentences themselves.
func NewSimilarity(text *textproc.Text, sentences []int32, settings model.Similarity, background *features.Frequencies) (*Similarity, error) {
	return newSimilarity(text, sentences, nil, settings, background)
}

func newSimilarity(text *textproc.Text, sentences []int32, given []sentenceOf, settings model.Similarity, background *features.Frequencies) (*Similarity, error) {
	rows := make([]sentenceOf, 0, len(sentences)+len(given))
	for _, sentence := range sentences {
		rows = append(rows, sentenceOf{text, sentence})
	}
	rows = append(rows, given...)
	s := &Similarity{identity: settings.Name == model.None, constant: settings.Rho * settings.Rho, cosines: make([][]float64, len(rows))}
	_, s.vectors = weigh(rows, background)
	s.scratch = make([]float64, s.vectors.Cols)
	if s.identity || settings.Name == model.TFIDF {
		return s, nil
	}
	// A factorization learns which words go together from a sample of the text around.
	const context = 1000
	first, last := slices.Min(sentences), slices.Max(sentences)
	for i := first; i < last; i += 1 + (last-first)/context {
		rows = append(rows, sentenceOf{text, i})
	}
	counts, weighted := weigh(rows, background)
	var err error
	s.embedded, err = topics.Embed(settings.Name, counts, weighted, settings.Dimensions, 1)
	for i := 0; err == nil && i < s.Len(); i++ {
		if norm := floats.Norm(s.embedded.RawRowView(i), 2); norm > 0 {
			floats.Scale(1/norm, s.embedded.RawRowView(i))
		}
	}
	return s, err
}

// weigh returns the rows' counts and unit tf-idf vectors, over their own stems alone.
func weigh(rows []sentenceOf, background *features.Frequencies) (counts, weighted *linalg.Sparse) {
	size := 0
	for _, row := range rows {
		size += len(row.text.TokensOf(int(row.index)))
	}
	vocabulary := textproc.Vocabulary{Terms: make([]textproc.Term, 0, size/2)} // about half of all tokens are stop words
	ids, all, ends := hashtable.New(size), make([]textproc.Token, 0, size), make([]int, len(rows)+1)
	for i, row := range rows {
		for _, token := range row.text.TokensOf(int(row.index)) {
			term := &row.text.Vocabulary.Terms[token.Term()]
			if term.Class.Has(textproc.Stop) {
				continue
			}
			id, isNew := ids.Add(hashtable.KeyOf(term.Stem), int32(len(vocabulary.Terms)))
			if isNew {
				vocabulary.Terms = append(vocabulary.Terms, *term)
			}
			all = append(all, textproc.Token(id))
		}
		ends[i+1] = len(all)
	}
	counts = tfidf.Counts(&vocabulary, len(rows), func(i int) []textproc.Token { return all[ends[i]:ends[i+1]] })
	weighted = new(*counts)
	weighted.Value = slices.Clone(counts.Value)
	if background != nil {
		tfidf.Normalize(weighted, background.IDF(&vocabulary))
	} else {
		tfidf.Normalize(weighted, tfidf.IDF(counts))
	}
	return counts, weighted
}

// Len implements dpp.Entries.
func (s *Similarity) Len() int { return len(s.cosines) }

// At implements dpp.Entries.
func (s *Similarity) At(i, j int) float64 {
	switch {
	case i == j:
		return 1
	case s.identity:
		return 0
	}
	cosine := s.cosinesOf(i)[j]
	if s.embedded != nil && cosine < 1 {
		// A share of tf-idf keeps the rank of S above the number of dimensions.
		const share = 0.1
		cosine = share*cosine + (1-share)*floats.Dot(s.embedded.RawRowView(i), s.embedded.RawRowView(j))
	}
	return (cosine + s.constant) / (1 + s.constant)
}

func (s *Similarity) cosinesOf(i int) []float64 {
	if s.cosines[i] != nil {
		return s.cosines[i]
	}
	row := make([]float64, s.Len())
	s.vectors.AddRow(s.scratch, 1, i)
	for j := range row {
		switch {
		case s.cosines[j] != nil:
			row[j] = s.cosines[j][i]
		case s.contentWords(i)+s.contentWords(j) == 0: // sentences without a content word share one coordinate
			row[j] = 1
		default:
			row[j] = s.vectors.RowDot(j, s.scratch)
		}
	}
	s.vectors.AddRow(s.scratch, -1, i)
	s.cosines[i] = row
	return row
}

// contentWords is how many distinct ones item i has.
func (s *Similarity) contentWords(i int) int { return int(s.vectors.Start[i+1] - s.vectors.Start[i]) }

// Dense returns all of S, for training.
func (s *Similarity) Dense() *mat.SymDense {
	dense := mat.NewSymDense(s.Len(), nil)
	for i := range s.Len() {
		for j := i; j < s.Len(); j++ {
			dense.SetSym(i, j, s.At(i, j))
		}
	}
	return dense
}
