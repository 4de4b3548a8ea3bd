package infer

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
)

// drawer returns a source of summaries from the k-DPP that has the greedy
// summary's size, given the seen and pinned sentences. Quality is taken per cost,
// as the greedy rule takes it, and raised to the power sharpness. What a draw
// leaves of the budget is filled greedily.
func (s *search) drawer(greedy []int, seed uint64) (func() []int, error) {
	start := s.newDraft(s.pinnedItems())
	s.condition(start.picks)
	items := slices.Clone(s.selection.Picks())
	fixed := len(items)
	for k := range s.items {
		if _, _, ok := s.bound(start, k); ok && s.selection.Gain(k) > 0 {
			items = append(items, k)
		}
	}
	size := -len(start.picks)
	for _, k := range greedy {
		if s.items[k].candidate {
			size++
		}
	}
	size = min(size, len(items)-fixed)
	if size <= 0 {
		return func() []int { return greedy }, nil
	}
	free, err := s.conditioned(items, fixed)
	if err != nil {
		return nil, err
	}
	sampler, err := dpp.NewKSampler(free, size)
	if err != nil {
		return nil, err
	}
	random, d := rand.New(rand.NewPCG(seed, 0)), new(draft)
	return func() []int {
		// A draw over the budget is drawn again; the last is thinned until it fits.
		const tries = 8
		for try, taken := 0, 0; try < tries && taken < size; try++ {
			drawn := sampler.Sample(random)
			random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
			d.copyFrom(start)
			taken = 0
			for _, index := range drawn {
				if _, _, ok := s.bound(d, items[fixed+index]); ok {
					s.add(d, items[fixed+index])
					taken++
				}
			}
		}
		s.fill(d, s.greedyRule(), -1)
		return slices.Clone(d.picks)
	}, nil
}

// conditioned returns L over items[fixed:], given the items before them.
func (s *search) conditioned(items []int, fixed int) (*mat.SymDense, error) {
	matrix := linalg.NewMatrix(len(items), len(items))
	for i, first := range items {
		for j, second := range items {
			matrix.Row(i)[j] = s.similarity.At(first, second)
		}
	}
	given := make([]int, fixed)
	for i := range given {
		given[i] = i
	}
	process, err := dpp.New(matrix, dpp.Likelihood)
	if err == nil {
		process, err = process.Include(given)
	}
	if err == nil {
		matrix, err = process.Matrix(dpp.Likelihood)
	}
	if err != nil {
		return nil, err
	}
	quality := make([]float64, len(items)-fixed)
	for i, k := range items[fixed:] {
		quality[i] = (s.items[k].logQuality - s.settings.LengthExponent*math.Log(s.items[k].cost)) / 2
	}
	const least = 1e-3 // any less would be lost to rounding
	best := floats.Max(quality)
	for i := range quality {
		quality[i] = max(least, math.Exp(sharpness*(quality[i]-best)))
	}
	l := mat.NewSymDense(len(quality), nil)
	for i := range quality {
		for j := range i + 1 {
			l.SetSym(i, j, quality[i]*quality[j]*matrix.At(i, j))
		}
	}
	return l, nil
}

// sharpness favours good sentences more than the likelihood does: the DPP is
// fitted to how uncertain the oracle's choice is, and its raw draws are as scattered.
const sharpness = 2

func (s *search) sample(greedy []int, seed uint64) ([]int, error) {
	draw, err := s.drawer(greedy, seed)
	if err != nil {
		return nil, err
	}
	return draw(), nil
}

// minimumRisk returns, of many draws, the one with the best mean ROUGE-1 F
// against the others, as Kulesza and Taskar do.
func (s *search) minimumRisk(greedy []int, seed uint64) ([]int, error) {
	const draws = 200
	draw, err := s.drawer(greedy, seed)
	if err != nil {
		return nil, err
	}
	// A mention is a word's first, second, third… use in a draw. Two draws match
	// in the mentions that they share.
	type mention struct{ term, nth int32 }
	sets, mentions, holders := make([][]int, draws), make([][]mention, draws), map[mention][]int{}
	for d := range draws {
		sets[d] = draw()
		uses := map[int32]int32{}
		for _, item := range sets[d] {
			for _, token := range s.candidates.Text.TokensOf(int(s.items[item].Sentence)) {
				uses[token.Term()]++
				m := mention{token.Term(), uses[token.Term()]}
				mentions[d], holders[m] = append(mentions[d], m), append(holders[m], d)
			}
		}
	}
	agreement, matches := make([]float64, draws), make([]int, draws)
	for d := range draws {
		clear(matches)
		for _, m := range mentions[d] {
			for _, other := range holders[m] {
				matches[other]++
			}
		}
		for other, count := range matches {
			agreement[d] += 2 * float64(count) / float64(len(mentions[d])+len(mentions[other]))
		}
	}
	return sets[floats.MaxIdx(agreement)], nil
}
