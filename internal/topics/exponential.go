package topics

// Exponential-family PCA (Collins, Dasgupta and Schapire, 2001) gives each cell
// of X a distribution with the natural parameter Θ = a 1ᵀ + 1 bᵀ + W Hᵀ, and
// minimizes the negative log-likelihood plus λ/2 (‖W‖² + ‖H‖²).
//
// The likelihood covers the zeros too. To keep the time linear in the input, the
// rarest words of a large matrix share one row of H, which makes them one
// column; the objective is still exact for the factors returned. Θ exists only
// for a few documents at a time.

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
	// mostCells entries, and at least leastOwnWords.
	mostCells     = 1 << 23
	leastOwnWords = 256
	// exponentialTolerance is the relative gain below which L-BFGS stops.
	exponentialTolerance = 1e-4
	// historySize is how many steps L-BFGS remembers. Each takes twice the factors' memory.
	historySize = 6
	// documentGroups is fixed, so that H's gradient is summed alike on any number of cores.
	documentGroups = 8
	// cellsPerBatch keeps a batch of Θ in the processor's cache.
	cellsPerBatch = 1 << 17
	// offsetColumns follow the topics' columns: (1, a) in W, and (b, 1) in H.
	offsetColumns = 2
)

// logPartition returns the log of the normalizer of one row of Θ, and replaces
// the row by its expected values. The last cell stands for pooled words, and
// length is the sum of the row of X. scratch is as long as cells.
type logPartition func(cells, scratch []float64, pooled, length float64) float64

// pooling maps words to the columns of Θ.
type pooling struct {
	column []int32   // of each word, or -1 if it never occurs
	sizes  []float64 // how many words each column stands for; only the last has several
}

// poolRare gives each of the own most frequent words a column, the other words
// one column together, and a word that never occurs none.
func poolRare(frequencies []float64, own int) pooling {
	order := linalg.UpTo(len(frequencies))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(frequencies[b], frequencies[a]) })
	p := pooling{column: slices.Repeat([]int32{-1}, len(frequencies))}
	for rank, word := range order {
		if frequencies[word] <= 0 {
			break
		}
		if rank <= own {
			p.sizes = append(p.sizes, 0)
		}
		p.column[word] = int32(len(p.sizes) - 1)
		p.sizes[len(p.sizes)-1]++
	}
	return p
}

func (p pooling) apply(x *linalg.Sparse) *linalg.Sparse { return x.MapColumns(p.column, len(p.sizes)) }

func (p pooling) lastSize() float64 { return p.sizes[len(p.sizes)-1] }

// ownWords is how many words get a row of H to themselves.
func (p *problem) ownWords() int {
	if p.rough {
		return leastOwnWords
	}
	return max(leastOwnWords, mostCells/p.x.Rows)
}

// exponentialLoss is the objective as a function of one vector: the rows of W
// and then those of H, each with its offsetColumns. The optimizer sees that
// vector divided by scales.
type exponentialLoss struct {
	pooling
	partition logPartition
	x         *linalg.Sparse // with its columns pooled
	k         int
	lambda    float64
	constant  float64   // the part of the objective that no factor changes
	lengths   []float64 // the sums of the rows of x
	totals    []float64 // the sums of its columns
	unit      float64   // the mean non-zero
	scales    []float64 // about the inverse square root of the curvature

	// The last evaluation.
	argument, point, gradient []float64 // point is argument times scales
	value                     float64
	partitions                []float64 // of each row
}

func (p *problem) newLoss(partition logPartition, ownWords int) *exponentialLoss {
	l := &exponentialLoss{pooling: poolRare(p.x.ColumnSums(), ownWords), partition: partition, unit: p.meanValue()}
	l.x = l.apply(p.x)
	l.lengths = p.xt.ColumnSums()
	l.totals = l.x.ColumnSums()
	return l
}

// minimize runs L-BFGS from the given first b, one value for each column of Θ.
func (p *problem) minimize(l *exponentialLoss, firstOffsets []float64) *Model {
	m := &Model{Lambda: l.lambda, Salience: mapped(p.x.ColumnSums(), math.Sqrt), OwnWords: len(l.sizes) - 1}
	best := l.begin(p.positiveStart(), firstOffsets)
	settings := &optimize.Settings{Converger: onStep(func(at *optimize.Location) bool {
		copy(best, at.X)
		return p.record(m, at.F*l.unit, exponentialTolerance)
	})}
	// The only error is a line search that finds nothing lower, and then best stands.
	_, err := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { return l.evaluate(x) / l.unit },
		Grad: func(gradient, x []float64) {
			l.evaluate(x)
			floats.ScaleTo(gradient, 1/l.unit, l.gradient)
		},
	}, best, settings, &optimize.LBFGS{Store: historySize, Linesearcher: &optimize.MoreThuente{}})
	m.Objective = l.evaluate(best)
	m.Converged = m.Converged || err != nil || len(m.Trace) < 2

	w, h := l.split(l.point)
	m.Documents = firstColumns(w, l.k)
	m.DocumentOffsets = mat.Col(nil, l.k+1, w)
	m.Words = mat.NewDense(p.x.Cols, l.k, nil)
	m.WordOffsets = slices.Repeat([]float64{math.Log(tiny)}, p.x.Cols)
	for word, column := range l.column {
		if column >= 0 {
			row := h.RawRowView(int(column))
			m.Words.SetRow(word, row[:l.k])
			m.WordOffsets[word] = row[l.k]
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

func (l *exponentialLoss) split(vector []float64) (w, h *mat.Dense) {
	columns := l.k + offsetColumns
	cut := l.x.Rows * columns
	return mat.NewDense(l.x.Rows, columns, vector[:cut]), mat.NewDense(l.x.Cols, columns, vector[cut:])
}

// begin sets up the loss and returns its first argument: the given mixtures as
// W, and as H the log of how much more often each topic has a word than the average.
func (l *exponentialLoss) begin(mixtures *mat.Dense, offsets []float64) []float64 {
	// smoothing is added to each ratio, so that a word which a topic lacks starts near 0.
	const smoothing = 0.5
	// A weight's curvature is about this part of its row's or column's sum.
	const curvaturePerCount = 0.25
	l.k = width(mixtures)
	size := (l.x.Rows + l.x.Cols) * (l.k + offsetColumns)
	l.scales = make([]float64, size)
	l.point = make([]float64, size)
	l.gradient = make([]float64, size)
	l.partitions = make([]float64, l.x.Rows)
	first := make([]float64, size)
	w, h := l.split(first)
	scalesW, scalesH := l.split(l.scales)
	setScales := func(scales []float64, ridge, sum float64) {
		floats.AddConst(math.Sqrt(l.unit/(ridge+curvaturePerCount*sum)), scales[:l.k])
		floats.AddConst(math.Sqrt(l.unit/(l.unit+sum)), scales[l.k:])
	}
	w.Copy(mixtures)
	for row, length := range l.lengths {
		setScales(scalesW.RawRowView(row), l.lambda, length)
	}
	rates := times(l.x.Transpose(), mixtures)
	normalizeColumns(rates)
	sum := floats.Sum(l.totals)
	for column, total := range l.totals {
		row := h.RawRowView(column)
		for t, rate := range rates.RawRowView(column) {
			row[t] = math.Log((rate*sum/total+smoothing)/(1+smoothing)) / l.sizes[column]
		}
		row[l.k] = offsets[column]
		setScales(scalesH.RawRowView(column), l.lambda*l.sizes[column], total)
	}
	floats.Div(first, l.scales)
	return first
}

// evaluate returns the objective and leaves its gradient in l.gradient.
func (l *exponentialLoss) evaluate(argument []float64) float64 {
	if slices.Equal(argument, l.argument) {
		return l.value
	}
	l.argument = append(l.argument[:0], argument...)
	w, h := l.split(floats.MulTo(l.point, argument, l.scales))
	for row := range l.x.Rows {
		w.Set(row, l.k, 1)
	}
	for column := range l.x.Cols {
		h.Set(column, l.k+1, 1)
	}
	slopeW, slopeH := l.split(l.gradient)
	var values [documentGroups]float64
	var slopes [documentGroups]*mat.Dense
	perGroup := max(rowsPerTask, (l.x.Rows+documentGroups-1)/documentGroups)
	parallel.Chunks(l.x.Rows, perGroup, func(from, to int) {
		values[from/perGroup], slopes[from/perGroup] = l.likelihood(w, h, slopeW, from, to)
	})
	l.value = l.constant + floats.Sum(values[:])
	slopeH.Zero()
	for _, slope := range slopes {
		if slope != nil {
			slopeH.Add(slopeH, slope)
		}
	}
	for row := range l.x.Rows {
		weights, slope := w.RawRowView(row), slopeW.RawRowView(row)
		l.value += addRidge(l.lambda, weights[:l.k], slope[:l.k])
		l.value += addRidge(l.lambda, weights[l.k+1:], slope[l.k+1:])
		slope[l.k] = 0
	}
	for column, size := range l.sizes {
		weights, slope := h.RawRowView(column), slopeH.RawRowView(column)
		l.value += addRidge(l.lambda*size, weights[:l.k], slope[:l.k])
		slope[l.k+1] = 0
	}
	floats.Mul(l.gradient, l.scales)
	return l.value
}

// addRidge returns λ/2 ‖weights‖² and adds its gradient to slope.
func addRidge(lambda float64, weights, slope []float64) float64 {
	linalg.Axpy(lambda, weights, slope)
	return lambda / 2 * linalg.Dot(weights, weights)
}

// likelihood returns the loss of documents [from, to) and its gradient in H, and fills their rows of slopeW.
func (l *exponentialLoss) likelihood(w, h, slopeW *mat.Dense, from, to int) (value float64, slopeH *mat.Dense) {
	batch := min(to-from, max(1, cellsPerBatch/l.x.Cols))
	buffer, scratch := make([]float64, batch*l.x.Cols), make([]float64, l.x.Cols)
	slopeH = mat.NewDense(l.x.Cols, width(h), nil)
	for ; from < to; from += batch {
		rows := min(batch, to-from)
		documents := rowRange(w, from, from+rows)
		residuals := mat.NewDense(rows, l.x.Cols, buffer[:rows*l.x.Cols])
		residuals.Mul(documents, h.T())
		for i := range rows {
			row, cells := from+i, residuals.RawRowView(i)
			value -= l.x.RowDot(row, cells)
			l.partitions[row] = l.partition(cells, scratch, l.lastSize(), l.lengths[row])
			value += l.partitions[row]
			l.x.AddRow(cells, -1, row)
		}
		rowRange(slopeW, from, from+rows).Mul(residuals, h)
		blas64.Gemm(blas.Trans, blas.NoTrans, 1, residuals.RawMatrix(), documents.RawMatrix(), 1, slopeH.RawMatrix())
	}
	return value, slopeH
}
