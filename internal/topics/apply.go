package topics

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

const (
	// rowsPerBatch bounds how much of the matrix Apply holds on each core.
	rowsPerBatch = 4096
	// encodingSweeps is how often an iterative encoder refits a document's
	// weights. It is fixed, so that they do not depend on the other documents.
	encodingSweeps = 60
)

// encoder sets each row of w, which starts as zeros, to the weights of that row of x.
type encoder func(x *linalg.Sparse, w *mat.Dense)

// Batch returns rows [from, to) of a matrix, in the two weightings that Fit takes.
type Batch func(from, to int) (counts, weighted *linalg.Sparse)

// Apply gives new documents their weights, with the topics fixed and in their
// order. Each row minimizes the method's own objective. The result shares m's
// topics and the record of its fit, and has no DocumentOffsets. read is called
// on all cores, and its values must pass CheckValues.
func (m *Model) Apply(rows int, read Batch) (*Model, error) {
	method, err := lookUp(m.Method)
	if err != nil {
		return nil, err
	}
	k := width(m.Words)
	if err := checkSize(rows, k); err != nil {
		return nil, err
	}
	encode := method.encoder(m)
	applied := *m
	applied.ObjectiveName = method.objective
	applied.Documents = mat.NewDense(rows, k, nil)
	applied.DocumentOffsets = nil
	applied.projections = nil
	parallel.Chunks(rows, rowsPerBatch, func(from, to int) {
		x := method.input(read(from, to))
		w := rowRange(applied.Documents, from, to)
		encode(x, w)
		for row := range x.Rows {
			_, values := x.Row(row)
			weights := w.RawRowView(row)
			onlyRounding := !method.has(readsCounts) && floats.Norm(weights, 2) < roundingShare*floats.Norm(values, 2)
			if onlyRounding || isEmpty(x, row) {
				clear(weights)
			}
		}
	})
	if !linalg.Finite(floats.Sum(entries(applied.Documents))) {
		return nil, errors.New("the model gives these documents weights that are not finite")
	}
	if m.Rescale != nil {
		applied.projections = applied.Documents
		applied.Documents = product(applied.projections, m.Rescale)
	}
	applied.assign(func(int) float64 { return 0 })
	return &applied, nil
}

// checkSize refuses a matrix of weights that would pass the limit on memory.
func checkSize(rows, k int) error {
	if rows < 1 {
		return errors.New("there are no documents")
	}
	if rows > maxEntries/k {
		return fmt.Errorf("the limit on memory allows %d documents with %d topics, not %d", maxEntries/k, k, rows)
	}
	return nil
}

// Check returns an error unless a model that was read from a file has all that Apply needs.
func (m *Model) Check() error {
	method, err := lookUp(m.Method)
	if err != nil {
		return err
	}
	words, k := m.Words.Dims()
	switch {
	case k > MaxTopics:
		return fmt.Errorf("it has %d topics, and the limit is %d", k, MaxTopics)
	case floats.Norm(entries(m.Words), math.Inf(1)) > maxScale:
		return errors.New("a word's weight is too large")
	case method.has(nonNegative) && !method.has(rotatable) && floats.Min(entries(m.Words)) < 0:
		return fmt.Errorf("a word's weight is negative, which %s does not allow", m.Method)
	case m.WordOffsets != nil && len(m.WordOffsets) != words, m.Salience != nil && len(m.Salience) != words:
		return errors.New("its lists of words differ in length")
	case m.Rescale != nil && (height(m.Rescale) != k || width(m.Rescale) != k):
		return fmt.Errorf("its rescaling is not %d × %[1]d", k)
	case m.Lambda < 0, m.OwnWords < 0:
		return errors.New("a setting is negative")
	case method.has(exponential) && (m.WordOffsets == nil || m.Salience == nil || floats.Max(m.Salience) <= 0 || m.Lambda == 0),
		m.Method == "ppca" && m.WordOffsets == nil,
		m.Method == "stc" && m.Gamma <= 0:
		return fmt.Errorf("it lacks a part that %s needs", m.Method)
	}
	return nil
}

// Axes returns an orthonormal basis of the space that the topics span, with a
// row per word. Weighted rows times the axes keep what the topics can say about
// them. The topics of a method that reads counts are first weighted too, by a
// number for each word.
func (m *Model) Axes(wordScales []float64) *mat.Dense {
	directions := m.Words
	method, err := lookUp(m.Method)
	if err == nil && method.has(readsCounts) {
		directions = mat.NewDense(height(m.Words), width(m.Words), nil)
		directions.Apply(func(word, topic int, _ float64) float64 { return m.WordWeight(word, topic) * wordScales[word] }, directions)
	}
	return orthonormal(directions)
}
