package linalg

import "slices"

// Triplets are the entries of a sparse matrix, in no order. Rows and columns count from 0.
type Triplets struct {
	Row, Column []int32
	Value       []float64
}

// Compress adds up repeated entries and drops zeros. It may keep t's memory.
func (t Triplets) Compress(rows, cols int) *Sparse {
	m := &Sparse{Rows: rows, Cols: cols, Start: make([]int32, rows+1), Index: t.Column, Value: t.Value}
	for _, row := range t.Row {
		m.Start[row+1]++
	}
	next := m.sumStarts()
	if !slices.IsSorted(t.Row) {
		m.Index, m.Value = make([]int32, len(t.Row)), make([]float64, len(t.Row))
		for n, row := range t.Row {
			m.Index[next[row]], m.Value[next[row]] = t.Column[n], t.Value[n]
			next[row]++
		}
	}
	m.merge(m, nil)
	return m
}
