// Package linalg holds sparse and dense matrices, and the fast routines behind them.
package linalg

// Sparse is a matrix in compressed rows. A row names each column at most once,
// in no particular order.
type Sparse struct {
	Rows, Cols int
	Start      []int32 // row i is Index[Start[i]:Start[i+1]]
	Index      []int32
	Value      []float64
}

// Row returns the columns and values of row i, sharing the matrix's memory.
func (m *Sparse) Row(i int) ([]int32, []float64) {
	from, to := m.Start[i], m.Start[i+1]
	return m.Index[from:to], m.Value[from:to]
}

// RowDot returns the product of row i with the dense vector x.
func (m *Sparse) RowDot(i int, x []float64) float64 {
	columns, values := m.Row(i)
	sum := 0.0
	for k, column := range columns {
		sum += values[k] * x[column]
	}
	return sum
}

// AddRow adds scale times row i to the dense vector x.
func (m *Sparse) AddRow(x []float64, scale float64, i int) {
	columns, values := m.Row(i)
	for k, column := range columns {
		x[column] += scale * values[k]
	}
}
