package eval

import (
	"math"
	"math/rand/v2"
	"slices"

	"dppsum/internal/rouge"
)

const (
	resamples = 1000 // of the bootstrap, as in ROUGE-1.5.5
	// flipBits sets the paired test's 2^14 sign patterns, which are all there are for up to 14 clusters.
	flipBits = 14
)

// figures is recall, precision and F of each metric in turn.
type figures [3 * rouge.Metrics]float64

func flatten(scores []rouge.Scores) []figures {
	rows := make([]figures, len(scores))
	for i, cluster := range scores {
		for metric, s := range cluster {
			copy(rows[i][3*metric:], []float64{s.Recall, s.Precision, s.F})
		}
	}
	return rows
}

func (f *figures) add(scale float64, other *figures) {
	for k := range f {
		f[k] += scale * other[k]
	}
}

func mean(rows []figures) (m figures) {
	for i := range rows {
		m.add(1, &rows[i])
	}
	for k := range m {
		m[k] /= float64(max(1, len(rows)))
	}
	return m
}

// newRandom is seeded apart from --seed, so that equal scores have equal intervals.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// interval is the 95% percentile bootstrap interval of the mean.
func interval(rows []figures) (low, high figures) {
	random, sums := newRandom(), make([]figures, resamples)
	for r := range sums {
		for range rows {
			sums[r].add(1, &rows[random.IntN(len(rows))])
		}
	}
	column := make([]float64, resamples)
	for k := range low {
		for r := range sums {
			column[r] = sums[r][k] / float64(len(rows))
		}
		slices.Sort(column)
		const tail = resamples / 40 // 2.5% on each side
		low[k], high[k] = column[tail], column[resamples-1-tail]
	}
	return low, high
}

// pValues is the two-sided paired permutation test: how often differences with
// their signs flipped at random have a mean as far from zero as these have.
func pValues(differences []figures) (p figures) {
	const rounding = 1e-9
	random, exact := newRandom(), len(differences) <= flipBits
	patterns := 1 << min(len(differences), flipBits)
	var observed figures
	for pattern := range patterns {
		var sum figures
		signs := uint64(pattern)
		for i := range differences {
			// Pattern 0 flips nothing. Counting it keeps a sampled p valid and above 0.
			if !exact && pattern > 0 && i%64 == 0 {
				signs = random.Uint64()
			}
			sum.add(1-2*float64(signs>>(i%64)&1), &differences[i])
		}
		if pattern == 0 {
			observed = sum
		}
		for k := range p {
			if math.Abs(sum[k]) >= math.Abs(observed[k])-rounding {
				p[k] += 1 / float64(patterns)
			}
		}
	}
	return p
}

// Estimate is a mean over clusters with its 95% interval, from 0 to 1.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	P    float64 `json:"p,omitzero"` // of a difference between systems
}

// Estimates are those of one metric.
type Estimates struct {
	Recall    Estimate `json:"recall"`
	Precision Estimate `json:"precision"`
	F         Estimate `json:"f1"`
}

// Table holds Estimates under each metric's name.
type Table map[string]Estimates

// estimates gives the mean and interval of each figure, beside its p.
func estimates(rows []figures, p figures) []Estimate {
	m := mean(rows)
	low, high := interval(rows)
	all := make([]Estimate, len(m))
	for k := range all {
		all[k] = Estimate{withoutRounding(m[k]), withoutRounding(low[k]), withoutRounding(high[k]), p[k]}
	}
	return all
}

func newTable(rows []figures, p figures) Table {
	all := estimates(rows, p)
	table := Table{}
	for metric := range rouge.Metrics {
		table[metric.String()] = Estimates{all[3*metric], all[3*metric+1], all[3*metric+2]}
	}
	return table
}

// withoutRounding drops the digits that only rounding error fills, and the sign of zero.
func withoutRounding(x float64) float64 { return math.Round(x*1e8)/1e8 + 0 }

func compare(first, second []figures) Table {
	differences := slices.Clone(first)
	for i := range differences {
		differences[i].add(-1, &second[i])
	}
	return newTable(differences, pValues(differences))
}
