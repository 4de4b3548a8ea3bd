package rerank

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/network"
	"dppsum/internal/parallel"
)

// Deep is the Gramian kernel L_ij = f_i g_i·g_j f_j + δ[i = j].
type Deep struct {
	Delta float64 `json:"delta"`
	// ScoreWeight multiplies log L_ii when ordering. The likelihood is of sets and cannot tell it.
	ScoreWeight float64        `json:"score_weight"`
	Quality     network.Sparse `json:"quality"`   // log f, from each score's shares of rank and range
	Embedding   network.Sparse `json:"embedding"` // g before it is scaled to unit length, from the content

	tagsAsSpelled bool // as in version 1 of the format
}

const (
	// inputsPerScore counts a score's share of the ranks and its share of the range.
	inputsPerScore = 2
	// leastDelta keeps the kernel's minors clear of rounding.
	leastDelta = 1e-9
	// maxLogQuality keeps f from overflowing on inputs unlike those of the log.
	maxLogQuality = 8
	// lengthSmoothing lets an embedding of zero be scaled.
	lengthSmoothing = 1e-6
)

// scoreCount is how many of an item's scores the model reads.
func (d *Deep) scoreCount() int { return d.Quality.Inputs / inputsPerScore }

// scoreInputs returns the shares of item i's scores, moved to run from −1 to 1.
func (d *Deep) scoreInputs(f *Feed, i int) []network.Entry {
	inputs := make([]network.Entry, 0, d.Quality.Inputs)
	for kind, shares := range f.shares[:d.scoreCount()] {
		inputs = append(inputs,
			network.Entry{Index: inputsPerScore * kind, Value: 2*shares.ofRanks[i] - 1},
			network.Entry{Index: inputsPerScore*kind + 1, Value: 2*shares.ofRange[i] - 1})
	}
	return inputs
}

func (d *Deep) check() error {
	switch {
	case d.Delta < leastDelta || d.ScoreWeight < 0 || d.ScoreWeight > maxScoreWeight:
		return fmt.Errorf("delta must be at least %g, and score_weight from 0 to %g", leastDelta, maxScoreWeight)
	case !d.Quality.Valid() || !d.Embedding.Valid() || d.Quality.Inputs%inputsPerScore != 0 || d.Quality.Outputs != 1:
		return fmt.Errorf("each network's weights must be at most %g and fit its sizes", network.MaxWeight)
	}
	return nil
}

// pass holds both networks' states for one item.
type pass struct {
	score, content     []network.Entry
	quality, embedding []float64
	f, length          float64
}

func (d *Deep) newPass() pass {
	return pass{quality: make([]float64, d.Quality.Width()), embedding: make([]float64, d.Embedding.Width())}
}

// forward sets row to f·g of item i.
func (d *Deep) forward(row []float64, p *pass, feed *Feed, i int) {
	p.score, p.content = d.scoreInputs(feed, i), feed.content.inputs(i, d.tagsAsSpelled)
	d.Quality.Forward(p.quality, p.score)
	d.Embedding.Forward(p.embedding, p.content)
	p.f = math.Exp(min(p.quality[0], maxLogQuality))
	g := p.embedding[:len(row)]
	p.length = math.Sqrt(linalg.Dot(g, g) + lengthSmoothing)
	floats.ScaleTo(row, p.f/p.length, g)
}

func (d *Deep) kernel(f *Feed) kernel {
	rows, quality := linalg.NewMatrix(f.Len(), d.Embedding.Outputs), make([]float64, f.Len())
	parallel.Chunks(f.Len(), itemsPerTask, func(from, to int) {
		p := d.newPass()
		for i := from; i < to; i++ {
			row := rows.Row(i)
			d.forward(row, &p, f, i)
			diagonal := linalg.Dot(row, row) + d.Delta
			quality[i] = d.ScoreWeight * math.Log(diagonal)
			floats.Scale(1/math.Sqrt(diagonal), row)
		}
	})
	return kernel{quality, func(i, j int) float64 { return linalg.Dot(rows.Row(i), rows.Row(j)) }}
}

// logLikelihood returns log det L_Y − log det(L + I) for the clicked set Y. If
// gradient is not nil, it adds the derivatives by the Quality weights, then by
// the Embedding weights.
func (d *Deep) logLikelihood(s Session, gradient []float64) float64 {
	n, rank := s.Len(), d.Embedding.Outputs
	rows, passes := linalg.NewMatrix(n, rank), make([]pass, n)
	var clicked []int
	for i := range passes {
		passes[i] = d.newPass()
		d.forward(rows.Row(i), &passes[i], s.Feed, i)
		if s.clicked[i] {
			clicked = append(clicked, i)
		}
	}
	normalizer, all := logDetGram(rows, 1+d.Delta)
	numerator, chosen := logDetGram(rows.PickRows(clicked), d.Delta)
	if gradient == nil {
		return numerator - normalizer
	}
	slopes, click := d.newPass(), 0
	for i, p := range passes {
		slope := floats.ScaleTo(slopes.embedding[:rank], -2, all.Row(i))
		if s.clicked[i] {
			linalg.Axpy(2, chosen.Row(click), slope)
			click++
		}
		slopes.quality[0] = linalg.Dot(slope, rows.Row(i))
		floats.Scale(p.f/p.length, slope)
		linalg.Axpy(-slopes.quality[0]/(p.length*p.length), p.embedding[:rank], slope)
		d.Quality.Backward(gradient, p.score, p.quality, slopes.quality)
		d.Embedding.Backward(gradient[d.Quality.Size():], p.content, p.embedding, slopes.embedding)
	}
	return numerator - normalizer
}

// logDetGram returns log det(BBᵀ + cI) and half its derivative by B. It factors
// the smaller of BBᵀ and BᵀB, so the time is linear in a long feed.
func logDetGram(b linalg.Matrix, c float64) (float64, linalg.Matrix) {
	if b.Rows > b.Cols {
		logDet, half := logDetGram(b.Transposed(), c)
		return logDet + float64(b.Rows-b.Cols)*math.Log(c), half.Transposed()
	}
	gram, half := b.RowGram(), linalg.NewMatrix(b.Rows, b.Cols)
	gram.AddDiagonal(c)
	if !gram.Cholesky() {
		return math.NaN(), half
	}
	logDet := gram.FactorLogDet()
	gram.InvertFactor()
	half.AddProduct(1, blas.NoTrans, gram, blas.NoTrans, b)
	return logDet, half
}
