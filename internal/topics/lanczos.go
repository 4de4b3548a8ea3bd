package topics

// Block Lanczos with full reorthogonalization finds the largest eigenpairs of a
// positive semi-definite operator. Each product with the operator reads the
// sparse matrix once for a whole block of vectors, and a block of b vectors
// finds up to b copies of a repeated eigenvalue. A basis of d vectors of length
// n costs d/b products, O(n d²) to keep orthogonal and O(d³) to diagonalize.

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

const (
	firstBlock = 4
	// The basis is first tried at basisPerTopic × k + spareBasis vectors.
	basisPerTopic, spareBasis = 3, 48
	// rankTolerance is the share of the largest eigenvalue below which one counts as zero.
	rankTolerance = 1e-12
	// Eigenvalues within sameValue of each other, relatively, may be copies of one.
	sameValue = 1e-8
	// The basis grows by a fifth between checks, since each check diagonalizes it.
	growthDivisor = 5
	// workPerTask is enough multiplications to pay for handing them to a core.
	workPerTask = 100_000
	// A vector is only rounding error once orthogonalization leaves this share of it.
	vanishedShare = 1e-13
	// Two passes of Gram-Schmidt nearly always do, and three always.
	orthogonalPasses = 3
	stripsPerTask    = 8
)

// symmetric is an operator on vectors of length n. apply maps each column of a block, in place.
type symmetric struct {
	n     int
	apply func(block *mat.Dense)
}

// eigenpairs are in falling order of value, a vector to a column.
type eigenpairs struct {
	values    []float64
	vectors   *mat.Dense
	converged bool
}

// largest returns k ≤ n eigenpairs, each with a residual below tolerance times
// its value, or the best that a basis of maxBasis vectors holds.
func (op symmetric) largest(k int, tolerance float64, maxBasis int, random *rand.Rand) eigenpairs {
	for block := firstBlock; ; block *= 2 {
		space := &krylov{symmetric: op, block: min(block, op.n), random: random}
		pairs := space.solve(k, tolerance, min(maxBasis, op.n))
		if len(space.images) == op.n || !mayHideCopies(pairs.values, block) {
			return pairs
		}
	}
}

// mayHideCopies reports whether a value fills a whole block and smaller ones follow.
func mayHideCopies(values []float64, block int) bool {
	last := values[len(values)-1]
	for i := 0; i+block < len(values); i++ {
		same := sameValue*values[i] + rankTolerance*values[0]
		if values[i]-values[i+block-1] <= same && values[i]-last > same {
			return true
		}
	}
	return false
}

// krylov is an orthonormal basis that grows by the operator's images of its own vectors.
type krylov struct {
	symmetric
	block  int
	random *rand.Rand
	basis  [][]float64
	images [][]float64 // the coordinates of the image of each vector but the newest block
	buffer *mat.Dense
}

func (s *krylov) solve(k int, tolerance float64, maxBasis int) eigenpairs {
	for range s.block {
		s.addRandom()
	}
	for size := basisPerTopic*k + spareBasis; ; size += size / growthDivisor {
		for len(s.images) < min(size, maxBasis) {
			s.grow()
		}
		pairs := s.ritz(k, tolerance)
		if pairs.converged || size >= maxBasis {
			pairs.vectors = s.expand(pairs.vectors)
			return pairs
		}
	}
}

// grow applies the operator to the newest block and adds what is new in the images.
func (s *krylov) grow() {
	fresh, known := s.basis[len(s.images):], len(s.basis)
	if s.buffer == nil || width(s.buffer) != len(fresh) {
		s.buffer = mat.NewDense(s.n, len(fresh), nil)
	}
	for j, vector := range fresh {
		s.buffer.SetCol(j, vector)
	}
	s.apply(s.buffer)
	vectors, coordinates := make([][]float64, len(fresh)), make([][]float64, len(fresh))
	parallel.Chunks(len(fresh), max(1, workPerTask/(s.n*known)), func(from, to int) {
		for j := from; j < to; j++ {
			vectors[j], coordinates[j] = mat.Col(nil, j, s.buffer), make([]float64, known+len(fresh))
			// Only the last two blocks matter in exact arithmetic; the second pass removes rounding.
			s.subtract(vectors[j], coordinates[j], max(0, known-2*s.block))
			s.subtract(vectors[j], coordinates[j], 0)
		}
	})
	for j, vector := range vectors {
		if len(s.basis) < s.n && !s.add(vector, coordinates[j], known) {
			s.addRandom()
		} else if len(s.basis) == s.n {
			s.subtract(vector, coordinates[j], known)
		}
	}
	s.images = append(s.images, coordinates...)
}

// subtract removes from vector its parts along basis[from:], adding them to coordinates.
func (s *krylov) subtract(vector, coordinates []float64, from int) {
	for i := from; i < len(s.basis); i++ {
		along := linalg.Dot(s.basis[i], vector)
		linalg.Axpy(-along, s.basis[i], vector)
		coordinates[i] += along
	}
}

// add extends the basis by a vector that is already orthogonal to basis[:from],
// and reports false if nothing but rounding is left of it.
func (s *krylov) add(vector, coordinates []float64, from int) bool {
	before := math.Sqrt(linalg.Dot(vector, vector))
	for range orthogonalPasses {
		s.subtract(vector, coordinates, from)
		length := math.Sqrt(linalg.Dot(vector, vector))
		if length <= vanishedShare*floats.Norm(coordinates, 2) {
			break
		}
		if length > before/2 {
			coordinates[len(s.basis)] = length
			unit := make([]float64, s.n)
			s.basis = append(s.basis, floats.ScaleTo(unit, 1/length, vector))
			return true
		}
		before, from = length, 0
	}
	return false
}

func (s *krylov) addRandom() {
	vector := make([]float64, s.n)
	for added := false; !added; {
		for i := range vector {
			vector[i] = s.random.NormFloat64()
		}
		added = s.add(vector, make([]float64, len(s.basis)+1), 0)
	}
}

// ritz returns the best k eigenpairs within the basis, as coordinates.
func (s *krylov) ritz(k int, tolerance float64) eigenpairs {
	size := len(s.images)
	projected := linalg.NewMatrix(size, size)
	for j, image := range s.images {
		for i, value := range image[:j+1] {
			projected.Row(j)[i], projected.Row(i)[j] = value, value
		}
	}
	values, vectors := projected.Eigen(true)
	pairs := eigenpairs{vectors: mat.NewDense(size, k, nil), converged: true}
	for t, value := range values[:k] {
		vector := vectors.Row(t)
		pairs.values = append(pairs.values, value)
		pairs.vectors.SetCol(t, vector)
		// What the image has along the newest block is the pair's residual.
		residual := make([]float64, len(s.basis)-size)
		for j, image := range s.images {
			for i := size; i < min(len(image), len(s.basis)); i++ {
				residual[i-size] += image[i] * vector[j]
			}
		}
		if floats.Norm(residual, 2) > tolerance*value+rankTolerance*values[0] {
			pairs.converged = false
		}
	}
	return pairs
}

// expand turns coordinates in the basis into vectors, a strip of rows at a time.
func (s *krylov) expand(coordinates *mat.Dense) *mat.Dense {
	size, k := coordinates.Dims()
	vectors := mat.NewDense(s.n, k, nil)
	parallel.Chunks((s.n+rowsPerTask-1)/rowsPerTask, stripsPerTask, func(first, last int) {
		scratch := make([]float64, size*rowsPerTask)
		for from := first * rowsPerTask; from < min(s.n, last*rowsPerTask); from += rowsPerTask {
			to := min(s.n, from+rowsPerTask)
			strip := mat.NewDense(size, to-from, scratch[:size*(to-from)])
			for i, vector := range s.basis[:size] {
				strip.SetRow(i, vector[from:to])
			}
			vectors.Slice(from, to, 0, k).(*mat.Dense).Mul(strip.T(), coordinates)
		}
	})
	return vectors
}
