package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"dppsum/internal/features"
	"dppsum/internal/network"
	"dppsum/internal/parallel"
)

var DevDecay = 0.15
var mostSteps = 8000

func stepsFor(clusters int) int { return min(mostSteps, 500+50*clusters) }

// fitNetwork starts from noise, or from start if that is set. The pull toward
// the prior weakens as clusters grow in number.
func (t *trainer) fitNetwork(start *network.Net, names []string, hidden int, set rowSet, clusters int, random *rand.Rand) (*network.Net, error) {
	if len(set.rows) == 0 {
		// Sentences of one word have no pairs.
		set = rowSet{[]network.Example{{Row: make([]float64, len(names)), Target: []float64{0}}}, []int{0}}
	}
	if start != nil {
		return refit(start, names, set, clusters, random)
	}
	if slices.Contains(t.Without, features.HiddenGroup) {
		hidden = 0
	}
	schedule := network.Schedule{Steps: stepsFor(clusters), Rate: 0.01, Decay: DevDecay / float64(clusters)}
	return network.New(names, t.without, hidden, set.rows, random).Fit(names, set.rows, schedule, random)
}

// pull is how closely a network stays to the one that it starts from.
type pull struct{ rate, decay float64 }

// pulls go from the strongest, which suits a few clusters of a familiar kind.
var pulls = []pull{{0.003, 3}, {0.003, 0.3}, {0.01, 0.02}}

// refit lets held-out stories choose the pull toward start, then learns from all.
func refit(start *network.Net, names []string, set rowSet, clusters int, random *rand.Rand) (*network.Net, error) {
	const heldOutEvery, leastClusters, trialShare = 4, 12, 4
	start = widened(start, names, set.rows)
	schedule := func(p pull, steps int) network.Schedule {
		return network.Schedule{Steps: steps, Rate: p.rate, Decay: p.decay / float64(clusters), Anchored: true}
	}
	var learned, heldOut []network.Example
	for i, row := range set.rows {
		if set.stories[i]%heldOutEvery == 0 {
			heldOut = append(heldOut, row)
		} else {
			learned = append(learned, row)
		}
	}
	best := pulls[1]
	if clusters >= leastClusters && len(learned) > 0 && len(heldOut) > 0 {
		seed := random.Uint64()
		losses, err := parallel.Map(pulls, func(p pull) (float64, error) {
			net, err := start.Fit(names, learned, schedule(p, stepsFor(clusters)/trialShare), rand.New(rand.NewPCG(seed, 0)))
			if err != nil {
				return 0, err
			}
			return crossEntropy(net, len(names), heldOut), nil
		})
		if err != nil {
			return nil, err
		}
		best = pulls[slices.Index(losses, slices.Min(losses))]
	}
	return start.Fit(names, set.rows, schedule(best, stepsFor(clusters)), random)
}

// widened returns a copy of a network whose inputs reach as far as the rows do.
func widened(net *network.Net, names []string, rows []network.Example) *network.Net {
	wide := &network.Net{Inputs: slices.Clone(net.Inputs), Output: net.Output}
	for k := range wide.Inputs {
		input, column := &wide.Inputs[k], slices.Index(names, wide.Inputs[k].Name)
		for i := 0; i < len(rows) && input.High > input.Low; i += 1 + len(rows)/20_000 {
			input.Low, input.High = min(input.Low, rows[i].Row[column]), max(input.High, rows[i].Row[column])
		}
		input.Low, input.High = network.Round(input.Low), network.Round(input.High)
	}
	return wide
}

func crossEntropy(net *network.Net, width int, rows []network.Example) (loss float64) {
	const least = 1e-12
	chances := net.Predict(len(rows), width, func(i int, row []float64) { copy(row, rows[i].Row) })
	for i, row := range rows {
		for k, target := range row.Target {
			chance := chances[i*len(row.Target)+k]
			loss -= row.Weight * (target*math.Log(least+chance) + (1-target)*math.Log(least+1-chance))
		}
	}
	return loss
}
