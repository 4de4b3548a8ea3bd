package linalg

import "slices"

// Transpose returns the transpose of m, each row in the order of its columns.
func (m *Sparse) Transpose() *Sparse {
	entries := int(m.Start[m.Rows])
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
			t.Index[next[column]], t.Value[next[column]] = int32(row), values[k]
			next[column]++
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
		Index: make([]int32, len(m.Index)), Value: make([]float64, len(m.Index)),
	}
	out.merge(m, target)
	return out
}

// merge fills m, which has the room and may be source, with the non-zeros of
// source, adding up those that share a place. A nil target keeps the columns.
func (m *Sparse) merge(source *Sparse, target []int32) {
	written := make([]int32, m.Cols) // where a column was last written, plus one
	var read, count int32
	for row := range m.Rows {
		for first, end := count, source.Start[row+1]; read < end; read++ {
			column, value := source.Index[read], source.Value[read]
			if target != nil {
				column = target[column]
			}
			switch {
			case column < 0 || value == 0:
			case written[column] > first:
				m.Value[written[column]-1] += value
			default:
				m.Index[count], m.Value[count] = column, value
				count++
				written[column] = count
			}
		}
		m.Start[row+1] = count
	}
	m.Index, m.Value = m.Index[:count], m.Value[:count]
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
