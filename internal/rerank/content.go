package rerank

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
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
	// coordinates that mean the same in every feed. Models of version 1 know a
	// tag as it is spelled, and later ones by its normal form.
	inputs(i int, asSpelled bool) []network.Entry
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
	parallel.Chunks(len(order), itemsPerTask, func(from, to int) {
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

func (v vectors) inputs(i int, _ bool) []network.Entry {
	inputs := make([]network.Entry, len(v[i]))
	for k, value := range v[i] {
		inputs[k] = network.Entry{Index: k, Value: value}
	}
	return inputs
}

// bags are sparse unit vectors over named terms: tags or stems.
type bags struct {
	rows    *linalg.Sparse
	terms   []term
	jaccard bool
	// An item's sketch has a bit for each of its terms. Most pairs share no
	// term, and most of those share no bit. That saves a fifth of a run.
	sketches [][4]uint64
}

// term is a tag or a stem: its normal form, and its first spelling in the feed, in lower case.
type term struct{ normal, spelled string }

// newBags takes rows in input order, in which they are cheap to build, and keeps them in score order.
func newBags(input *linalg.Sparse, order []int, terms []term, jaccard bool) *bags {
	rows := &linalg.Sparse{
		Rows: input.Rows, Cols: input.Cols, Start: make([]int32, input.Rows+1),
		Index: make([]int32, 0, len(input.Index)), Value: make([]float64, 0, len(input.Index)),
	}
	b := &bags{rows: rows, terms: terms, jaccard: jaccard, sketches: make([][4]uint64, rows.Rows)}
	for i, index := range order {
		ids, values := input.Row(index)
		rows.Index = append(rows.Index, ids...)
		rows.Value = append(rows.Value, values...)
		rows.Start[i+1] = int32(len(rows.Index))
		for _, id := range ids {
			b.sketches[i][id>>6&3] |= 1 << (id & 63)
		}
	}
	return b
}

// normalTag is the same for tags that differ only in case, in outer space, or in
// how Unicode spells them: é as one character or two, and letters of full width.
func normalTag(tag string) string {
	if !strings.ContainsFunc(tag, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(strings.TrimSpace(tag))
	}
	return strings.TrimSpace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(tag))))
}

func newTagSets(items []item, order []int) *bags {
	rows := &linalg.Sparse{Rows: len(order), Start: make([]int32, 1, len(order)+1)}
	ids := map[string]int32{}
	var terms []term
	var set []int32
	for index := range items {
		set = set[:0]
		for _, tag := range items[index].tags {
			name := normalTag(tag)
			if name == "" {
				continue
			}
			id, known := ids[name]
			if !known {
				id = int32(len(terms))
				ids[name] = id
				terms = append(terms, term{name, strings.ToLower(strings.TrimSpace(tag))})
			}
			set = append(set, id)
		}
		slices.Sort(set)
		set = slices.Compact(set)
		for _, id := range set {
			rows.Index = append(rows.Index, id)
			rows.Value = append(rows.Value, 1/math.Sqrt(float64(len(set))))
		}
		rows.Start = append(rows.Start, int32(len(rows.Index)))
	}
	rows.Cols = len(terms)
	return newBags(rows, order, terms, true)
}

// newTexts takes the inverse frequencies from the feed itself.
func newTexts(items []item, order []int) *bags {
	docs := make([]*document.Document, len(order))
	parallel.Chunks(len(order), itemsPerTask, func(from, to int) {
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
	terms := make([]term, rows.Cols)
	for id, word := range text.Vocabulary.Terms {
		terms[id] = term{word.Stem, word.Stem}
	}
	return newBags(rows, order, terms, false)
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
	s, t := &b.sketches[i], &b.sketches[j]
	if s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] == 0 {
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
func (b *bags) inputs(i int, asSpelled bool) []network.Entry {
	ids, values := b.rows.Row(i)
	inputs := make([]network.Entry, 0, 2*len(ids))
	for k, id := range ids {
		name := b.terms[id].normal
		if asSpelled {
			name = b.terms[id].spelled
		}
		hash := hashTerm(name)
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
