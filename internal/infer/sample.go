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
func (g *ground) drawer(greedy []int, seed uint64) (func() []int, error) {
	given := g.given(g.similarity, g.pinned)
	items := slices.Clone(given.Picks())
	fixed := len(items)
	for item := range g.Sentences {
		if given.Gain(item) > 0 && g.cost[item] <= g.spare(g.pinned) && g.admits(g.pinned, item) {
			items = append(items, item)
		}
	}
	size := min(len(greedy)-len(g.pinned), len(items)-fixed)
	if size == 0 {
		return func() []int { return greedy }, nil
	}
	free, err := g.conditioned(items, fixed)
	if err != nil {
		return nil, err
	}
	sampler, err := dpp.NewKSampler(free, size)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	return func() []int {
		// A draw over the budget is drawn again; the last is thinned until it fits.
		const tries = 8
		var picks []int
		for try := 0; try < tries && len(picks) < len(g.pinned)+size; try++ {
			drawn := sampler.Sample(random)
			random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
			picks = slices.Clone(g.pinned)
			for _, index := range drawn {
				if item := items[fixed+index]; g.cost[item] <= g.spare(picks) && g.admits(picks, item) {
					picks = append(picks, item)
				}
			}
		}
		return g.fill(picks, g.greedyScore)
	}, nil
}

// conditioned returns L over items[fixed:], given the items before them.
func (g *ground) conditioned(items []int, fixed int) (*mat.SymDense, error) {
	s := linalg.NewMatrix(len(items), len(items))
	for i, first := range items {
		for j, second := range items {
			s.Row(i)[j] = g.similarity.At(first, second)
		}
	}
	given := make([]int, fixed)
	for i := range given {
		given[i] = i
	}
	process, err := dpp.New(s, dpp.Likelihood)
	if err == nil {
		process, err = process.Include(given)
	}
	if err == nil {
		s, err = process.Matrix(dpp.Likelihood)
	}
	if err != nil {
		return nil, err
	}
	quality := make([]float64, len(items)-fixed)
	for i, item := range items[fixed:] {
		quality[i] = math.Sqrt(g.greedyScore(item, g.quality[item]*g.quality[item]))
	}
	best := floats.Max(quality)
	for i := range quality {
		quality[i] = max(1e-3, math.Pow(quality[i]/best, sharpness)) // any less would be lost to rounding
	}
	l := mat.NewSymDense(len(quality), nil)
	for i := range quality {
		for j := range i + 1 {
			l.SetSym(i, j, quality[i]*quality[j]*s.At(i, j))
		}
	}
	return l, nil
}

// sharpness favours good sentences more than the likelihood does: the DPP is
// fitted to how uncertain the oracle's choice is, and its raw draws are as scattered.
const sharpness = 2

func (g *ground) sample(greedy []int, seed uint64) ([]int, error) {
	draw, err := g.drawer(greedy, seed)
	if err != nil {
		return nil, err
	}
	return draw(), nil
}

// minimumRisk returns, of many draws, the one with the best mean ROUGE-1 F
// against the others, as Kulesza and Taskar do.
func (g *ground) minimumRisk(greedy []int, seed uint64) ([]int, error) {
	const draws = 200
	draw, err := g.drawer(greedy, seed)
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
			for _, token := range g.task.Text.TokensOf(int(g.Sentences[item])) {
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
