package linalg

import (
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"dppsum/internal/memory"
	"dppsum/internal/parallel"
)

// Matrix is a dense matrix in rows. It converts to and from blas64.General, and
// unlike mat.Dense it may be empty, as the factor of a zero kernel is.
type Matrix blas64.General

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	stride := max(1, cols)
	return Matrix{Rows: rows, Cols: cols, Stride: stride, Data: memory.Make[float64](rows * stride)}
}

// View returns the start of data as a matrix, sharing its memory.
func View(rows, cols int, data []float64) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: max(1, cols), Data: data[:rows*cols]}
}

// Identity returns the identity matrix.
func Identity(n int) Matrix {
	m := NewMatrix(n, n)
	m.AddDiagonal(1)
	return m
}

// Row returns row i, sharing the matrix's memory.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols] }

// At returns one entry.
func (m Matrix) At(i, j int) float64 { return m.Data[i*m.Stride+j] }

// Slice returns the block of the given size whose first entry is (i, j), sharing the matrix's memory.
func (m Matrix) Slice(i, j, rows, cols int) Matrix {
	if rows == 0 || cols == 0 {
		return NewMatrix(rows, cols)
	}
	return Matrix{Rows: rows, Cols: cols, Stride: m.Stride, Data: m.Data[i*m.Stride+j:]}
}

// Clone returns a copy.
func (m Matrix) Clone() Matrix {
	c := NewMatrix(m.Rows, m.Cols)
	m.EachRow(func(i int, row []float64) { copy(c.Row(i), row) })
	return c
}

// Shifted returns scale m + shift I as a new matrix.
func (m Matrix) Shifted(scale, shift float64) Matrix {
	c := NewMatrix(m.Rows, m.Cols)
	m.EachRow(func(i int, row []float64) {
		scaled := c.Row(i)[:len(row)]
		for j, v := range row {
			scaled[j] = scale * v
		}
	})
	c.AddDiagonal(shift)
	return c
}

// Diagonal returns a copy of the diagonal of a square matrix.
func (m Matrix) Diagonal() []float64 {
	diagonal := make([]float64, m.Rows)
	for i := range diagonal {
		diagonal[i] = m.At(i, i)
	}
	return diagonal
}

// SquaredNorms returns each row's inner product with itself.
func (m Matrix) SquaredNorms() []float64 {
	norms := make([]float64, m.Rows)
	m.EachRow(func(i int, row []float64) { norms[i] = Dot(row, row) })
	return norms
}

// entriesPerTask is enough work to pay for handing it to another core.
const entriesPerTask = 1 << 17

// EachRow calls visit on every row, on all cores if the matrix is large.
func (m Matrix) EachRow(visit func(i int, row []float64)) {
	parallel.Chunks(m.Rows, 1+entriesPerTask/max(1, m.Cols), func(from, to int) {
		for i := from; i < to; i++ {
			visit(i, m.Row(i))
		}
	})
}

// PickRows returns a copy of the given rows.
func (m Matrix) PickRows(rows []int) Matrix {
	picked := NewMatrix(len(rows), m.Cols)
	picked.EachRow(func(i int, row []float64) { copy(row, m.Row(rows[i])) })
	return picked
}

// Principal returns a copy of the given rows and the same columns.
func (m Matrix) Principal(indexes []int) Matrix {
	picked := NewMatrix(len(indexes), len(indexes))
	picked.EachRow(func(i int, row []float64) {
		source := m.Row(indexes[i])
		for j, index := range indexes {
			row[j] = source[index]
		}
	})
	return picked
}

// AddDiagonal adds shift to each diagonal entry.
func (m Matrix) AddDiagonal(shift float64) {
	for i := range min(m.Rows, m.Cols) {
		m.Data[i*m.Stride+i] += shift
	}
}

// strip is how many rows are transposed at a time: whole cache lines are written.
const strip = 32

// Transposed returns a transposed copy.
func (m Matrix) Transposed() Matrix {
	t := NewMatrix(m.Cols, m.Rows)
	parallel.Chunks(m.Rows, strip*(1+(1<<12)/max(1, m.Cols)), func(from, to int) {
		transpose(t.Slice(0, from, m.Cols, to-from), m.Slice(from, 0, to-from, m.Cols))
	})
	return t
}

func transposePlain(dst, src Matrix) {
	for i := range src.Rows {
		for j, v := range src.Row(i) {
			dst.Data[j*dst.Stride+i] = v
		}
	}
}

// Mirror copies the upper triangle of a square matrix onto the lower.
func (m Matrix) Mirror() {
	for from := 0; from < m.Rows; from += strip {
		to := min(m.Rows, from+strip)
		for i := from; i < to; i++ {
			for j := from; j < i; j++ {
				m.Data[i*m.Stride+j] = m.Data[j*m.Stride+i]
			}
		}
		transpose(m.Slice(to, from, m.Rows-to, to-from), m.Slice(from, to, to-from, m.Rows-to))
	}
}

// AddProduct adds alpha op(a) op(b) to m.
func (m Matrix) AddProduct(alpha float64, tA blas.Transpose, a Matrix, tB blas.Transpose, b Matrix) {
	if m.Rows > 0 && m.Cols > 0 && a.Rows > 0 && a.Cols > 0 {
		m.multiply(alpha, tA, a, tB, b, 1)
	}
}

// SetProduct sets m to op(a) op(b). None of the three may be empty.
func (m Matrix) SetProduct(tA blas.Transpose, a Matrix, tB blas.Transpose, b Matrix) {
	m.multiply(1, tA, a, tB, b, 0)
}

// multiply sets m to alpha op(a) op(b) + beta m.
func (m Matrix) multiply(alpha float64, tA blas.Transpose, a Matrix, tB blas.Transpose, b Matrix, beta float64) {
	fastest().Dgemm(tA, tB, m.Rows, m.Cols, a.depth(tA), alpha, a.Data, a.Stride, b.Data, b.Stride, beta, m.Data, m.Stride)
}

// depth is the number of columns of op(m).
func (m Matrix) depth(t blas.Transpose) int {
	if t == blas.NoTrans {
		return m.Cols
	}
	return m.Rows
}

// AddGram adds to the upper triangle of m alpha a aᵀ, or alpha aᵀ a if t is blas.Trans.
func (m Matrix) AddGram(alpha float64, t blas.Transpose, a Matrix) {
	if a.Rows > 0 && a.Cols > 0 {
		fastest().Dsyrk(blas.Upper, t, m.Rows, a.depth(t), alpha, a.Data, a.Stride, 1, m.Data, m.Stride)
	}
}

// AddRows adds alpha mᵀ x to y: the rows of m, weighted by x.
func (m Matrix) AddRows(y []float64, alpha float64, x []float64) {
	fastest().Dgemv(blas.Trans, m.Rows, m.Cols, alpha, m.Data, m.Stride, x, 1, 1, y, 1)
}

// RowProducts returns a bᵀ: the inner product of each row of a with each row of b.
func RowProducts(a, b Matrix) Matrix {
	product := NewMatrix(a.Rows, b.Rows)
	if a.Rows > 0 && b.Rows > 0 && a.Cols > 0 {
		// This writes first. Fresh memory that is read first is faulted in twice.
		product.SetProduct(blas.NoTrans, a, blas.Trans, b)
	}
	return product
}

// RowGram returns m mᵀ.
func (m Matrix) RowGram() Matrix {
	gram := NewMatrix(m.Rows, m.Rows)
	gram.EachRow(func(_ int, row []float64) { clear(row) }) // see RowProducts
	gram.AddGram(1, blas.NoTrans, m)
	gram.Mirror()
	return gram
}

// ColumnGram returns mᵀ m. A tall matrix is summed in a fixed number of parts,
// because its small result gives the cores nothing else to share.
func (m Matrix) ColumnGram() Matrix {
	parts := make([]Matrix, max(1, min(16, m.Rows/(1024+16*m.Cols))))
	parallel.For(len(parts), func(p int) {
		from, to := p*m.Rows/len(parts), (p+1)*m.Rows/len(parts)
		parts[p] = NewMatrix(m.Cols, m.Cols)
		parts[p].AddGram(1, blas.Trans, m.Slice(from, 0, to-from, m.Cols))
	})
	for _, part := range parts[1:] {
		Axpy(1, part.Data, parts[0].Data)
	}
	parts[0].Mirror()
	return parts[0]
}

var scratchPool = sync.Pool{New: func() any { return new([]float64) }}

// withScratch lends use a matrix of arbitrary content.
func withScratch(rows, cols int, use func(Matrix)) {
	buffer := scratchPool.Get().(*[]float64)
	if cap(*buffer) < rows*cols {
		*buffer = memory.Make[float64](rows * cols)
	}
	use(Matrix{Rows: rows, Cols: cols, Stride: cols, Data: (*buffer)[:rows*cols]})
	scratchPool.Put(buffer)
}
