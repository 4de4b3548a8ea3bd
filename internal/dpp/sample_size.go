package dpp

// For any scale α, the k-DPP of L is the DPP of αL given that it draws k items.
// So a DPP sampler gives exact k-DPP samples by rejection, with no eigenvalues.
// α decides only the speed: when the expected size is about k, a draw has that
// size at least once in about √(2πk) tries (Calandriello, Dereziński and Valko, 2020).

import (
	"math"
	"math/rand/v2"
	"slices"
)

// boundedDrawer is a drawer that may stop as soon as its size is sure to be out of bounds.
type boundedDrawer func(rng *rand.Rand, least, most int) []int

func (d boundedDrawer) unbounded(rng *rand.Rand) []int { return d(rng, 0, math.MaxInt) }

func triesPerSet(size int) float64 { return math.Sqrt(2*math.Pi*float64(size) + 1) }

// expectedSize returns Σ αλ / (1 + αλ).
func expectedSize(eigenvalues []float64, scale float64) float64 {
	sum := 0.0
	for _, value := range eigenvalues {
		sum += 1 - 1/(1+scale*value)
	}
	return sum
}

// scaleFor returns the α that gives about the expected size.
func scaleFor(eigenvalues []float64, size float64) float64 {
	// No finite α gives none or all, so the size is held this far inside them.
	const margin = 0.3
	const largestLog, tolerance = 700.0, 1e-3
	size = min(max(size, margin), float64(len(eigenvalues))-margin)
	low, high := math.Log(0.1/float64(len(eigenvalues))/slices.Max(eigenvalues)), largestLog
	for high-low > tolerance {
		middle := (low + high) / 2
		if expectedSize(eigenvalues, math.Exp(middle)) < size {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp(low)
}

// fixSize finds an α from a rough spectrum, corrects it by trial draws, and returns the k-DPP sampler.
func fixSize(how Sampling, rough []float64, prepare func(scale float64) (boundedDrawer, error)) (drawer, error) {
	size, rng := how.Size, pilotSource()
	scale, low, high := scaleFor(rough, float64(size)), 0.0, math.Inf(1)
	const rounds = 12
	for round := range rounds {
		draw, err := prepare(scale)
		if err != nil {
			return nil, err
		}
		// A few sets are not worth a second factorization; many are.
		tries, wanted := 4*int(triesPerSet(size))+8, 1
		if how.Count > 8 && round < 2 {
			tries, wanted = 2*tries, 5
		}
		hits, sum := 0, 0
		for try := 0; try < tries && hits < wanted; try++ {
			drawn := len(draw(rng, 0, 2*size+8))
			sum += drawn
			if drawn == size {
				hits++
			}
		}
		if hits == wanted {
			return func(rng *rand.Rand) []int {
				for {
					rows := draw(rng, size, size)
					if len(rows) == size {
						return rows
					}
				}
			}, nil
		}
		shortfall := float64(size) - float64(sum)/float64(tries)
		if shortfall > 0 {
			low = scale
		} else {
			high = scale
		}
		next := scaleFor(rough, expectedSize(rough, scale)+shortfall)
		if next <= 1.001*low || next >= high/1.001 {
			next = math.Sqrt(max(low, scale/100)) * math.Sqrt(min(high, scale*100))
		}
		scale = next
	}
	return nil, unsuitableError{"no scale of it gives sets of that size often enough"}
}
