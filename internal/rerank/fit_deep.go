package rerank

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/network"
	"dppsum/internal/parallel"
)

const (
	// embeddingSize is the kernel's rank without δ: a little above the default window.
	embeddingSize = 24
	// hiddenUnits is small, as click logs are noisy.
	hiddenUnits = 16
	// delta keeps a clicked set possible that is larger than the rank.
	delta = 0.001

	batchSize = 32
	// A batch is summed in a fixed number of parts, so that the cores do not change the result.
	batchParts = 4
	// Training runs in rounds of roundSteps. A long log gets enough of them for
	// logPasses passes, up to maxRounds, which bounds the time.
	roundSteps = 800
	logPasses  = 3
	maxRounds  = 10
	checkEvery = 50
	rate       = 0.01
	// priorStrength weighs half the squared distance from the starting weights
	// against the log-likelihood of the whole log.
	priorStrength = 10
	// One session in validateEvery picks the best step, if that makes enough of them.
	validateEvery                = 10
	minValidation, maxValidation = 10, 1000
)

// checkDeepInputs refuses a log of empty vectors, or whose items do not all have as many scores.
func checkDeepInputs(sessions []Session) error {
	if sessions[0].content.width() == 0 {
		return errors.New(`every "vector" is empty`)
	}
	for _, s := range sessions {
		if s.unevenScores != nil {
			return fmt.Errorf("line %d: %w", s.line, s.unevenScores)
		}
		if len(s.shares) != len(sessions[0].shares) {
			return fmt.Errorf("line %d: this feed's items have %d scores, but the first's have %d", s.line, len(s.shares), len(sessions[0].shares))
		}
	}
	return nil
}

// newDeep returns an untrained kernel for feeds like the given one.
func newDeep(f *Feed, random *rand.Rand) *Deep {
	d := &Deep{
		Delta:       delta,
		ScoreWeight: 1,
		Quality:     network.NewSparse(inputsPerScore*len(f.shares), hiddenUnits/2, 1, 0, random),
		Embedding:   network.NewSparse(f.content.width(), hiddenUnits, embeddingSize, 1/math.Sqrt(embeddingSize), random),
	}
	// Start from the belief that a higher first score is better and that most items are not clicked.
	d.Quality.Direct(0)[0] = 0.5
	d.Quality.Direct(d.Quality.Inputs)[0] = -1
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
	aside := min(len(sessions)/validateEvery, maxValidation)
	if aside >= minValidation {
		validation, training = sessions[:aside], sessions[aside:]
	}
	d := newDeep(sessions[0].Feed, random)
	weights := d.gather()
	best, bestLikelihood := slices.Clone(weights), d.meanLogLikelihood(validation)
	var parts [batchParts][]float64
	for p := range parts {
		parts[p] = make([]float64, len(weights))
	}
	total := min(max(1, logPasses*len(training)/(batchSize*roundSteps)), maxRounds) * roundSteps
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
			totals[w] += s.gain(k, weight, window, scoredPlaces(window))
		}
	}
	d.ScoreWeight = weights[floats.MaxIdx(totals)]
}

func (d *Deep) meanLogLikelihood(sessions []Session) float64 {
	each := make([]float64, len(sessions))
	parallel.For(len(sessions), func(i int) { each[i] = d.logLikelihood(sessions[i], nil) })
	return floats.Sum(each) / float64(len(each))
}
