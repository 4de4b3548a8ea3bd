//go:build !noasm

package linalg

import (
	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"dppsum/internal/parallel"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// fastest returns the best BLAS for this processor.
func fastest() blas.Float64 {
	if hasAVX2 {
		return avx2{}
	}
	return gonum.Implementation{}
}

// avx2 is gonum's BLAS with the routines that dominate this program replaced.
// Cases that it does not speed up go to gonum.
type avx2 struct{ gonum.Implementation }

func dot(x, y []float64) float64 {
	if hasAVX2 {
		return dotAVX2(x, y)
	}
	return floats.Dot(x, y)
}

func axpy(alpha float64, x, y []float64) {
	if hasAVX2 {
		axpyAVX2(alpha, x, y)
		return
	}
	floats.AddScaled(y, alpha, x)
}

func (s *Scaling) apply(dst, x []float64) {
	if hasAVX2 {
		standardizeAVX2(dst, x, s.low, s.high, s.mean, s.scale)
		return
	}
	s.applyPlain(dst, x)
}

func transpose(dst, src Matrix) {
	rows, cols := src.Rows&^3, src.Cols&^3
	if !hasAVX2 || rows == 0 || cols == 0 {
		transposePlain(dst, src)
		return
	}
	_, _ = src.Row(src.Rows-1), dst.Row(src.Cols - 1)[src.Rows-1]
	const width = 64 // the rows of dst that are being filled stay in the cache
	for j := 0; j < cols; j += width {
		for i := 0; i < rows; i += 4 {
			transposeAVX2(min(width, cols-j), &src.Data[i*src.Stride+j], src.Stride, &dst.Data[j*dst.Stride+i], dst.Stride)
		}
	}
	if cols < src.Cols {
		transposePlain(dst.Slice(cols, 0, src.Cols-cols, rows), src.Slice(0, cols, rows, src.Cols-cols))
	}
	if rows < src.Rows {
		transposePlain(dst.Slice(0, rows, src.Cols, src.Rows-rows), src.Slice(rows, 0, src.Rows-rows, src.Cols))
	}
}

// checked wraps BLAS arguments, and panics if the kernels would leave the slice.
func checked(rows, cols int, data []float64, stride int) Matrix {
	if rows < 0 || cols < 0 || stride < cols || rows > 0 && cols > 0 && len(data) < (rows-1)*stride+cols {
		panic("linalg: matrix does not fit its slice")
	}
	return Matrix{Rows: rows, Cols: cols, Stride: stride, Data: data}
}

// rescale applies a BLAS beta, for which zero also clears NaN.
func rescale(beta float64, x []float64) {
	if beta == 0 {
		clear(x)
	} else if beta != 1 {
		Scale(beta, x)
	}
}

func (impl avx2) Ddot(n int, x []float64, incX int, y []float64, incY int) float64 {
	if incX != 1 || incY != 1 {
		return impl.Implementation.Ddot(n, x, incX, y, incY)
	}
	return dotAVX2(x[:n], y[:n])
}

func (impl avx2) Daxpy(n int, alpha float64, x []float64, incX int, y []float64, incY int) {
	if incX != 1 || incY != 1 || alpha == 0 {
		impl.Implementation.Daxpy(n, alpha, x, incX, y, incY)
		return
	}
	axpyAVX2(alpha, x[:n], y[:n])
}

func (impl avx2) Drot(n int, x []float64, incX int, y []float64, incY int, c, s float64) {
	if incX != 1 || incY != 1 {
		impl.Implementation.Drot(n, x, incX, y, incY, c, s)
		return
	}
	rotateAVX2(x[:n], y[:n], c, s)
}

// contiguous lends use the n elements of a BLAS vector, without its stride.
func contiguous(n int, x []float64, inc int, writeBack bool, use func([]float64)) {
	if inc == 1 {
		use(x[:n])
		return
	}
	withScratch(1, n, func(scratch Matrix) {
		for i := range scratch.Data {
			scratch.Data[i] = x[i*inc]
		}
		use(scratch.Data)
		if writeBack {
			for i, v := range scratch.Data {
				x[i*inc] = v
			}
		}
	})
}

func (impl avx2) Dgemv(t blas.Transpose, m, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if m == 0 || n == 0 || incX < 1 || incY < 1 || alpha == 0 {
		impl.Implementation.Dgemv(t, m, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	matrix := checked(m, n, a, lda)
	if t == blas.NoTrans {
		contiguous(n, x, incX, false, func(x []float64) {
			for i := range m {
				sum := alpha * dotAVX2(matrix.Row(i), x)
				if beta != 0 {
					sum += beta * y[i*incY]
				}
				y[i*incY] = sum
			}
		})
		return
	}
	_ = x[(m-1)*incX]
	contiguous(n, y, incY, true, func(y []float64) {
		rescale(beta, y)
		const rows = 16 // as many streams as the prefetcher follows
		for i := 0; i < m; i += rows {
			combineAVX2(y, min(rows, m-i), alpha, &x[i*incX], incX, &a[i*lda], lda)
		}
	})
}

func (impl avx2) Dsymv(ul blas.Uplo, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if n == 0 || incX != 1 || incY != 1 || alpha == 0 || ul != blas.Upper {
		impl.Implementation.Dsymv(ul, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}
	rescale(beta, y[:n])
	addSymmetric(alpha, checked(n, n, a, lda), x[:n], y[:n])
}

// addSymmetric adds alpha A x to y, from the upper triangle. Every row adds to all of y, so
// a large matrix is cut into a fixed number of parts, each with a sum of its own.
func addSymmetric(alpha float64, a Matrix, x, y []float64) {
	n := a.Rows
	addRows := func(first, end int, y []float64) {
		for i := first; i < end; i++ {
			row := a.Row(i)
			sum := dotAxpyAVX2(alpha*x[i], row[i+1:], x[i+1:], y[i+1:])
			y[i] += alpha * (sum + row[i]*x[i])
		}
	}
	const parts, threadedOrder = 8, 700
	if n < threadedOrder {
		addRows(0, n, y)
		return
	}
	withScratch(parts, n, func(sums Matrix) {
		parallel.For(parts, func(p int) {
			clear(sums.Row(p))
			addRows(p*n/parts, (p+1)*n/parts, sums.Row(p))
		})
		for p := range parts {
			axpyAVX2(1, sums.Row(p), y)
		}
	})
}
