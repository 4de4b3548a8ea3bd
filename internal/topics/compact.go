package topics

// Hashed features leave most columns empty, and sparse ids most rows. Dense work
// on the factors would cost as much for those as for the others.

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// occupancy lists the rows and the columns of a matrix that have entries.
type occupancy struct {
	rows, columns []int
	height, width int // of the whole matrix
}

// occupancyOf reports whether at least half of the rows, or of the columns, are empty.
func occupancyOf(x *linalg.Sparse) (o occupancy, mostlyEmpty bool) {
	o.height, o.width = x.Rows, x.Cols
	for row := range x.Rows {
		if x.Start[row] < x.Start[row+1] {
			o.rows = append(o.rows, row)
		}
	}
	used := make([]bool, x.Cols)
	for _, column := range x.Index {
		used[column] = true
	}
	for column := range used {
		if used[column] {
			o.columns = append(o.columns, column)
		}
	}
	return o, 2*len(o.rows) <= x.Rows || 2*len(o.columns) <= x.Cols
}

// compact returns x without the rows and columns that o leaves out, in which it must be empty.
func (o occupancy) compact(x *linalg.Sparse) *linalg.Sparse {
	target := make([]int32, x.Cols)
	for to, from := range o.columns {
		target[from] = int32(to)
	}
	out := x.MapColumns(target, len(o.columns))
	for to, from := range o.rows {
		out.Start[to+1] = out.Start[from+1]
	}
	out.Rows, out.Start = len(o.rows), out.Start[:len(o.rows)+1]
	return out
}

// expand gives the model of a compacted matrix zeros for what was left out.
func (o occupancy) expand(m *Model) {
	main := slices.Repeat([]int{-1}, o.height)
	for from, to := range o.rows {
		main[to] = m.Main[from]
	}
	m.Main = main
	m.Documents = spreadRows(m.Documents, o.rows, o.height)
	m.Words = spreadRows(m.Words, o.columns, o.width)
	if m.projections != nil {
		m.projections = spreadRows(m.projections, o.rows, o.height)
	}
}

func spreadRows(a *mat.Dense, places []int, rows int) *mat.Dense {
	out := mat.NewDense(rows, width(a), nil)
	for from, to := range places {
		out.SetRow(to, a.RawRowView(from))
	}
	return out
}
