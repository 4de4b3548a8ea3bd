package dpp

// DPP-VFX (Dereziński, Calandriello and Valko, 2019) draws a pool of about s²/2
// items independently, s being the expected size, accepts the pool with a
// probability that makes the result exact, and samples a DPP within it.
//
// Let P project the features onto a sketch of their leading directions, and let
// A = I + P BᵀB P, l_i = b_iᵀA⁻¹b_i and z = tr(I − A⁻¹). Item i enters the pool
// c_i ~ Poisson(r e^{1/r} l_i) times, and its row there is b_i √(c_i / (r l_i)). The
// pool's kernel L̃ is accepted with probability det(I + L̃) e^{z − Σc/r} / det A, which is
// at most 1 by the concavity of log det. A poor sketch costs time and not exactness.

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"

	"dppsum/internal/linalg"
)

const (
	maxPool         = 4000 // items, which form a dense kernel
	leastAcceptance = 0.03 // 1/e with a perfect sketch
)

// firstSketch is how many directions are tried first: enough to hold most of what a set spans.
func firstSketch(size int) int { return 2*size + 24 }

// sketch is the rows' part in a few directions.
type sketch struct {
	width    int
	complete bool
	part     *kernel
	residual []float64 // each row's squared length outside those directions
}

func (k *kernel) newSketch(width int) *sketch {
	rows := k.rows()
	s := &sketch{width: width, complete: width >= rows.Cols, part: k, residual: make([]float64, k.Len())}
	if s.complete {
		return s
	}
	// One step of subspace iteration from a random start.
	directions := linalg.NewMatrix(width, rows.Cols)
	start := gaussianMatrix(width, rows.Cols, pilotSource())
	linalg.Scale(1/max(1e-300, length(k.diagonal)), start.Data)
	directions.AddProduct(1, blas.Trans, linalg.RowProducts(rows, start), blas.NoTrans, rows)
	s.part = newFeatureKernel(linalg.RowProducts(rows, directions.Orthonormalize()))
	for i, whole := range rows.SquaredNorms() {
		rest := whole - s.part.diagonal[i]
		if rest > 64*linalg.Epsilon*whole {
			s.residual[i] = rest
		}
	}
	return s
}

func (k *kernel) intermediate(how Sampling) (drawer, error) {
	s := k.newSketch(firstSketch(max(how.Size, 0)))
	if s.part.rank() < how.Size {
		s = k.newSketch(math.MaxInt)
	}
	if s.part.rank() < how.Size {
		return nil, sizeError{size: how.Size, rank: s.part.rank()}
	}
	prepare := func(scale float64) (boundedDrawer, error) {
		for {
			pools := k.newPools(s, scale)
			err := pools.check()
			if err == nil || s.complete {
				return pools.draw, err
			}
			s = k.newSketch(2 * s.width)
		}
	}
	if how.Size == AnySize {
		draw, err := prepare(1)
		return draw.unbounded, err
	}
	rough := slices.Clone(s.part.spectrum().values)
	for _, residual := range s.residual {
		if residual > 0 {
			rough = append(rough, residual)
		}
	}
	return fixSize(how, rough, prepare)
}

// pools draws intermediate samples for the kernel scale·L.
type pools struct {
	kernel       *kernel
	scale, r     float64
	leverage     weights // l
	logThreshold float64 // log det A − z
}

func (k *kernel) newPools(s *sketch, scale float64) *pools {
	p, part := &pools{kernel: k, scale: scale}, s.part.spectrum()
	keep := make([]float64, len(part.values))
	for j, value := range part.values {
		keep[j] = scale * value / (1 + scale*value)
		p.logThreshold += math.Log1p(scale*value) - keep[j]
	}
	leverage := imageNorms(s.part.rows(), part.weighted(keep))
	linalg.Axpy(scale, s.residual, leverage)
	p.leverage = newWeights(leverage)
	p.r = max(2, p.leverage.total()/2)
	return p
}

// check makes sure that pools are small, and accepted often enough.
func (p *pools) check() error {
	points := p.r * p.leverage.total()
	if !(points < maxPool || p.kernel.Len() <= maxPool && points < 1e6) {
		return unsuitableError{"its sets are too large for a small pool"}
	}
	const trials = 16
	rng, sum := pilotSource(), 0.0
	for range trials {
		_, _, chance := p.propose(rng)
		if chance > 1.01 {
			return errRounding
		}
		sum += chance
		if sum > trials*leastAcceptance {
			return nil
		}
	}
	return errRounding
}

// propose returns a pool, the Cholesky factor of I + L̃, and the chance to accept them.
func (p *pools) propose(rng *rand.Rand) (pool []int, factor linalg.Matrix, chance float64) {
	var scales []float64
	points, rate := 0.0, p.r*math.Exp(1/p.r)
	for x := rng.ExpFloat64() / rate; x <= p.leverage.total(); x += rng.ExpFloat64() / rate {
		item := p.leverage.at(x)
		if len(pool) == 0 || pool[len(pool)-1] != item {
			pool = append(pool, item)
			scales = append(scales, 0)
		}
		scales[len(pool)-1]++
		points++
	}
	for i, item := range pool {
		scales[i] = math.Sqrt(scales[i]/(p.r*p.leverage.of[item])) * math.Sqrt(p.scale)
	}
	factor = p.kernel.submatrix(pool)
	largest := 0.0
	for i, scale := range scales {
		row := factor.Row(i)
		for j := i; j < len(row); j++ {
			row[j] = row[j] * scale * scales[j]
		}
		largest = max(largest, row[i])
	}
	factor.AddDiagonal(1)
	if largest*linalg.Epsilon > 1e-3 || !factor.Cholesky() {
		return nil, factor, 0
	}
	return pool, factor, math.Exp(factor.FactorLogDet() - points/p.r - p.logThreshold)
}

func (p *pools) draw(rng *rand.Rand, least, most int) []int {
	for {
		pool, factor, chance := p.propose(rng)
		if rng.Float64() < chance {
			picks := newThinned(factor).draw(rng, least, most)
			for i, pick := range picks {
				picks[i] = pool[pick]
			}
			return picks
		}
	}
}
