package dpp

import (
	"gonum.org/v1/gonum/floats"
)

// The Auto method compares rough times, in nanoseconds as measured on two cores.
// They choose only how a set is drawn, never from which distribution. A kernel has
// n items and rank or width d, and a set has size items.

// usualCount is enough sets to pay for any cheap preparation.
const usualCount = 100

// PlannedCount returns the Count to prepare for when count sets will be drawn.
// Where preparing takes only milliseconds it is always the same, so that asking
// for more sets leaves the first ones as they were.
func (p *Process) PlannedCount(count int) int {
	const cheap = 1 << 24 // N D²
	if p.factored != nil {
		return usualCount
	}
	k := p.kernel
	d := k.root.Rows
	if !k.isDense() {
		d = k.rows().Cols
	}
	n := float64(k.Len())
	if n*float64(d)*min(n, float64(d)) <= cheap {
		return usualCount
	}
	return count
}

// spectrumCost is that of the dual kernel and its eigenvectors.
func spectrumCost(n, d float64) float64 { return n*d*d/90 + d*d*d/7 }

// spectralDrawsCost is that of count draws from a dense kernel's spectrum.
func spectralDrawsCost(n, d, size, count float64) float64 {
	return n*d*min(d, count*size)/40 + count*size*(n+size*size)
}

// thinnedCost is that of one draw by the thinned pass.
func thinnedCost(n, size float64) float64 { return n*(size+size*size/15) + size*min(4*size*size, 8*n) }

// blockedCost is that of one draw by the blocked pass.
func blockedCost(n float64) float64 { return n * n * n / 200 }

// marginalCost is that of turning a dense L into K.
func marginalCost(n float64) float64 { return n * n * n / 50 }

// intermediateCost is that of a sketch, two trial draws and count more.
func intermediateCost(n, d, size, count float64) float64 {
	const poolsPerDraw = 30
	pool := min(n, size*size/2+size)
	sketch := n * d * float64(firstSketch(int(min(size, n)))) / 12
	return sketch + (count+2)*poolsPerDraw*pool*pool*d/40
}

// blockedIsQuicker compares the two passes for count sets of any size.
func (k *kernel) blockedIsQuicker(count int) bool {
	const smallKernel = 64 // either takes microseconds
	n := float64(k.Len())
	return n > smallKernel && thinnedCost(n, expectedSize(k.roughEigenvalues(0), 1)) > blockedCost(n)+marginalCost(n)/float64(max(1, count))
}

// quickest returns the exact method that should take least time.
func (k *kernel) quickest(how Sampling) Method {
	n, size, count := float64(k.Len()), float64(how.Size), float64(max(1, how.Count))
	if !k.isDense() {
		// A sketch saves little on narrow rows, and the pools of large sets are large.
		const narrowRows, largeSet = 128, 50
		if how.Size == AnySize {
			size = floats.Sum(k.diagonal) // at least the expected size
		}
		d := float64(k.rows().Cols)
		if !k.marginal && d > narrowRows && size <= largeSet && intermediateCost(n, d, size, count) < spectrumCost(n, d) {
			return Intermediate
		}
		return Spectral
	}
	if !k.highRank() || k.marginal && !k.isClearOfOne() {
		return Spectral
	}
	var each float64
	if how.Size == AnySize {
		size = expectedSize(k.roughEigenvalues(0), 1)
		each = blockedCost(n)
		if !k.marginal {
			each = min(each, thinnedCost(n, size))
		}
	} else {
		const trialSets = 3 // to find the scale
		each = thinnedCost(n, size) * triesPerSet(how.Size)
		count += trialSets
	}
	d := float64(k.rank())
	if count*each > spectrumCost(n, d)+spectralDrawsCost(n, d, size, count) {
		return Spectral
	}
	return Cholesky
}
