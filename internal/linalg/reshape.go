package linalg

import "slices"

// Transpose returns the transpose of m, each row in the order of its columns.
func (m *Sparse) Transpose() *Sparse {
	entries := m.Start[m.Rows]
	t := &Sparse{
		Rows: m.Cols, Cols: m.Rows, Start: make([]int32, m.Cols+1),
		Index: make([]int32, entries), Value: make([]float64, entries),
	}
	for _, column := range m.Index[:entries] {
		t.Start[column+1]++
	}
	next := t.sumStarts()
	for row := range m.Rows {
		columns, values := m.Row(row)
		for k, column := range columns {
			at := next[column]
			t.Index[at], t.Value[at], next[column] = int32(row), values[k], at+1
		}
	}
	return t
}

// sumStarts turns each row's length, held in Start[row+1], into the rows'
// starts, and returns a copy of them to fill the rows by.
func (m *Sparse) sumStarts() []int32 {
	for row := range m.Rows {
		m.Start[row+1] += m.Start[row]
	}
	return slices.Clone(m.Start)
}

// MapColumns returns m with each column j moved to column target[j] of cols.
// Columns with the same target are added up; a negative target drops one.
func (m *Sparse) MapColumns(target []int32, cols int) *Sparse {
	out := &Sparse{
		Rows: m.Rows, Cols: cols, Start: make([]int32, m.Rows+1),
		Index: make([]int32, 0, len(m.Index)), Value: make([]float64, 0, len(m.Index)),
	}
	written := make([]int32, cols) // where a column was last written, plus one
	for row := range m.Rows {
		columns, values := m.Row(row)
		for k, column := range columns {
			switch to := target[column]; {
			case to < 0:
			case written[to] > out.Start[row]:
				out.Value[written[to]-1] += values[k]
			default:
				out.Index, out.Value = append(out.Index, to), append(out.Value, values[k])
				written[to] = int32(len(out.Index))
			}
		}
		out.Start[row+1] = int32(len(out.Index))
	}
	return out
}

// CloneValues returns a matrix with m's pattern, shared, and a copy of its values.
func (m *Sparse) CloneValues() *Sparse {
	clone := *m
	clone.Value = slices.Clone(m.Value)
	return &clone
}

// ColumnSums returns the sum of each column.
func (m *Sparse) ColumnSums() []float64 {
	sums := make([]float64, m.Cols)
	for row := range m.Rows {
		m.AddRow(sums, 1, row)
	}
	return sums
}
