package dpp

// The spectral sampler (Hough, Krishnapur, Peres and Virág, 2006) keeps a random
// set of eigenvectors, then picks one item for each, in proportion to the item's
// squared length in the space that is left. Here that space lives among the D
// features, and an item is found by rejection from a fixed upper bound (Barthelmé,
// Tremblay and Amblard, 2023), so a draw mostly takes no pass over the N items.

import (
	"math/rand/v2"
	"slices"
	"sync"

	"dppsum/internal/linalg"
)

func (k *kernel) spectral(how Sampling) (drawer, error) {
	s, rows := k.spectrum(), k.rows()
	choose := s.draw
	if how.Size != AnySize {
		sized, err := s.withSize(how.Size)
		if err != nil {
			return nil, err
		}
		choose = sized.draw
	}
	lengths := newWeights(rows.SquaredNorms())
	leverages := sync.OnceValue(func() weights { return newWeights(imageNorms(rows, s.basis)) })
	eigenvectors := sync.OnceValue(func() linalg.Matrix { return linalg.RowProducts(s.basis, rows) })
	// Rejection takes as many tries as its bound's total. One matrix product over all
	// the items costs as much as passTries of them.
	rank, passTries := float64(len(s.values)), float64(k.Len())/16
	return func(rng *rand.Rand) []int {
		kept := choose(rng)
		if len(kept) == 0 {
			return nil
		}
		least, many := s.values[slices.Max(kept)], float64(how.Count*len(kept)) > rank
		var vectors linalg.Matrix
		total := lengths.total() / least
		switch {
		case rank < passTries && total > 4*rank && many:
			return project(rows, s.basis.PickRows(kept), leverages(), 1, rng)
		case total < passTries:
			return project(rows, s.basis.PickRows(kept), lengths, 1/least, rng)
		case rank >= passTries && many:
			vectors = eigenvectors().PickRows(kept).Transposed()
		default:
			vectors = linalg.RowProducts(rows, s.basis.PickRows(kept))
		}
		return project(vectors, linalg.Identity(len(kept)), newWeights(vectors.SquaredNorms()), 1, rng)
	}, nil
}

// draw returns the indexes of the eigenvectors that are kept.
func (s *spectrum) draw(rng *rand.Rand) []int {
	var kept []int
	for j, keep := range s.keep {
		if rng.Float64() < keep {
			kept = append(kept, j)
		}
	}
	return kept
}

// project samples the projection DPP onto the orthonormal columns of B basisᵀ.
// scale times an item's bound is at least its squared length there.
func project(rows, basis linalg.Matrix, bounds weights, scale float64, rng *rand.Rand) []int {
	picks, image := make([]int, 0, basis.Rows), make([]float64, basis.Rows)
	for basis.Rows > 0 {
		item := bounds.draw(rng)
		image = basis.Apply(image, rows.Row(item))
		if linalg.Dot(image, image) > (1-rng.Float64())*scale*bounds.of[item] && !slices.Contains(picks, item) {
			picks = append(picks, item)
			basis = basis.Deflate(image)
		}
	}
	return picks
}
