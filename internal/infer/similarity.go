package infer

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/features"
	"dppsum/internal/linalg"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
	"dppsum/internal/topics"
)

// Similarity is S over a ground set, followed by the seen sentences near it. A
// row is computed when it is first read, and greedy MAP reads only its picks' rows.
type Similarity struct {
	vectors  *linalg.Sparse
	embedded *mat.Dense // unit rows that stand in for vectors, or nil
	constant float64    // ρ²
	rows     [][]float64
	scratch  []float64 // by term, as is marks; both are zero between calls
	marks    []uint8
}

// Similarity returns S for some of the task's sentences.
func (t *Task) Similarity(c *features.Cluster, sentences []int32, settings model.Similarity) (*Similarity, error) {
	items := make([][]textproc.Token, len(sentences))
	for i, sentence := range sentences {
		items[i] = t.Text.TokensOf(int(sentence))
	}
	items = append(items, t.seenNear(sentences)...)
	vocabulary, idf := t.Text.Vocabulary, c.IDF
	if t.known != nil {
		vocabulary = t.known.vocabulary
		idf = slices.Concat(idf, slices.Repeat([]float64{floats.Max(idf)}, len(vocabulary.Terms)-len(idf)))
	}
	s := &Similarity{constant: settings.Rho * settings.Rho, rows: make([][]float64, len(items)), scratch: make([]float64, len(idf)), marks: make([]uint8, len(idf))}
	s.vectors = tfidf.Counts(vocabulary, len(items), func(i int) []textproc.Token { return items[i] })
	tfidf.Normalize(s.vectors, idf)
	if settings.Name == model.TFIDF {
		return s, nil
	}
	var err error
	s.embedded, err = embed(withContext(items, c), vocabulary, idf, settings)
	return s, err
}

// withContext adds to items an even sample of the cluster's sentences, from which
// a factorization can learn which words go together.
func withContext(items [][]textproc.Token, c *features.Cluster) [][]textproc.Token {
	const context = 2000
	for i := 0; i < len(c.Muted); i += 1 + len(c.Muted)/context {
		if !c.Muted[i] {
			items = append(items, c.Text.TokensOf(i))
		}
	}
	return items
}

// embed returns a unit or zero row for each item.
func embed(items [][]textproc.Token, vocabulary *textproc.Vocabulary, idf []float64, settings model.Similarity) (*mat.Dense, error) {
	var words renumbering
	words.from, words.ids = vocabulary.Terms, map[int32]textproc.Token{}
	for i, tokens := range items {
		items[i] = words.appendAll(nil, tokens)
	}
	ownIDF := make([]float64, len(words.terms))
	for term, id := range words.ids {
		ownIDF[id] = idf[term]
	}
	counts := tfidf.Counts(&textproc.Vocabulary{Terms: words.terms}, len(items), func(i int) []textproc.Token { return items[i] })
	weighted := *counts
	weighted.Value = slices.Clone(counts.Value)
	tfidf.Normalize(&weighted, ownIDF)
	rows, err := topics.Embed(settings.Name, counts, &weighted, settings.Dimensions, 1)
	for i := 0; err == nil && i < len(items); i++ {
		if norm := floats.Norm(rows.RawRowView(i), 2); norm > 0 {
			floats.Scale(1/norm, rows.RawRowView(i))
		}
	}
	return rows, err
}

// Len is the number of items.
func (s *Similarity) Len() int { return len(s.rows) }

// At returns S_ij.
func (s *Similarity) At(i, j int) float64 {
	if i == j {
		return 1
	}
	return s.row(i)[j]
}

func (s *Similarity) row(i int) []float64 {
	if s.rows[i] != nil {
		return s.rows[i]
	}
	row := make([]float64, len(s.rows))
	s.vectors.AddRow(s.scratch, 1, i)
	for j := range row {
		switch {
		case s.rows[j] != nil:
			row[j] = s.rows[j][i]
		case i == j || s.contentWords(i)+s.contentWords(j) == 0: // sentences without a content word share one coordinate
			row[j] = 1
		default:
			row[j] = (s.cosine(i, j) + s.constant) / (1 + s.constant)
		}
	}
	s.vectors.AddRow(s.scratch, -1, i)
	s.rows[i] = row
	return row
}

// cosine needs row i in scratch.
func (s *Similarity) cosine(i, j int) float64 {
	cosine := s.vectors.RowDot(j, s.scratch)
	if s.embedded == nil {
		return cosine
	}
	// A share of tf-idf keeps the rank of S above the number of dimensions.
	const share = 0.1
	return share*cosine + (1-share)*floats.Dot(s.embedded.RawRowView(i), s.embedded.RawRowView(j))
}

// contentWords is how many distinct ones item i has.
func (s *Similarity) contentWords(i int) int { return int(s.vectors.Start[i+1] - s.vectors.Start[i]) }

// eachOverlap visits those of the first count items that share a content word with item i.
func (s *Similarity) eachOverlap(i, count int, visit func(j int, o overlap)) {
	own, _ := s.vectors.Row(i)
	for _, term := range own {
		s.marks[term] = 1
	}
	for j := range count {
		other, _ := s.vectors.Row(j)
		shared := 0
		for _, term := range other {
			shared += int(s.marks[term])
		}
		if shared > 0 {
			visit(j, overlap{own: len(own), other: len(other), shared: shared})
		}
	}
	for _, term := range own {
		s.marks[term] = 0
	}
}

// Dense returns all of S, for training.
func (s *Similarity) Dense() *mat.SymDense {
	for i := range s.rows {
		s.row(i)
	}
	return mat.NewSymDense(len(s.rows), slices.Concat(s.rows...))
}
