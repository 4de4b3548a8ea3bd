package rerank

import (
	"errors"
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
	Quality     network.Sparse `json:"quality"`   // log f, from the score's shares of rank and range
	Embedding   network.Sparse `json:"embedding"` // g before it is scaled to unit length, from the content
}

const scoreInputs = 2

func (f *Feed) scoreInputs(i int) []network.Entry {
	return []network.Entry{{Index: 0, Value: 2*f.rankShare[i] - 1}, {Index: 1, Value: 2*f.rangeShare[i] - 1}}
}

func (d *Deep) check() error {
	if d.Delta < 1e-9 || d.ScoreWeight < 0 || d.ScoreWeight > 1e6 || !d.Quality.Valid() || !d.Embedding.Valid() || d.Quality.Inputs != scoreInputs || d.Quality.Outputs != 1 {
		return errors.New("delta must be at least 1e-9, score_weight from 0 to 1e6, and each network's weights must be at most 1e6 and fit its sizes")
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
	p.score, p.content = feed.scoreInputs(i), feed.content.inputs(i)
	d.Quality.Forward(p.quality, p.score)
	d.Embedding.Forward(p.embedding, p.content)
	p.f = math.Exp(min(p.quality[0], 8))
	g := p.embedding[:len(row)]
	p.length = math.Sqrt(linalg.Dot(g, g) + 1e-6)
	floats.ScaleTo(row, p.f/p.length, g)
}

func (d *Deep) kernel(f *Feed) kernel {
	rows, quality := linalg.NewMatrix(f.Len(), d.Embedding.Outputs), make([]float64, f.Len())
	parallel.Chunks(f.Len(), 1024, func(from, to int) {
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
