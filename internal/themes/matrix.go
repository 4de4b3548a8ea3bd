package themes

import (
	"fmt"

	"dppsum/internal/linalg"
	"dppsum/internal/topics"
)

// OfMatrix returns the themes of a matrix with a row per document, used as it
// is. Without a vocabulary the columns go by their indexes, as the rows do.
func OfMatrix(x *linalg.Sparse, vocabulary []string, opts Options) (*Result, error) {
	if vocabulary != nil && len(vocabulary) != x.Cols {
		return nil, fmt.Errorf("the matrix has %d columns, but the vocabulary has %d words", x.Cols, len(vocabulary))
	}
	r := &Result{Unit: Row, Vocabulary: vocabulary, FittedRows: x.Rows}
	var err error
	if opts.Saved == nil {
		r.Model, err = opts.fit(x, x)
	} else {
		r.Vocabulary, r.FittedRows = opts.Saved.file.Vocabulary, opts.Saved.file.FittedRows
		r.Model, err = applyToMatrix(opts.Saved.model, x)
	}
	if err != nil {
		return nil, err
	}
	r.label(opts)
	return r, nil
}

func applyToMatrix(model *topics.Model, x *linalg.Sparse) (*topics.Model, error) {
	words, _ := model.Words.Dims()
	if x.Cols != words {
		return nil, fmt.Errorf("the matrix has %d columns, but the model has %d", x.Cols, words)
	}
	if err := topics.CheckValues(model.Method, x); err != nil {
		return nil, err
	}
	return model.Apply(x.Rows, func(from, to int) (counts, weighted *linalg.Sparse) {
		first, end := x.Start[from], x.Start[to]
		batch := &linalg.Sparse{Rows: to - from, Cols: x.Cols, Index: x.Index[first:end], Value: x.Value[first:end]}
		for _, start := range x.Start[from : to+1] {
			batch.Start = append(batch.Start, start-first)
		}
		return batch, batch
	})
}
