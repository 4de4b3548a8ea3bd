package dpp

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

// law is the probability of every subset, indexed by its bit mask. It is the
// tests' reference, and rests on gonum's LU determinant alone.
type law []float64

func members(mask int) []int {
	var items []int
	for ; mask > 0; mask &= mask - 1 {
		items = append(items, bits.TrailingZeros(uint(mask)))
	}
	return items
}

func maskOf(items []int) (mask int) {
	for _, item := range items {
		mask |= 1 << item
	}
	return mask
}

func det(m linalg.Matrix) float64 {
	if m.Rows == 0 {
		return 1
	}
	return mat.Det(mat.NewDense(m.Rows, m.Rows, m.Data))
}

func enumerate(m linalg.Matrix, form Form) law {
	if form == Features {
		m = m.RowGram()
	}
	if form == LowRank {
		dense := m.Slice(0, 1, m.Rows, m.Cols-1).RowGram()
		for i := range m.Rows {
			dense.Row(i)[i] += m.At(i, 0)
		}
		m = dense
	}
	p := make(law, 1<<m.Rows)
	for mask := range p {
		if form != Marginal {
			p[mask] = det(m.Principal(members(mask)))
			continue
		}
		lowered := m.Clone()
		for _, i := range members(len(p) - 1 - mask) {
			lowered.Row(i)[i]--
		}
		p[mask] = math.Abs(det(lowered))
	}
	return p.given(func(mask int) bool { return p[mask] > 1e-11 })
}

// given conditions on an event, and returns nil if that is impossible.
func (p law) given(event func(mask int) bool) law {
	q := make(law, len(p))
	for mask, v := range p {
		if event(mask) {
			q[mask] = v
		}
	}
	if floats.Sum(q) == 0 {
		return nil
	}
	floats.Scale(1/floats.Sum(q), q)
	return q
}

func (p law) ofSize(size int) law {
	return p.given(func(mask int) bool { return size == AnySize || bits.OnesCount(uint(mask)) == size })
}

func (p law) image(f func(mask int) int) law {
	q := make(law, len(p))
	for mask, v := range p {
		q[f(mask)] += v
	}
	return q
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// withEigenvalues returns an n × n matrix with random eigenvectors; the other eigenvalues are zero.
func withEigenvalues(rng *rand.Rand, n int, values ...float64) linalg.Matrix {
	vectors := gaussianMatrix(len(values), n, rng).Orthonormalize()
	for j, value := range values {
		linalg.Scale(math.Sqrt(value), vectors.Row(j))
	}
	return vectors.ColumnGram()
}

type example struct {
	name string
	m    linalg.Matrix
	form Form
}

func smallExamples() []example {
	rng := seeded(1)
	twins := gaussianMatrix(6, 4, rng)
	copy(twins.Row(4), twins.Row(1))
	clear(twins.Row(2))
	return []example{
		{"full rank", withEigenvalues(rng, 6, 9, 4, 2, 1, 0.5, 0.2), Likelihood},
		{"rank 3", withEigenvalues(rng, 6, 5, 2, 0.7), Likelihood},
		{"twins and a zero", twins.RowGram(), Likelihood},
		{"tall features", twins, Features},
		{"wide features", gaussianMatrix(6, 9, rng).Shifted(0.4, 0), Features},
		{"marginal", withEigenvalues(rng, 6, 0.9, 0.7, 0.5, 0.3, 0.2), Marginal},
		{"marginal with ones", withEigenvalues(rng, 6, 1, 1, 0.6, 0.3), Marginal},
		{"projection", withEigenvalues(rng, 6, 1, 1, 1), Marginal},
		{"diagonal and rank 2", lowRankExample(rng, 6, 2), LowRank},
		{"diagonal alone", lowRankExample(rng, 6, 0), LowRank},
	}
}

func lowRankExample(rng *rand.Rand, n, rank int) linalg.Matrix {
	m := gaussianMatrix(n, 1+rank, rng)
	for i := range n {
		m.Row(i)[0] = 0.1 + rng.Float64()
	}
	return m
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkLaw compares every figure that a process gives with the enumerated ones.
func checkLaw(t *testing.T, p *Process, whole law) {
	t.Helper()
	rank := 0
	for size := AnySize; size <= p.Len()+1; size++ {
		want := whole.ofSize(size)
		marginals, err := p.Marginals(size)
		logProb, logErr := p.LogProb(size)
		if (err != nil) != (want == nil) || (logErr != nil) != (want == nil) {
			t.Fatalf("size %d: errors %v and %v; impossible is %v", size, err, logErr, want == nil)
		}
		if want == nil {
			continue
		}
		rank = max(rank, size)
		wantMarginals := make([]float64, p.Len())
		for mask, probability := range want {
			if got := math.Exp(must(logProb(members(mask)))); !(math.Abs(got-probability) < 1e-9) || probability == 0 && got != 0 {
				t.Fatalf("size %d: P(%v) = %g, want %g", size, members(mask), got, probability)
			}
			for _, item := range members(mask) {
				wantMarginals[item] += probability
			}
		}
		if !floats.EqualApprox(marginals, wantMarginals, 1e-9) {
			t.Fatalf("size %d: marginals %v, want %v", size, marginals, wantMarginals)
		}
		if got := p.Info().ExpectedSize; size == AnySize && math.Abs(got-floats.Sum(wantMarginals)) > 1e-9 {
			t.Fatalf("expected size %g, want %g", got, floats.Sum(wantMarginals))
		}
	}
	if got := p.Info().Rank; got != rank {
		t.Fatalf("rank %d, want %d", got, rank)
	}
}
