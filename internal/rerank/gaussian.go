package rerank

import (
	"fmt"
	"math"
)

// Gaussian is the feed kernel L_ii = q², L_ij = α q_i q_j exp(−D/2σ²), where D
// is one less the items' similarity and log q² is ScoreWeight times the merit.
type Gaussian struct {
	Alpha       float64 `json:"alpha"`
	Sigma       float64 `json:"sigma"`
	ScoreWeight float64 `json:"score_weight"`
}

// leastSigma keeps 1/σ² finite.
const leastSigma = 1e-6

// weightedMerits returns each item's log q².
func (f *Feed) weightedMerits(weight float64) []float64 {
	quality := make([]float64, f.Len())
	for i := range quality {
		quality[i] = weight * f.merit(i)
	}
	return quality
}

func (g *Gaussian) kernel(f *Feed) kernel {
	rate := 1 / (2 * g.Sigma * g.Sigma)
	unrelated := g.Alpha * math.Exp(-rate)
	return kernel{f.weightedMerits(g.ScoreWeight), func(i, j int) float64 {
		similarity := f.content.similarity(i, j)
		if similarity == 0 {
			return unrelated
		}
		return g.Alpha * math.Exp(rate*(similarity-1))
	}}
}

func (g *Gaussian) check() error {
	if g.Alpha < 0 || g.Alpha > 1 || g.Sigma < leastSigma || g.ScoreWeight < 0 || g.ScoreWeight > maxScoreWeight {
		return fmt.Errorf("alpha must be from 0 to 1, sigma at least %g, and score_weight from 0 to %g", leastSigma, maxScoreWeight)
	}
	return nil
}
