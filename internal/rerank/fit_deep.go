package rerank

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/network"
	"dppsum/internal/parallel"
)

const (
	embeddingSize = 24
	hiddenUnits   = 16
	delta         = 0.001

	batchSize = 32
	// A batch is summed in a fixed number of parts, so that the cores do not change the result.
	batchParts = 4
	steps      = 800
	checkEvery = 50
	rate       = 0.01
	// priorStrength weighs half the squared distance from the starting weights
	// against the log-likelihood of the whole log.
	priorStrength = 10
	maxValidation = 1000
)

func newDeep(width int, random *rand.Rand) *Deep {
	d := &Deep{
		Delta:       delta,
		ScoreWeight: 1,
		Quality:     network.NewSparse(scoreInputs, hiddenUnits/2, 1, 0, random),
		Embedding:   network.NewSparse(width, hiddenUnits, embeddingSize, 1/math.Sqrt(embeddingSize), random),
	}
	// Start from the belief that higher scores are better and that most items are not clicked.
	d.Quality.Direct(0)[0] = 0.5
	d.Quality.Direct(scoreInputs)[0] = -1
	return d
}

// gather moves all the weights into one slice, laid out like the gradient, which the networks then read.
func (d *Deep) gather() []float64 {
	weights := slices.Concat(d.Quality.Weights, d.Embedding.Weights)
	d.Quality.Weights, d.Embedding.Weights = weights[:d.Quality.Size()], weights[d.Quality.Size():]
	return weights
}

// fitDeep climbs the likelihood by Adam, at a rate that falls to zero, and keeps
// the weights that did best on a tenth of the sessions set aside.
func fitDeep(sessions []Session, window int, random *rand.Rand, progress func(string)) *Deep {
	validation, training := sessions, sessions
	if aside := min(len(sessions)/10, maxValidation); aside >= 10 {
		validation, training = sessions[:aside], sessions[aside:]
	}
	d := newDeep(sessions[0].content.width(), random)
	weights := d.gather()
	best, bestLikelihood := slices.Clone(weights), d.meanLogLikelihood(validation)
	var parts [batchParts][]float64
	for p := range parts {
		parts[p] = make([]float64, len(weights))
	}
	// A long log gets three passes, up to a bound on the time.
	total := min(max(1, 3*len(training)/(batchSize*steps)), 10) * steps
	adam := network.NewAdam(weights, network.Schedule{Steps: total, Rate: rate, Decay: priorStrength / float64(len(training)), Anchored: true})
	var batch [batchSize]Session
	for step := 1; step <= total; step++ {
		for i := range batch {
			batch[i] = training[random.IntN(len(training))]
		}
		parallel.For(batchParts, func(p int) {
			clear(parts[p])
			for i := p; i < batchSize; i += batchParts {
				d.logLikelihood(batch[i], parts[p])
			}
		})
		for _, part := range parts[1:] {
			floats.Add(parts[0], part)
		}
		floats.Scale(-1.0/batchSize, parts[0])
		adam.Step(parts[0])
		if step%checkEvery == 0 {
			likelihood := d.meanLogLikelihood(validation)
			if likelihood > bestLikelihood {
				bestLikelihood = likelihood
				copy(best, weights)
			}
			progress(fmt.Sprintf("step %d of %d, log-likelihood %.4f", step, total, likelihood))
		}
	}
	for k, weight := range best {
		weights[k] = round(weight)
	}
	d.chooseScoreWeight(validation, window)
	return d
}

// chooseScoreWeight takes the weight with the highest cumulative gain.
func (d *Deep) chooseScoreWeight(sessions []Session, window int) {
	weights := []float64{1000, 4, 2, 1, 0.5, 0.25, 0.125}
	totals := make([]float64, len(weights))
	for _, s := range sessions {
		k := d.kernel(s.Feed)
		for w, weight := range weights {
			totals[w] += s.gainOf(s.place(k, weight, min(window, s.Len()), s.Len()))
		}
	}
	d.ScoreWeight = weights[floats.MaxIdx(totals)]
}

func (d *Deep) meanLogLikelihood(sessions []Session) float64 {
	each := make([]float64, len(sessions))
	parallel.For(len(sessions), func(i int) { each[i] = d.logLikelihood(sessions[i], nil) })
	return floats.Sum(each) / float64(len(each))
}
