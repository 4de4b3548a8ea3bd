package topics

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distmv"
)

func noise(rows, cols int, seed uint64) *mat.Dense {
	random, x := rand.New(rand.NewPCG(seed, 2)), mat.NewDense(rows, cols, nil)
	x.Apply(func(int, int, float64) float64 { return float64(random.IntN(2)) * random.NormFloat64() }, x)
	return x
}

// denseShrink returns x with its first k singular values lowered by lambda and the others dropped.
func denseShrink(x *mat.Dense, k int, lambda float64) (theta *mat.Dense, values []float64) {
	var svd mat.SVD
	var u, v mat.Dense
	svd.Factorize(x, mat.SVDThin)
	svd.UTo(&u)
	svd.VTo(&v)
	values = svd.Values(nil)
	kept := mapped(values, func(value float64) float64 { return max(0, value-lambda) })
	clear(kept[k:])
	return product(product(&u, mat.NewDiagDense(len(kept), kept)), v.T()), values
}

func distance(a, b mat.Matrix) float64 {
	var difference mat.Dense
	difference.Sub(a, b)
	return mat.Norm(&difference, 2)
}

func fitted(m *Model) *mat.Dense { return product(m.Documents, m.Words.T()) }

func TestLSIMatchesDenseSVD(t *testing.T) {
	for _, shape := range [][3]int{{150, 900, 6}, {260, 150, 11}, {9, 7, 7}, {5, 30, 2}, {1, 4, 1}, {33, 33, 30}} {
		x, k := noise(shape[0], shape[1], 1), shape[2]
		want, values := denseShrink(x, k, 0)
		m := mustFit(t, "lsi", x, Options{K: k})
		if !floats.EqualApprox(m.SingularValues, values[:k], 1e-8) || !m.Converged {
			t.Errorf("%v: singular values %v, want %v", shape, m.SingularValues, values[:k])
		}
		checkClose(t, "distance from the dense answer", distance(fitted(m), want)/mat.Norm(want, 2), 0, 1e-4)
		checkClose(t, "objective", m.Objective, distance(x, want), 1e-6)
	}
}

func TestLSIFindsEveryCopyOfARepeatedValue(t *testing.T) {
	const copies, side = 7, 40
	x := mat.NewDense(copies*side, copies*side, nil)
	block := planted(side, 2, 1).Slice(0, side, 0, side).(*mat.Dense)
	for i := range copies {
		x.Slice(i*side, (i+1)*side, i*side, (i+1)*side).(*mat.Dense).Copy(block)
	}
	_, values := denseShrink(block, 1, 0)
	for i, value := range mustFit(t, "lsi", x, Options{K: copies + 1}).SingularValues {
		checkClose(t, "singular value", value, values[i/copies], 1e-8)
	}
}

func TestNuclearMatchesDenseThresholdingAndFindsTheRank(t *testing.T) {
	const rank = 19
	x := product(noise(120, rank, 1), noise(rank, 90, 2))
	x.Add(x, noise(120, 90, 3))
	_, values := denseShrink(x, 0, 0)
	for _, opts := range []Options{{K: MaxTopics, Lambda: 16}, {K: rank}} {
		m := mustFit(t, "nuclear", x, opts)
		if opts.Lambda == 0 {
			checkClose(t, "default λ", m.Lambda, values[rank], 1e-8)
		}
		want, _ := denseShrink(x, len(values), m.Lambda)
		_, shrunk := denseShrink(want, 0, 0)
		checkClose(t, "rank", float64(len(m.Shares)), rank, 0)
		checkClose(t, "distance from the dense answer", distance(fitted(m), want), 0, 1e-3)
		checkClose(t, "objective", m.Objective, math.Pow(distance(x, want), 2)/2+m.Lambda*floats.Sum(shrunk), 1e-8)
	}
}

func TestPPCAMatchesDenseCovariance(t *testing.T) {
	for _, shape := range [][2]int{{300, 25}, {20, 45}} {
		const k = 4
		rows, cols := shape[0], shape[1]
		x := product(noise(rows, k, 1), noise(k, cols, 2))
		x.Add(x, noise(rows, cols, 3))
		x.Apply(func(_, j int, value float64) float64 { return value + float64(j) }, x)
		m := mustFit(t, "ppca", x, Options{K: k})

		var covariance, implied mat.SymDense
		stat.CovarianceMatrix(&covariance, x, nil)
		covariance.ScaleSym(float64(rows-1)/float64(rows), &covariance)
		_, variances := denseShrink(mat.DenseCopyOf(&covariance), 0, 0)
		checkClose(t, "noise variance", m.NoiseVariance, stat.Mean(variances[k:], nil), 1e-8)
		want, _ := denseShrink(mat.DenseCopyOf(&covariance), k, m.NoiseVariance)
		implied.SymOuterK(1, m.Words)
		checkClose(t, "distance of H Hᵀ from the dense answer", distance(&implied, want), 0, 1e-4)

		for j := range cols {
			implied.SetSym(j, j, implied.At(j, j)+m.NoiseVariance)
		}
		normal, _ := distmv.NewNormal(m.WordOffsets, &implied, nil)
		loss := 0.0
		for row := range rows {
			loss -= normal.LogProb(x.RawRowView(row)) / float64(rows)
		}
		checkClose(t, "objective", m.Objective, loss, 1e-8)

		var solved, posterior mat.VecDense
		centred := floats.SubTo(make([]float64, cols), x.RawRowView(0), m.WordOffsets)
		if err := solved.SolveVec(&implied, mat.NewVecDense(cols, centred)); err != nil {
			t.Fatal(err)
		}
		posterior.MulVec(m.Words.T(), &solved)
		checkClose(t, "distance from the posterior mean", distance(&posterior, m.Documents.RowView(0)), 0, 1e-4)
	}
}

func TestFusedGramMatchesDense(t *testing.T) {
	x, b := noise(300, 500, 1), noise(300, firstBlock, 2)
	a := shifted{sparseOf(x), sparseOf(x.T()), entries(noise(300, 1, 3)), entries(noise(500, 1, 4))}
	floats.Scale(0.1, a.left)
	x.RankOne(x, -1, mat.NewVecDense(300, a.left), mat.NewVecDense(500, a.right))
	want := product(x, product(x.T(), b))
	a.fusedGram()(b)
	checkClose(t, "distance from the dense answer", distance(b, want), 0, 1e-9)
}
