package rerank

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/document"
	"dppsum/internal/linalg"
	"dppsum/internal/network"
	"dppsum/internal/parallel"
	"dppsum/internal/textproc"
	"dppsum/internal/tfidf"
)

// content is what the items of a feed are about. An item with nothing in its
// field is similar to none.
type content interface {
	// similarity is at most 1, and as a matrix positive semidefinite.
	similarity(i, j int) float64
	// inputs lists item i's unit vector as the deep kernel reads it, in
	// coordinates that mean the same in every feed.
	inputs(i int) []network.Entry
	// width is the number of those coordinates.
	width() int
}

func newContent(items []item, order []int, field Field) content {
	switch field {
	case Vector:
		return newVectors(items, order)
	case Tags:
		return newTagSets(items, order)
	default:
		return newTexts(items, order)
	}
}

// vectors are of unit length, or zero.
type vectors [][]float64

func newVectors(items []item, order []int) vectors {
	v := make(vectors, len(order))
	parallel.Chunks(len(order), 1024, func(from, to int) {
		for i := from; i < to; i++ {
			v[i] = items[order[i]].vector
			squared := linalg.Dot(v[i], v[i])
			if squared < 1e-200 || squared > 1e200 {
				// The squares left the range of a float: bring the largest number to 1 first.
				largest := floats.Norm(v[i], math.Inf(1))
				if largest == 0 {
					continue
				}
				for k := range v[i] {
					v[i][k] /= largest
				}
				squared = linalg.Dot(v[i], v[i])
			}
			floats.Scale(1/math.Sqrt(squared), v[i])
		}
	})
	return v
}

func (v vectors) similarity(i, j int) float64 { return min(1, linalg.Dot(v[i], v[j])) }
func (v vectors) width() int                  { return len(v[0]) }

func (v vectors) inputs(i int) []network.Entry {
	inputs := make([]network.Entry, len(v[i]))
	for k, value := range v[i] {
		inputs[k] = network.Entry{Index: k, Value: value}
	}
	return inputs
}

// bags are sparse unit vectors over named terms: tags or stems.
type bags struct {
	rows    *linalg.Sparse
	names   []string
	jaccard bool
	// An item's sketch has a bit for each of its terms. Most pairs share no
	// term, and most of those share no bit.
	sketches [][4]uint64
}

// newBags takes rows in input order, in which they are cheap to build, and keeps them in score order.
func newBags(input *linalg.Sparse, order []int, names []string, jaccard bool) *bags {
	rows := &linalg.Sparse{
		Rows: input.Rows, Cols: input.Cols, Start: make([]int32, input.Rows+1),
		Index: make([]int32, 0, len(input.Index)), Value: make([]float64, 0, len(input.Index)),
	}
	b := &bags{rows: rows, names: names, jaccard: jaccard, sketches: make([][4]uint64, rows.Rows)}
	for i, index := range order {
		terms, values := input.Row(index)
		rows.Index, rows.Value = append(rows.Index, terms...), append(rows.Value, values...)
		rows.Start[i+1] = int32(len(rows.Index))
		for _, term := range terms {
			b.sketches[i][term>>6&3] |= 1 << (term & 63)
		}
	}
	return b
}

// newTagSets ignores case and outer space.
func newTagSets(items []item, order []int) *bags {
	rows := &linalg.Sparse{Rows: len(order), Start: make([]int32, 1, len(order)+1)}
	ids := map[string]int32{}
	var names []string
	var set []int32
	for index := range items {
		set = set[:0]
		for _, tag := range items[index].tags {
			name := strings.ToLower(strings.TrimSpace(tag))
			if name == "" {
				continue
			}
			id, known := ids[name]
			if !known {
				id = int32(len(names))
				ids[name], names = id, append(names, name)
			}
			set = append(set, id)
		}
		slices.Sort(set)
		set = slices.Compact(set)
		for _, id := range set {
			rows.Index, rows.Value = append(rows.Index, id), append(rows.Value, 1/math.Sqrt(float64(len(set))))
		}
		rows.Start = append(rows.Start, int32(len(rows.Index)))
	}
	rows.Cols = len(names)
	return newBags(rows, order, names, true)
}

// newTexts takes the inverse frequencies from the feed itself.
func newTexts(items []item, order []int) *bags {
	docs := make([]*document.Document, len(order))
	parallel.Chunks(len(order), 1024, func(from, to int) {
		for i := from; i < to; i++ {
			docs[i] = document.FromText("", items[i].text)
		}
	})
	text := textproc.Analyze(docs, textproc.Options{Splitter: textproc.Lines})
	tokens := make([][]textproc.Token, len(docs))
	first := int32(0)
	for _, sentence := range text.Sentences {
		if tokens[sentence.Document] == nil {
			first = sentence.FirstToken
		}
		tokens[sentence.Document] = text.Tokens[first:sentence.EndToken]
	}
	rows := tfidf.Counts(text.Vocabulary, len(docs), func(i int) []textproc.Token { return tokens[i] })
	tfidf.Normalize(rows, tfidf.IDF(rows))
	sortRows(rows)
	names := make([]string, rows.Cols)
	for id, term := range text.Vocabulary.Terms {
		names[id] = term.Stem
	}
	return newBags(rows, order, names, false)
}

// sortRows puts the columns of each row in rising order.
func sortRows(m *linalg.Sparse) {
	dense := make([]float64, m.Cols)
	for i := range m.Rows {
		columns, values := m.Row(i)
		for k, column := range columns {
			dense[column] = values[k]
		}
		slices.Sort(columns)
		for k, column := range columns {
			values[k] = dense[column]
		}
	}
}

func (b *bags) similarity(i, j int) float64 {
	if s, t := &b.sketches[i], &b.sketches[j]; s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] == 0 {
		return 0
	}
	left, leftValues := b.rows.Row(i)
	right, rightValues := b.rows.Row(j)
	shared, dot := 0, 0.0
	for l, r := 0, 0; l < len(left) && r < len(right); {
		x, y := left[l], right[r]
		if x == y {
			shared++
			dot += leftValues[l] * rightValues[r]
		}
		// Two separate tests compile without branches, which would be unpredictable.
		if x <= y {
			l++
		}
		if y <= x {
			r++
		}
	}
	if b.jaccard {
		return float64(shared) / float64(len(left)+len(right)-shared)
	}
	return min(1, dot)
}

// hashedWidth is the number of coordinates that terms share in a deep model.
// It and the hash in inputs are part of the model format.
const hashedWidth = 512

func (b *bags) width() int { return hashedWidth }

// inputs hashes each term to two signed coordinates. A model then needs no
// vocabulary, and terms that it never met still differ from one another.
func (b *bags) inputs(i int) []network.Entry {
	terms, values := b.rows.Row(i)
	inputs := make([]network.Entry, 0, 2*len(terms))
	for k, term := range terms {
		hash := hashTerm(b.names[term])
		for _, half := range [2]uint16{uint16(hash >> 48), uint16(hash >> 32)} {
			sign := float64(1 - 2*int(half>>15))
			inputs = append(inputs, network.Entry{Index: int(half % hashedWidth), Value: sign * values[k] / math.Sqrt2})
		}
	}
	return inputs
}

// hashTerm is FNV-1a, with one more product to carry the last bytes into the high bits.
func hashTerm(name string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return hash.Sum64() * 0x9e3779b97f4a7c15
}
