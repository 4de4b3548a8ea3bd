package rerank

import (
	"errors"
	"math"
)

// Gaussian is the feed kernel L_ii = q², L_ij = α q_i q_j exp(−D/2σ²), where D
// is one less the items' similarity and log q² is ScoreWeight times the merit.
type Gaussian struct {
	Alpha       float64 `json:"alpha"`
	Sigma       float64 `json:"sigma"`
	ScoreWeight float64 `json:"score_weight"`
}

// defaultModel lets α rise quickly with diversity, so that at the default a copy
// of a pick loses more than the whole range of merit. Items on one subject share
// only some of their words or tags but have close vectors, so sparse similarity
// meets a lighter weight on the scores.
func defaultModel(field Field, diversity float64) *Model {
	g := &Gaussian{Alpha: 1 - math.Pow(1-diversity, 5), Sigma: 1, ScoreWeight: 0.4}
	if field == Vector {
		g.ScoreWeight = 1
	}
	return &Model{Window: DefaultWindow, Gaussian: g}
}

func (g *Gaussian) kernel(f *Feed) kernel {
	quality := make([]float64, f.Len())
	for i := range quality {
		quality[i] = g.ScoreWeight * f.merit(i)
	}
	rate := 1 / (2 * g.Sigma * g.Sigma)
	unrelated := g.Alpha * math.Exp(-rate)
	return kernel{quality, func(i, j int) float64 {
		similarity := f.content.similarity(i, j)
		if similarity == 0 {
			return unrelated
		}
		return g.Alpha * math.Exp(rate*(similarity-1))
	}}
}

func (g *Gaussian) check() error {
	if g.Alpha < 0 || g.Alpha > 1 || g.Sigma < 1e-6 || g.ScoreWeight < 0 || g.ScoreWeight > 1e6 {
		return errors.New("alpha must be from 0 to 1, sigma at least 1e-6, and score_weight from 0 to 1e6")
	}
	return nil
}
