package linalg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestPivotedCholeskyFindsTheRank(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for _, shape := range [][2]int{{1, 1}, {6, 0}, {9, 5}, {130, 48}, {130, 101}, {150, 150}} {
		n, rank := shape[0], shape[1]
		b := randomMatrix(rng, n, rank)
		for i := range n {
			Scale(math.Exp(10*rng.NormFloat64()), b.Row(i))
		}
		a := b.RowGram()
		p := a.Clone().PivotedCholesky(a.Diagonal(), 1e-12)
		if p.R.Rows != rank || len(p.Left) != n-rank {
			t.Errorf("n=%d: rank %d, want %d", n, p.R.Rows, rank)
		}
		rebuilt := p.R.ColumnGram()
		for i := range n {
			for j := range n {
				if math.Abs(rebuilt.At(i, j)-a.At(i, j)) > 1e-11*math.Sqrt(a.At(i, i)*a.At(j, j)) {
					t.Fatalf("n=%d rank=%d: entry (%d, %d) is %g, want %g", n, rank, i, j, rebuilt.At(i, j), a.At(i, j))
				}
			}
		}
	}
}

func checkEigen(t *testing.T, a Matrix, scale float64) {
	t.Helper()
	n := a.Rows
	var reference mat.EigenSym
	reference.Factorize(mat.NewSymDense(n, a.Data), false)
	want := reference.Values(nil)
	slices.Reverse(want)
	tolerance := 1e-13 * floats.Norm(want, math.Inf(1))
	alone, _ := a.Shifted(scale, 0).Eigen(false)
	values, vectors := a.Shifted(scale, 0).Eigen(true)
	for _, got := range [][]float64{alone, values} {
		if Scale(1/scale, got); !(floats.Distance(got, want, math.Inf(1)) <= tolerance) {
			t.Fatalf("n=%d: eigenvalues %v, want %v", n, got, want)
		}
	}
	images, overlaps := RowProducts(vectors, a), vectors.RowGram().Shifted(1, -1)
	for i, value := range values {
		Axpy(-value, vectors.Row(i), images.Row(i))
	}
	if !(floats.Norm(images.Data, math.Inf(1)) <= tolerance && floats.Norm(overlaps.Data, math.Inf(1)) < 1e-13) {
		t.Fatalf("n=%d: the vectors are not orthonormal eigenvectors", n)
	}
}

func TestEigenMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 60 {
		n := 1 + rng.IntN(oneOf(rng, 4, 70, 200))
		checkEigen(t, randomMatrix(rng, n, rng.IntN(2*n)).RowGram().Shifted(1, oneOf(rng, 0, 1, -3.0)), oneOf(rng, 1, 1e-200, 1e200))
	}
	checkEigen(t, positiveDefinite(rng, 720), 1)
}

// Close and equal eigenvalues are where divide and conquer can lose orthogonality.
func TestEigenOfClusteredSpectra(t *testing.T) {
	const n = 210
	rng := rand.New(rand.NewPCG(9, 9))
	for _, value := range []func(i float64) float64{
		func(i float64) float64 { return math.Mod(i, 3) },
		func(i float64) float64 { return 1 + i*Epsilon },
		func(i float64) float64 { return math.Mod(i, 2) + 1e-9*i },
		func(i float64) float64 { return math.Pow(0.7, i) },
	} {
		vectors := randomMatrix(rng, n, n).Orthonormalize()
		for i := range n {
			Scale(math.Sqrt(value(float64(i))), vectors.Row(i))
		}
		checkEigen(t, vectors.ColumnGram(), 1)
	}
	for _, glue := range []float64{0, 1e-14, 1e-8, -1} { // copies of Wilkinson's matrix, joined
		a := NewMatrix(n, n)
		for i := range n {
			a.Row(i)[i] = math.Abs(float64(i%21 - 10))
			if i > 0 {
				a.Row(i - 1)[i] = map[bool]float64{true: glue, false: 1}[i%21 == 0]
			}
		}
		a.Mirror()
		checkEigen(t, a, 1)
	}
}

// With columns scaled by 1e-40 to 1, the eigenvalues must still multiply to the determinant.
func TestGradedEigenKeepsSmallEigenvalues(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	a := positiveDefinite(rng, 20)
	want, _ := mat.LogDet(mat.NewDense(20, 20, a.Data))
	for i := range 20 {
		scale := math.Pow(10, -40*rng.Float64())
		want += 2 * math.Log(scale)
		for j := range 20 {
			a.Row(i)[j] *= scale
			a.Row(j)[i] *= scale
		}
	}
	values, _ := a.PivotedCholesky(a.Diagonal(), 1e-12).R.GradedEigen()
	for _, value := range values {
		want -= math.Log(value)
	}
	if !(math.Abs(want) < 1e-9) {
		t.Errorf("the log determinant is off by %g", want)
	}
}

func BenchmarkPivotedCholesky(b *testing.B) {
	benchmarkCubic(b, 1.0/3, func(_, a Matrix) { a.PivotedCholesky(a.Diagonal(), 1e-12) })
}

func BenchmarkEigen(b *testing.B) {
	benchmarkCubic(b, 5, func(_, a Matrix) { a.Eigen(true) })
}
