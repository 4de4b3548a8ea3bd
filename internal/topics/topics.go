// Package topics factorizes a sparse matrix X, documents by words, as W Hᵀ.
// It knows no text. The methods differ only in their loss and in what they ask
// of W and H; all take memory linear in the non-zeros and the factors.
package topics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
)

// Limits on a factorization.
const (
	MaxTopics = 500
	// maxEntries bounds the numbers in the factors and the SVD's first basis: 2 GiB.
	maxEntries = 1 << 28
	// The largest magnitude must lie within this factor of 1, since the SVD takes its fourth power.
	maxScale = 1e50
)

// ErrNoTopics means that the method finds nothing in the matrix to factorize.
var ErrNoTopics = errors.New("no topics to find")

// Options steer Fit.
type Options struct {
	// K is the number of topics. Fewer come back when the matrix has a lower
	// rank or a penalty leaves some unused.
	K int
	// Lambda weighs the penalty of a method that has one; 0 takes its default.
	Lambda float64
	Seed   uint64
	// Progress, if set, hears the objective after each step of an iterative method.
	Progress func(step int, objective float64)
	// SubspaceOnly skips the rotation that makes topics readable, for a caller that needs only Axes.
	SubspaceOnly bool

	// rough trades the last digits, and factors that read well, for speed.
	rough bool
}

// method is one member of the family.
type method struct {
	name      string
	objective string
	fit       func(*problem) *Model
	encoder   func(*Model) encoder
	traits    traits
}

type traits uint8

const (
	readsCounts  traits = 1 << iota // it models counts, not weights
	nonNegative                     // it takes no negative value
	penalized                       // it has a Lambda
	overcomplete                    // it may have more topics than the matrix has columns
	rotatable                       // turning both factors alike changes nothing
	skipsEmpty                      // empty rows and columns add nothing to its objective
	exponential                     // it is a member of exponential-family PCA
)

var family = [...]method{
	{"lsi", "Frobenius norm of the residual", fitLSI, projectionEncoder, rotatable | skipsEmpty},
	{"ppca", "negative log-likelihood per document", fitPPCA, projectionEncoder, rotatable},
	{"nuclear", "half the squared residual plus λ times the nuclear norm", fitNuclear, projectionEncoder, rotatable | penalized | skipsEmpty},
	{"poisson", "Poisson loss plus the ridge penalty", fitPoisson, poissonEncoder, exponential | readsCounts | nonNegative | rotatable | penalized},
	{"bernoulli", "logistic loss plus the ridge penalty", fitBernoulli, bernoulliEncoder, exponential | readsCounts | nonNegative | rotatable | penalized},
	{"nmf", "Frobenius norm of the residual", fitNMF, nmfEncoder, nonNegative | skipsEmpty},
	{"nmf-kl", "generalized Kullback-Leibler divergence", fitKL, klEncoder, nonNegative | skipsEmpty},
	{"plsi", "negative log-likelihood", fitPLSI, plsiEncoder, readsCounts | nonNegative | skipsEmpty},
	{"lda", "perplexity by the variational bound", fitLDA, ldaEncoder, readsCounts | nonNegative},
	{"sparse", "half the squared residual plus λ times the codes' L1 norm", fitSparse, sparseEncoder, penalized | overcomplete},
	{"stc", "Poisson loss of the word codes plus their penalties", fitSTC, stcEncoder, readsCounts | nonNegative | penalized},
}

// Methods names the factorizations.
func Methods() []string {
	names := make([]string, len(family))
	for i, m := range family {
		names[i] = m.name
	}
	return names
}

// Penalized reports whether the named method uses Options.Lambda.
func Penalized(name string) bool {
	m, err := lookUp(name)
	return err == nil && m.has(penalized)
}

// MostTopics returns the largest K that the limits allow for a matrix of this shape.
func MostTopics(x *linalg.Sparse) int {
	side := min(x.Rows, x.Cols)
	return min(MaxTopics, (maxEntries-side*spareBasis)/max(1, x.Rows+x.Cols+side*basisPerTopic))
}

func (m method) has(t traits) bool { return m.traits&t != 0 }

// input picks the weighting that the method models.
func (m method) input(counts, weighted *linalg.Sparse) *linalg.Sparse {
	if m.has(readsCounts) {
		return counts
	}
	return weighted
}

func lookUp(name string) (method, error) {
	at := slices.IndexFunc(family[:], func(m method) bool { return m.name == name })
	if at < 0 {
		return method{}, fmt.Errorf("unknown method %q", name)
	}
	return family[at], nil
}

// Fit factorizes counts or weighted, whichever the method models. They are two
// weightings of the same entries, and may be the same matrix; neither is
// changed. Topics come in order of their shares. The result is the same on any
// number of cores.
func Fit(name string, counts, weighted *linalg.Sparse, opts Options) (*Model, error) {
	m, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	x := m.input(counts, weighted)
	if opts.K < 1 || opts.K > MaxTopics {
		return nil, fmt.Errorf("%d topics were asked for; the range is 1 to %d", opts.K, MaxTopics)
	}
	if err := m.checkValues(x); err != nil {
		return nil, err
	}
	opts.K = min(opts.K, x.Rows)
	if !m.has(overcomplete) {
		opts.K = min(opts.K, x.Cols)
	}
	if opts.K > MostTopics(x) {
		return nil, fmt.Errorf("the limit on memory allows %d topics of a %d × %d matrix, not %d", max(0, MostTopics(x)), x.Rows, x.Cols, opts.K)
	}
	model := m.run(x, weighted, opts)
	switch {
	case model != nil:
		return model, nil
	case opts.Lambda > 0:
		return nil, fmt.Errorf("%w: λ = %g leaves none; try a smaller one", ErrNoTopics, opts.Lambda)
	default:
		return nil, fmt.Errorf("%w: %s needs documents that differ", ErrNoTopics, name)
	}
}

// run returns nil if the method finds no topic.
func (m method) run(x, weighted *linalg.Sparse, opts Options) *Model {
	o, mostlyEmpty := occupancyOf(x)
	if mostlyEmpty && m.has(skipsEmpty) {
		opts.K = min(opts.K, len(o.rows), len(o.columns))
		model := m.run(o.compact(x), o.compact(weighted), opts)
		if model != nil {
			o.expand(model)
		}
		return model
	}
	model := m.fit(newProblem(x, weighted, opts))
	if model == nil {
		return nil
	}
	model.Method, model.ObjectiveName = m.name, m.objective
	if m.has(rotatable) && !opts.SubspaceOnly {
		model.rotate()
	}
	model.arrange(x, !m.has(rotatable))
	if len(model.Shares) == 0 {
		return nil
	}
	return model
}

// CheckValues returns an error if x has a value that the named method cannot take, or only zeros.
func CheckValues(name string, x *linalg.Sparse) error {
	m, err := lookUp(name)
	if err != nil {
		return err
	}
	return m.checkValues(x)
}

func (m method) checkValues(x *linalg.Sparse) error {
	largest := 0.0
	for row := range x.Rows {
		columns, values := x.Row(row)
		for k, value := range values {
			size := math.Abs(value)
			if !(size <= maxScale) {
				return fmt.Errorf("row %d, column %d is %g; values must be finite and at most %g in size", row+1, columns[k]+1, value, maxScale)
			}
			if value < 0 && m.has(nonNegative) {
				return fmt.Errorf("row %d, column %d is %g, and %s takes no negative values; lsi, ppca, nuclear and sparse do", row+1, columns[k]+1, value, m.name)
			}
			if size > largest {
				largest = size
			}
		}
	}
	if largest == 0 {
		return fmt.Errorf("%w: the matrix is all zeros", ErrNoTopics)
	}
	if largest < 1/maxScale {
		return fmt.Errorf("the largest value is %g in size; scale the matrix to above %g", largest, 1/maxScale)
	}
	return nil
}

// isEmpty reports whether a row of x holds only zeros.
func isEmpty(x *linalg.Sparse, row int) bool {
	_, values := x.Row(row)
	return len(values) == 0 || values[0] == 0 && floats.Norm(values, 1) == 0
}
