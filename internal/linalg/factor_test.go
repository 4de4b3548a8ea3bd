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

func TestEigenMatchesGonum(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for trial := range 60 {
		n := 1 + rng.IntN(oneOf(rng, 4, 30, 200))
		a := randomMatrix(rng, n, rng.IntN(2*n)).RowGram()
		a.AddDiagonal(oneOf(rng, 0, 1, -3.0))
		var reference mat.EigenSym
		reference.Factorize(mat.NewSymDense(n, a.Data), false)
		want, scale := reference.Values(nil), oneOf(rng, 1, 1e-200, 1e200)
		slices.Reverse(want)
		scaled := a.Clone()
		Scale(scale, scaled.Data)
		values, vectors := scaled.Eigen(true)
		Scale(1/scale, values)
		if !floats.EqualApprox(values, want, 1e-10) {
			t.Fatalf("trial %d: eigenvalues %v, want %v", trial, values, want)
		}
		images, overlaps := RowProducts(vectors, a), vectors.RowGram()
		overlaps.AddDiagonal(-1)
		for i, value := range values {
			Axpy(-value, vectors.Row(i), images.Row(i))
		}
		if !(floats.Norm(images.Data, 2) < 1e-9 && floats.Norm(overlaps.Data, 2) < 1e-11) {
			t.Fatalf("trial %d: the vectors are not orthonormal eigenvectors", trial)
		}
	}
}

// With columns scaled by 1e-40 to 1, the eigenvalues must still multiply to the determinant.
func TestGradedEigenKeepsSmallEigenvalues(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	a := positiveDefinite(rng, 20)
	want, _ := LogDet(mat.NewSymDense(20, a.Clone().Data))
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
	benchmarkCubic(b, 9, func(_, a Matrix) { a.Eigen(true) })
}
