package topics

// Exponential-family PCA (Collins, Dasgupta and Schapire, 2001) takes each value
// as Poisson with log rate Θ = a 1ᵀ + 1 bᵀ + W Hᵀ, and minimizes
//
//	Σ X log(X / exp Θ) − X + exp Θ + λ/2 (‖W‖² + ‖H‖²)
//
// The sum of exp Θ runs over the zeros too. To keep the time linear in the
// input, the rarest words of a large matrix share one row of H, which makes
// them one column; the objective is still exact for the factors returned. Θ
// exists only for a few documents at a time, and a has a closed form.

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

const (
	// The words with a row of H to themselves are as many as give Θ
	// poissonCells entries, and at least leastOwnWords.
	poissonCells     = 1 << 23
	leastOwnWords    = 256
	poissonTolerance = 1e-4
	poissonLanes     = 8 // fixed groups of documents, each with its own sum for H's gradient
)

// poissonLoss is the objective as a function of one vector: W beside a column
// of ones, above H beside b. The optimizer sees it divided by scales.
type poissonLoss struct {
	x        *linalg.Sparse
	k        int
	lengths  []float64 // the sums of the rows of x
	constant float64
	ridges   []float64 // of each row of W and H: λ, times the words that share the row
	scales   []float64 // about the inverse square root of the curvature

	at, point, gradient []float64 // the last argument, unscaled too, and its gradient
	value               float64
	offsets             []float64 // a
}

func fitPoisson(p *problem) *Model { return p.fitPooled(max(leastOwnWords, poissonCells/p.x.Rows)) }

func (p *problem) fitPooled(ownWords int) *Model {
	totals := p.x.ColumnSums()
	target, columns := poolRare(totals, ownWords)
	loss := &poissonLoss{x: p.x.MapColumns(target, columns), lengths: p.xt.ColumnSums()}
	// The second bound keeps the ridge from flattening a small matrix to nothing.
	lambda := p.lambdaOr(min(4*p.meanValue(), math.Sqrt(p.energy/float64(p.K))/4))
	loss.ridges = make([]float64, p.x.Rows+columns)
	floats.AddConst(lambda, loss.ridges[:p.x.Rows])
	for _, column := range target {
		if column >= 0 {
			loss.ridges[p.x.Rows+int(column)] += lambda
		}
	}
	pooled := loss.x.ColumnSums()
	// A word's offset is its column's plus the log of its share of that column.
	loss.constant = floats.Sum(mapped(p.x.Value, xLogX)) - floats.Sum(mapped(loss.lengths, xLogX)) -
		floats.Sum(mapped(totals, xLogX)) + floats.Sum(mapped(pooled, xLogX))

	m := &Model{Lambda: lambda, salience: mapped(totals, math.Sqrt)}
	best := loss.begin(p.positiveStart(), pooled)
	settings := &optimize.Settings{Converger: onStep(func(at *optimize.Location) bool {
		copy(best, at.X)
		return p.record(m, at.F*p.meanValue(), poissonTolerance)
	})}
	// The only error is a line search that finds nothing lower, and then best stands.
	_, err := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { return loss.evaluate(x) / p.meanValue() },
		Grad: func(gradient, x []float64) {
			loss.evaluate(x)
			floats.ScaleTo(gradient, 1/p.meanValue(), loss.gradient)
		},
	}, best, settings, &optimize.LBFGS{Store: 6, Linesearcher: &optimize.MoreThuente{}})
	m.Objective, m.Converged = loss.evaluate(best), m.Converged || err != nil || len(m.Trace) < 2

	w, h := loss.split(loss.point)
	m.Documents, m.DocumentOffsets = firstColumns(w, loss.k), loss.offsets
	m.Words, m.WordOffsets = mat.NewDense(p.x.Cols, loss.k, nil), make([]float64, p.x.Cols)
	for word, column := range target {
		m.WordOffsets[word] = math.Log(least)
		if column >= 0 {
			row := h.RawRowView(int(column))
			m.Words.SetRow(word, row[:loss.k])
			m.WordOffsets[word] = row[loss.k] + math.Log(totals[word]) - math.Log(pooled[column])
		}
	}
	return m
}

// onStep hears each point that the optimizer accepts and says whether to go on.
type onStep func(*optimize.Location) bool

func (onStep) Init(int) {}

func (f onStep) Converged(at *optimize.Location) optimize.Status {
	if f(at) {
		return optimize.NotTerminated
	}
	return optimize.FunctionConvergence
}

// poolRare gives each of the own most frequent words a column, the other words
// one column together, and a word that never occurs none.
func poolRare(totals []float64, own int) (target []int32, columns int) {
	order := make([]int, len(totals))
	for word := range order {
		order[word] = word
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	target = make([]int32, len(totals))
	for rank, word := range order {
		target[word] = -1
		if totals[word] > 0 {
			target[word], columns = int32(min(rank, own)), min(rank, own)+1
		}
	}
	return target, columns
}

func (l *poissonLoss) split(vector []float64) (w, h *mat.Dense) {
	cut := l.x.Rows * (l.k + 1)
	return mat.NewDense(l.x.Rows, l.k+1, vector[:cut]), mat.NewDense(l.x.Cols, l.k+1, vector[cut:])
}

// begin sets up the loss and returns its first argument: the given mixtures as
// W, and as H the log of how much more often each topic has a word than the average.
func (l *poissonLoss) begin(mixtures *mat.Dense, totals []float64) []float64 {
	l.k = width(mixtures)
	size := (l.x.Rows + l.x.Cols) * (l.k + 1)
	l.scales, l.point, l.gradient = make([]float64, size), make([]float64, size), make([]float64, size)
	l.offsets = make([]float64, l.x.Rows)
	first := make([]float64, size)
	w, h := l.split(first)
	w.Copy(mixtures)
	rates := times(l.x.Transpose(), mixtures)
	normalizeColumns(rates)
	sum := floats.Sum(totals)
	for word, total := range totals {
		row := h.RawRowView(word)
		for t, rate := range rates.RawRowView(word) {
			row[t] = math.Log((rate*sum/total+0.5)/1.5) * l.ridges[0] / l.ridges[l.x.Rows+word]
		}
		row[l.k] = math.Log(total) - math.Log(sum)
	}
	unit := sum / float64(len(l.x.Value))
	for row, mass := range slices.Concat(l.lengths, totals) {
		scales := l.scales[row*(l.k+1):][:l.k+1]
		floats.AddConst(math.Sqrt(unit/(l.ridges[row]+mass/4)), scales)
		scales[l.k] = math.Sqrt(unit / (unit + mass))
	}
	floats.Div(first, l.scales)
	return first
}

// evaluate returns the objective and leaves its gradient in l.gradient.
func (l *poissonLoss) evaluate(at []float64) float64 {
	if slices.Equal(at, l.at) {
		return l.value
	}
	l.at = append(l.at[:0], at...)
	w, h := l.split(floats.MulTo(l.point, at, l.scales))
	for row := range l.x.Rows {
		w.Set(row, l.k, 1)
	}
	slopeW, slopeH := l.split(l.gradient)
	var values [poissonLanes]float64
	var slopes [poissonLanes]*mat.Dense
	perLane := max(rowsPerTask, (l.x.Rows+poissonLanes-1)/poissonLanes)
	parallel.Chunks(l.x.Rows, perLane, func(from, to int) {
		values[from/perLane], slopes[from/perLane] = l.lane(w, h, slopeW, from, to)
	})
	l.value = l.constant + floats.Sum(values[:])
	slopeH.Zero()
	for _, slope := range slopes {
		if slope != nil {
			slopeH.Add(slopeH, slope)
		}
	}
	for row, ridge := range l.ridges {
		weights, slope := l.point[row*(l.k+1):][:l.k], l.gradient[row*(l.k+1):][:l.k+1]
		l.value += ridge / 2 * linalg.Dot(weights, weights)
		linalg.Axpy(ridge, weights, slope[:l.k])
		if row < l.x.Rows {
			slope[l.k] = 0
		}
	}
	floats.Mul(l.gradient, l.scales)
	return l.value
}

// lane returns the loss of documents [from, to) and its gradient in H, and fills their rows of slopeW.
func (l *poissonLoss) lane(w, h, slopeW *mat.Dense, from, to int) (value float64, slopeH *mat.Dense) {
	batch := min(to-from, max(1, (1<<17)/l.x.Cols))
	scratch := make([]float64, batch*l.x.Cols)
	slopeH = mat.NewDense(l.x.Cols, l.k+1, nil)
	for ; from < to; from += batch {
		rows := min(batch, to-from)
		documents := w.Slice(from, from+rows, 0, l.k+1).(*mat.Dense)
		cells := mat.NewDense(rows, l.x.Cols, scratch[:rows*l.x.Cols])
		cells.Mul(documents, h.T())
		for i := range rows {
			value += l.residuals(from+i, cells.RawRowView(i))
		}
		slopeW.Slice(from, from+rows, 0, l.k+1).(*mat.Dense).Mul(cells, h)
		blas64.Gemm(blas.Trans, blas.NoTrans, 1, cells.RawMatrix(), documents.RawMatrix(), 1, slopeH.RawMatrix())
	}
	return value, slopeH
}

// residuals turns a document's row of Θ, without a, into exp Θ − X and returns its loss.
func (l *poissonLoss) residuals(row int, cells []float64) float64 {
	observed, peak := l.x.RowDot(row, cells), floats.Max(cells)
	linalg.ExpBelow(cells, peak)
	sum := floats.Sum(cells)
	floats.Scale(l.lengths[row]/sum, cells)
	l.x.AddRow(cells, -1, row)
	logPartition := peak + math.Log(sum)
	l.offsets[row] = math.Log(l.lengths[row]+least) - logPartition
	return l.lengths[row]*logPartition - observed
}
