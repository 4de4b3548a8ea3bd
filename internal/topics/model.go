package topics

import (
	"cmp"
	"math"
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

	Salience []float64 // see WordWeight
	OwnWords int       // in poisson and bernoulli, how many words do not share their row of H
	Gamma    float64   // in stc, the weight that ties a word's code to its document's
	// Rescale, in ppca and nuclear, turns a document's projection on the topics into its row of W.
	Rescale *mat.Dense

	// projections, if set, stand in for W where documents are assigned to topics.
	// ppca and nuclear rescale W's directions, which would skew that.
	projections *mat.Dense
}

// Entry is a document or word with its weight in a topic.
type Entry struct {
	Index  int
	Weight float64
}

// WordWeight says how well a word stands for a topic. It is the entry of H,
// which for poisson and bernoulli is a log ratio and so is scaled by the root
// of the word's frequency.
func (m *Model) WordWeight(word, topic int) float64 {
	if m.Salience != nil {
		return m.Words.At(word, topic) * m.Salience[word]
	}
	return m.Words.At(word, topic)
}

// TopWords returns up to n words of positive weight in a topic, heaviest first.
func (m *Model) TopWords(topic, n int) []Entry {
	// An iteration leaves this part of the heaviest weight in one that is on its way to zero.
	const leftover = 1e-4
	words := Top(height(m.Words), n, func(word int) float64 { return m.WordWeight(word, topic) })
	return slices.DeleteFunc(words, func(word Entry) bool { return word.Weight < leftover*words[0].Weight })
}

// TopDocuments returns up to n of the documents whose main topic this is,
// heaviest first; or, if it is the main topic of none, of those that hold it.
func (m *Model) TopDocuments(topic, n int) []Entry {
	leads := slices.Contains(m.Main, topic)
	return Top(len(m.Main), n, func(document int) float64 {
		main := m.Main[document]
		if main < 0 || leads && main != topic {
			return 0
		}
		return m.affinities().At(document, topic)
	})
}

// Top returns the n heaviest of count items of positive weight, with ties to the lower index.
func Top(count, n int, weightOf func(int) float64) []Entry {
	best, floor := []Entry{}, 0.0
	for i := 0; i < count && n > 0; i++ {
		weight := weightOf(i)
		if weight <= floor {
			continue
		}
		at := sort.Search(len(best), func(at int) bool { return best[at].Weight < weight })
		best = slices.Insert(best, at, Entry{i, weight})
		if len(best) >= n {
			best, floor = best[:n], best[n-1].Weight
		}
	}
	return best
}

// Mixture sets parts to each topic's part of a document's positive weights.
// They sum to 1, or to 0 if the document has no main topic.
func (m *Model) Mixture(parts []float64, document int) {
	if m.Main[document] < 0 {
		clear(parts)
		return
	}
	floats.Scale(1/m.positiveWeights(parts, document), parts)
}

// positiveWeights sets parts to a document's weights, with 0 for a negative one, and returns their sum.
func (m *Model) positiveWeights(parts []float64, document int) float64 {
	for topic, weight := range m.affinities().RawRowView(document) {
		parts[topic] = max(0, weight)
	}
	return floats.Sum(parts)
}

// roundingShare is the part of the largest weight below which one is only rounding error.
const roundingShare = 1e-7

// assign fills Main and Shares. A document has a topic if its positive weights sum to more than its threshold.
func (m *Model) assign(threshold func(document int) float64) {
	rows, k := m.Documents.Dims()
	m.Main, m.Shares = make([]int, rows), make([]float64, k)
	parts := make([]float64, k)
	for row := range rows {
		m.Main[row] = -1
		total := m.positiveWeights(parts, row)
		if total > threshold(row) {
			m.Main[row] = floats.MaxIdx(parts)
			linalg.Axpy(1/total, parts, m.Shares)
		}
	}
	floats.Scale(inverse(floats.Sum(m.Shares)), m.Shares)
}

// arrange fills Shares and Main and puts the topics in order of their shares.
func (m *Model) arrange(x *linalg.Sparse, dropUnused bool) {
	noise := max(0, roundingShare*floats.Max(entries(m.affinities())))
	m.assign(func(row int) float64 {
		if isEmpty(x, row) {
			return math.Inf(1)
		}
		return noise
	})
	shares := m.Shares
	m.Shares = nil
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
	place := make([]int, len(shares))
	for to, from := range order {
		place[from] = to
		m.Shares = append(m.Shares, shares[from])
	}
	for row, main := range m.Main {
		if main >= 0 {
			m.Main[row] = place[main]
		}
	}
	m.Documents, m.Words = takeColumns(m.Documents, order), takeColumns(m.Words, order)
	if m.Rescale != nil {
		m.projections = takeColumns(m.projections, order)
		// Rescale is symmetric, so its transpose orders its rows.
		m.Rescale = takeColumns(mat.DenseCopyOf(takeColumns(m.Rescale, order).T()), order)
	}
}

func (m *Model) affinities() *mat.Dense { return cmp.Or(m.projections, m.Documents) }

// moveScale divides each topic's words by its size and multiplies its documents
// by it, so that a document's weights compare across topics.
func (m *Model) moveScale(sizes []float64) {
	scaleColumns(m.Words, mapped(sizes, inverse))
	scaleColumns(m.Documents, sizes)
}
