package dpp

// A Metropolis chain over sets (Anari, Oveis Gharan and Rezaei, 2016; Li, Jegelka
// and Sra, 2016). A step offers to swap a member for another item and, unless the
// size is fixed, to add or drop one. It reads k kernel entries and updates a
// Cholesky factor in O(k²), whatever N is. Every set comes from a chain of its own.

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// By default a chain is as long as a pilot needs to replace each member this
// often, or to try that many times.
const (
	swapsPerMember = 25
	triesPerMember = 2500
)

func (k *kernel) mcmc(how Sampling) (drawer, error) {
	start, err := k.greedy(how.Size, Greedy{})
	if err != nil {
		return nil, err
	}
	// Offers follow quality half of the time; the uniform half reaches the weak items.
	offers := slices.Clone(k.diagonal)
	linalg.Scale(0.5/floats.Sum(offers), offers)
	floats.AddConst(0.5/float64(k.Len()), offers)
	pilot := &chain{kernel: k, offers: newWeights(offers), resize: how.Size == AnySize, most: k.rows().Cols}
	for _, item := range start {
		pilot.push(item, pilot.gain(item, len(pilot.members)))
	}
	steps := how.Steps
	if steps <= 0 {
		rng := pilotSource()
		for ; pilot.swaps < swapsPerMember*(len(pilot.members)+1) && steps < triesPerMember*(len(pilot.members)+1); steps++ {
			pilot.step(rng)
		}
	}
	return func(rng *rand.Rand) []int {
		c := pilot.clone()
		for range steps {
			c.step(rng)
		}
		return c.members
	}, nil
}

type chain struct {
	kernel *kernel
	offers weights
	resize bool
	most   int // bounds the rank

	members []int
	factor  [][]float64 // lower triangular, a row for each member
	row     []float64   // of the item last offered
	swaps   int
}

func (c *chain) clone() *chain {
	d := *c
	d.members, d.factor, d.row = slices.Clone(c.members), slices.Clone(c.factor), nil
	for i, row := range d.factor {
		d.factor[i] = slices.Clone(row)
	}
	return &d
}

// gain returns an item's gain given the first n members.
func (c *chain) gain(item, n int) float64 {
	c.row = c.row[:0]
	if n >= c.most || slices.Contains(c.members[:n], item) {
		return 0
	}
	for i, member := range c.members[:n] {
		c.row = append(c.row, (c.kernel.At(item, member)-linalg.Dot(c.row, c.factor[i][:i]))/c.factor[i][i])
	}
	gain := c.kernel.At(item, item) - linalg.Dot(c.row, c.row)
	if gain > denseNoise*c.kernel.diagonal[item] {
		return gain
	}
	return 0
}

// push appends the item last offered.
func (c *chain) push(item int, gain float64) {
	c.members = append(c.members, item)
	c.factor = append(c.factor, append(slices.Clone(c.row), math.Sqrt(gain)))
}

func (c *chain) pop() { c.members, c.factor = c.members[:len(c.members)-1], c.factor[:len(c.factor)-1] }

// moveToEnd makes member i the last, by Givens rotations, and returns its gain given the others.
func (c *chain) moveToEnd(i int) float64 {
	last := len(c.members) - 1
	for ; i < last; i++ {
		moved := append(c.factor[i], 0)
		next := c.factor[i+1]
		r := math.Sqrt(next[i]*next[i] + next[i+1]*next[i+1])
		cos, sin := next[i]/r, next[i+1]/r
		c.factor[i], c.factor[i+1], next[i] = next[:i+1], moved, r
		c.members[i], c.members[i+1] = c.members[i+1], c.members[i]
		for _, row := range c.factor[i+1:] {
			row[i], row[i+1] = cos*row[i]+sin*row[i+1], sin*row[i]-cos*row[i+1]
		}
	}
	return c.factor[last][last] * c.factor[last][last]
}

func (c *chain) step(rng *rand.Rand) {
	offered := c.offers.of
	n := len(c.members)
	if n > 0 {
		old, item := c.moveToEnd(rng.IntN(n)), c.offers.draw(rng)
		gain := c.gain(item, n-1)
		if rng.Float64()*old*offered[item] < gain*offered[c.members[n-1]] {
			c.pop()
			c.push(item, gain)
			c.swaps++
		}
	}
	switch {
	case !c.resize:
	case rng.IntN(2) == 0:
		item := c.offers.draw(rng)
		gain := c.gain(item, n)
		if rng.Float64()*offered[item]*float64(n+1) < gain {
			c.push(item, gain)
		}
	case n > 0:
		gain := c.moveToEnd(rng.IntN(n))
		if rng.Float64()*gain < offered[c.members[n-1]]*float64(n) {
			c.pop()
		}
	}
}
