package topics

import (
	"cmp"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// Model is a fitted factorization. Fields that its method lacks are zero.
type Model struct {
	Method string
	// Documents is W and Words is H; each has a column per topic.
	Documents, Words *mat.Dense
	// Shares is the mean over documents of each topic's part of their positive weights.
	Shares []float64
	// Main is each document's heaviest topic, or -1 when it is empty or has no positive weight.
	Main []int

	Objective     float64 // lower is better
	ObjectiveName string
	Trace         []float64 // the objective after each step of an iterative method
	Converged     bool

	Lambda         float64
	SingularValues []float64 // of the matrix, centred for ppca
	NoiseVariance  float64
	// The offsets are added to each column and each row of W Hᵀ.
	WordOffsets, DocumentOffsets []float64

	// projections, if set, stand in for W where documents are assigned to topics.
	// ppca and nuclear rescale W's directions, which would skew that.
	projections *mat.Dense
	salience    []float64 // see WordWeight
}

// Entry is a document or word with its weight in a topic.
type Entry struct {
	Index  int
	Weight float64
}

// WordWeight says how well a word stands for a topic. It is the entry of H,
// which for poisson is a log ratio and so is scaled by the word's frequency.
func (m *Model) WordWeight(word, topic int) float64 {
	if m.salience != nil {
		return m.Words.At(word, topic) * m.salience[word]
	}
	return m.Words.At(word, topic)
}

// TopWords returns up to n words of positive weight in a topic, heaviest first.
func (m *Model) TopWords(topic, n int) []Entry {
	const trace = 1e-4 // of the heaviest: what an iteration leaves of a weight on its way to zero
	words := top(height(m.Words), n, func(word int) float64 { return m.WordWeight(word, topic) })
	return slices.DeleteFunc(words, func(word Entry) bool { return word.Weight < trace*words[0].Weight })
}

// TopDocuments returns up to n of the documents whose main topic this is,
// heaviest first; or, if it is the main topic of none, of those that hold it.
func (m *Model) TopDocuments(topic, n int) []Entry {
	leads := slices.Contains(m.Main, topic)
	return top(len(m.Main), n, func(document int) float64 {
		if main := m.Main[document]; main < 0 || leads && main != topic {
			return 0
		}
		return m.affinities().At(document, topic)
	})
}

// top returns the n heaviest of count items, with ties to the lower index.
func top(count, n int, weightOf func(int) float64) []Entry {
	best, floor := []Entry{}, 0.0
	for i := 0; i < count && n > 0; i++ {
		weight := weightOf(i)
		if weight <= floor {
			continue
		}
		at := sort.Search(len(best), func(at int) bool { return best[at].Weight < weight })
		if best = slices.Insert(best, at, Entry{i, weight}); len(best) >= n {
			best, floor = best[:n], best[n-1].Weight
		}
	}
	return best
}

// arrange fills Shares and Main and puts the topics in order of their shares.
func (m *Model) arrange(x *linalg.Sparse, dropUnused bool) {
	k := width(m.Documents)
	shares, positive := make([]float64, k), make([]float64, k)
	m.Main = make([]int, x.Rows)
	noise := 1e-7 * floats.Max(entries(m.affinities()))
	for row := range x.Rows {
		for topic, weight := range m.affinities().RawRowView(row) {
			positive[topic] = max(0, weight)
		}
		m.Main[row] = -1
		if total := floats.Sum(positive); total > max(0, noise) && !isEmpty(x, row) {
			m.Main[row] = floats.MaxIdx(positive)
			linalg.Axpy(1/total, positive, shares)
		}
	}
	var order []int
	for topic, share := range shares {
		if share > 0 || !dropUnused || mat.Norm(m.Documents.ColView(topic), 1) > 0 {
			order = append(order, topic)
		}
	}
	if len(order) == 0 {
		return
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	place, scale := make([]int, k), inverse(floats.Sum(shares))
	for to, from := range order {
		place[from], m.Shares = to, append(m.Shares, shares[from]*scale)
	}
	for row, main := range m.Main {
		if main >= 0 {
			m.Main[row] = place[main]
		}
	}
	m.Documents, m.Words = takeColumns(m.Documents, order), takeColumns(m.Words, order)
	if m.projections != nil {
		m.projections = takeColumns(m.projections, order)
	}
}

func (m *Model) affinities() *mat.Dense { return cmp.Or(m.projections, m.Documents) }

// takeColumns returns the given columns of a, in a's own memory.
func takeColumns(a *mat.Dense, columns []int) *mat.Dense {
	data, old := entries(a), make([]float64, width(a))
	for row := range height(a) {
		copy(old, a.RawRowView(row))
		for to, from := range columns {
			data[row*len(columns)+to] = old[from]
		}
	}
	return mat.NewDense(height(a), len(columns), data[:height(a)*len(columns)])
}

// moveScale divides each topic's words by its size and multiplies its documents
// by it, so that a document's weights compare across topics.
func (m *Model) moveScale(sizes []float64) {
	scaleColumns(m.Words, mapped(sizes, inverse))
	scaleColumns(m.Documents, sizes)
}
