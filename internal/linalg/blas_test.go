package linalg

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// randomMatrix has a stride beyond its width, so that a write past a row shows.
func randomMatrix(rng *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols+1+rng.IntN(3))
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	m.Cols = cols
	return m
}

func positiveDefinite(rng *rand.Rand, n int) Matrix {
	m := randomMatrix(rng, n, n).RowGram()
	m.AddDiagonal(1)
	return m
}

func oneOf[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

func TestBLASMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 400 {
		size := func() int { return rng.IntN(60) }
		if trial%80 == 0 {
			size = func() int { return 200 + rng.IntN(250) }
		}
		m, n, k := size(), size(), size()
		tA, tB := oneOf(rng, blas.NoTrans, blas.Trans), oneOf(rng, blas.NoTrans, blas.Trans)
		ul, side, diag := oneOf(rng, blas.Upper, blas.Lower), oneOf(rng, blas.Left, blas.Right), oneOf(rng, blas.Unit, blas.NonUnit)
		alpha, beta := oneOf(rng, 0, 1, -1, 0.7), oneOf(rng, 0, 1, -0.3)
		incX, incY := oneOf(rng, 1, 1, 3), oneOf(rng, 1, 1, 2)
		order := max(m, n, k, 3)
		a, b, c := randomMatrix(rng, order, order), randomMatrix(rng, order, order), randomMatrix(rng, order, order)
		triangle := a.Clone()
		Scale(1/float64(order), triangle.Data)
		triangle.AddDiagonal(2)
		for name, call := range map[string]func(blas.Float64, []float64){
			"Dgemm": func(impl blas.Float64, out []float64) {
				impl.Dgemm(tA, tB, m, n, k, alpha, a.Data, a.Stride, b.Data, b.Stride, beta, out, c.Stride)
			},
			"Dsyrk": func(impl blas.Float64, out []float64) {
				impl.Dsyrk(ul, tA, n, k, alpha, a.Data, a.Stride, beta, out, c.Stride)
			},
			"Dsyr2k": func(impl blas.Float64, out []float64) {
				impl.Dsyr2k(ul, tA, n, k, alpha, a.Data, a.Stride, b.Data, b.Stride, beta, out, c.Stride)
			},
			"Dtrsm": func(impl blas.Float64, out []float64) {
				impl.Dtrsm(side, ul, tA, diag, m, n, alpha, triangle.Data, triangle.Stride, out, c.Stride)
			},
			"Dgemv": func(impl blas.Float64, out []float64) {
				impl.Dgemv(tA, m, n, alpha, a.Data, a.Stride, b.Data, incX, beta, out, incY)
			},
			"Dsymv": func(impl blas.Float64, out []float64) {
				impl.Dsymv(ul, n, alpha, a.Data, a.Stride, b.Data, incX, beta, out, incY)
			},
			"Ddot":  func(impl blas.Float64, out []float64) { out[0] = impl.Ddot(n, a.Data, incX, b.Data, incY) },
			"Daxpy": func(impl blas.Float64, out []float64) { impl.Daxpy(n, alpha, a.Data, incX, out, incY) },
			"Drot":  func(impl blas.Float64, out []float64) { impl.Drot(n, out, 1, out[order:], incY, 0.6, 0.8) },
		} {
			got, want := slices.Clone(c.Data), slices.Clone(c.Data)
			call(fastest(), got)
			call(gonum.Implementation{}, want)
			if !floats.EqualApprox(got, want, 1e-11) {
				t.Fatalf("trial %d: %s differs at m=%d n=%d k=%d", trial, name, m, n, k)
			}
		}
	}
}

func TestImportingLeavesGonumAlone(t *testing.T) {
	if impl := blas64.Implementation(); impl != (gonum.Implementation{}) {
		t.Errorf("gonum uses %T", impl)
	}
}

func TestTransposed(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		m := randomMatrix(rng, rng.IntN(150), rng.IntN(150))
		flipped := m.Transposed()
		for i := range m.Rows {
			for j, v := range m.Row(i) {
				if flipped.At(j, i) != v {
					t.Fatalf("%d × %d: entry (%d, %d) is wrong", m.Rows, m.Cols, i, j)
				}
			}
		}
	}
}

func TestInvert(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, n := range []int{1, 2, 7, 48, 49, 130, 431} {
		a := positiveDefinite(rng, n)
		inverse := a.Clone()
		for i := range n {
			floats.AddConst(math.NaN(), inverse.Row(i)[:i])
		}
		logDet := inverse.Invert()
		if want, _ := mat.LogDet(mat.NewDense(n, n, a.Data)); math.Abs(logDet-want) > 1e-8 {
			t.Errorf("n=%d: log determinant %v; want %v", n, logDet, want)
		}
		residual := RowProducts(a, inverse)
		residual.AddDiagonal(-1)
		if worst := floats.Norm(residual.Data, 2); !(worst < 1e-9) {
			t.Errorf("n=%d: A A⁻¹ is %g from the identity", n, worst)
		}
		a.Row(n - 1)[n-1] = -1
		if !math.IsInf(a.Invert(), -1) {
			t.Errorf("n=%d: inverted an indefinite matrix", n)
		}
	}
}

func TestSameBitsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results [][]float64
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		a := randomMatrix(rand.New(rand.NewPCG(4, 4)), 17000, 410).ColumnGram()
		a.Invert()
		results = append(results, a.Data)
	}
	if !slices.Equal(results[0], results[1]) {
		t.Error("the results differ")
	}
}

func benchmarkCubic(b *testing.B, flops float64, work func(a, scratch Matrix)) {
	for _, n := range []int{100, 300, 1000, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			a, scratch := positiveDefinite(rand.New(rand.NewPCG(5, 5)), n), NewMatrix(n, n)
			for b.Loop() {
				copy(scratch.Data, a.Data)
				work(a, scratch)
			}
			b.ReportMetric(flops*float64(n*n*n*b.N)/float64(b.Elapsed()), "GFLOP/s")
		})
	}
}

func BenchmarkDgemm(b *testing.B) {
	benchmarkCubic(b, 2, func(a, c Matrix) { c.AddProduct(1, blas.NoTrans, a, blas.NoTrans, a) })
}

func BenchmarkCholesky(b *testing.B) {
	benchmarkCubic(b, 1.0/3, func(_, a Matrix) { a.Cholesky() })
}

func BenchmarkInvert(b *testing.B) {
	benchmarkCubic(b, 1, func(_, a Matrix) { a.Invert() })
}
