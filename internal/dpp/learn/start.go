package learn

// The likelihood has many peaks, one for each way to sign the entries, so the
// start matters. It comes from the moments: K_ii is an item's frequency, K_ij²
// is minus the covariance of two items, and K_ij K_jk K_ki is half the third
// cumulant of three, which tells the signs.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

const (
	// maxMomentSubsets bounds the time that the moments take.
	maxMomentSubsets = 1 << 16
	// The signed starts times the items are at most startItems, since a large start is slow to try.
	startItems = 200
	// maxTabulated is the most items whose triples are held in a table, of 16 MB.
	maxTabulated = 128
	// maxSweeps ends a vote on the signs that does not settle.
	maxSweeps = 30
	// leastRepulsion is the least K_ij² / (K_ii K_jj) of a start.
	leastRepulsion = 1e-4
	// A start's eigenvalues run from this share of their mean to mostEigenvalue. A climb is slow to leave 0 or 1.
	leastEigenvalue, mostEigenvalue = 0.1, 0.95
)

// moments holds, for each item, a bit for each subset that has it.
type moments struct {
	holders [][]uint64
	total   float64
	pairs   linalg.Matrix // how often two items come together; one alone on the diagonal
}

func (s *sample) moments() moments {
	subsets := s.all[:min(len(s.all), maxMomentSubsets)]
	m := moments{make([][]uint64, s.n), float64(len(subsets)), linalg.NewMatrix(s.n, s.n)}
	for i := range m.holders {
		m.holders[i] = make([]uint64, (len(subsets)+63)/64)
	}
	for t, subset := range subsets {
		for _, i := range subset {
			m.holders[i][t/64] |= 1 << (t % 64)
			for _, j := range subset {
				m.pairs.Row(i)[j] += 1 / m.total
			}
		}
	}
	return m
}

func (m moments) cumulant(i, j, k int) float64 {
	together := 0
	for w, word := range m.holders[i] {
		together += bits.OnesCount64(word & m.holders[j][w] & m.holders[k][w])
	}
	p := m.pairs.At
	return float64(together)/m.total - p(i, j)*p(k, k) - p(i, k)*p(j, j) - p(j, k)*p(i, i) + 2*p(i, i)*p(j, j)*p(k, k)
}

// starts returns likelihood kernels: one with all entries of K positive, as
// similarities often are, and some with the signs that the triples suggest.
func (s *sample) starts() []linalg.Matrix {
	m, k := s.moments(), linalg.NewMatrix(s.n, s.n)
	for i, rate := range s.rates() {
		for j := range s.n {
			// A zero entry could never move: the gradient vanishes there.
			product := m.pairs.At(i, i) * m.pairs.At(j, j)
			k.Row(i)[j] = math.Sqrt(max(leastRepulsion*product, product-m.pairs.At(i, j)))
		}
		k.Row(i)[i] = rate
	}
	starts := []linalg.Matrix{nearestLikelihood(k)}
	cumulants := m.cumulants()
	for first := range min(s.n, max(1, startItems/s.n)) {
		signed := k.Clone()
		m.sign(signed, first)
		reconcile(signed, cumulants)
		starts = append(starts, nearestLikelihood(signed))
	}
	return starts
}

// voters is how many triangles decide the sign of an entry.
const voters = 12

// sign takes the items one by one, each time the one tied most strongly to those
// before it. Its strongest tie may be positive, since negating an item's row and
// column changes no probability. Its others follow, from strong to weak.
func (m moments) sign(k linalg.Matrix, first int) {
	strength := make([]float64, k.Rows)
	strength[first] = 1
	var signed []int
	for range k.Rows {
		v := floats.MaxIdx(strength)
		row := k.Row(v)
		slices.SortStableFunc(signed, func(a, b int) int { return cmp.Compare(row[b], row[a]) })
		for place, j := range signed {
			vote := 0.0
			for _, u := range signed[:min(place, voters)] {
				vote += m.cumulant(v, u, j) * row[u] * k.At(u, j)
			}
			if vote < 0 {
				row[j], k.Row(j)[v] = -row[j], -row[j]
			}
		}
		signed = append(signed, v)
		strength[v] = -1
		for j, known := range strength {
			if known >= 0 {
				strength[j] += row[j] * row[j]
			}
		}
	}
}

// cumulants tabulates all triples, in row i·N + j and column k, unless there are too many.
func (m moments) cumulants() linalg.Matrix {
	n := m.pairs.Rows
	if n > maxTabulated {
		return linalg.Matrix{}
	}
	table := linalg.NewMatrix(n*n, n)
	for i := range n {
		for j := range i {
			for k := range j {
				c := m.cumulant(i, j, k)
				table.Row(i*n + j)[k], table.Row(i*n + k)[j], table.Row(j*n + k)[i] = c, c, c
			}
		}
	}
	return table
}

// reconcile lets all the triangles through an entry vote on its sign, until none changes.
func reconcile(k, cumulants linalg.Matrix) {
	for sweep, changed := 0, cumulants.Rows > 0; changed && sweep < maxSweeps; sweep++ {
		changed = false
		for i := range k.Rows {
			for j := range i {
				vote := 0.0
				for u, cumulant := range cumulants.Row(i*k.Rows + j) {
					vote += cumulant * k.At(i, u) * k.At(j, u)
				}
				entry := k.At(i, j)
				if vote*entry < 0 {
					k.Row(i)[j], k.Row(j)[i], changed = -entry, -entry, true
				}
			}
		}
	}
}

// nearestLikelihood holds the eigenvalues of k inside (0, 1) and converts it.
func nearestLikelihood(k linalg.Matrix) linalg.Matrix {
	values, vectors := k.Clone().Eigen(true)
	floor := leastEigenvalue * floats.Sum(values) / float64(len(values))
	for i, value := range values {
		value = min(max(value, floor), mostEigenvalue)
		values[i] = value / (1 - value)
	}
	return compose(values, vectors)
}
