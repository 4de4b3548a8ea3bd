package learn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
)

// Method names what is learned, and how.
type Method string

// The methods. The first three learn every entry; the others learn a few parameters of a kernel on points.
const (
	LBFGS           Method = "lbfgs"
	Picard          Method = "picard"
	EM              Method = "em"
	Gaussian        Method = "gaussian"
	GaussianQuality Method = "gaussian-quality"
	Polynomial      Method = "polynomial"
)

// NeedsPoints reports whether the method is one of the parametric families.
func (m Method) NeedsPoints() bool { return m != LBFGS && m != Picard && m != EM }

// Empties says whether the empty sets in the data are as frequent as they were drawn.
type Empties string

// The choices.
const (
	GuessEmpties Empties = "auto" // they are, unless the data has none or hardly any
	KeepEmpties  Empties = "keep"
	DropEmpties  Empties = "drop" // fit and score given a set that is not empty
)

const (
	// MaxFullItems bounds a kernel that is learned whole: a step takes time cubic in the items.
	MaxFullItems = 5000
	// maxFactorEntries bounds the items times the rank. L-BFGS holds about 35 copies of them.
	maxFactorEntries = 1 << 24
	// MaxRank bounds the work for each item, which grows with its square.
	MaxRank = 1000
	// MaxDegree is the highest degree of a polynomial kernel.
	MaxDegree = 10
)

// ErrTooManyItems is a ground set that only a kernel of low rank can be learned on.
var ErrTooManyItems = fmt.Errorf("past the limit of %d items for a full kernel", MaxFullItems)

// Options steer Fit.
type Options struct {
	Method   Method
	Items    int           // the size of the ground set; 0 for one more than the highest index
	Rank     int           // for LBFGS: learn a diagonal plus this rank; 0 for a full kernel
	Points   linalg.Matrix // a row for each item, for the parametric families
	Degree   int           // of the polynomial; 0 for the likeliest
	Steps    int           // the most steps of one climb
	Empties  Empties
	NoShrink bool
	Draws    int // of the Metropolis chain
	Seed     uint64
	Progress func(status string)
}

// Result is a kernel learned from all the subsets, and how well the same
// method did on some of them when it had learned from the rest.
type Result struct {
	Method Method
	// Kernel is the likelihood kernel, in the form dpp.Likelihood or dpp.LowRank.
	Kernel          linalg.Matrix
	Form            dpp.Form
	Subsets, Empty  int
	NonEmpty        bool // all is given a set that is not empty
	OnlySize        int  // the size of every subset, if they have just one
	All, HeldOut    Score
	Unshrunk        float64 // the mean log-likelihood of all the subsets before shrinking
	HeldOutSubsets  int
	Steps           int     // of the longest climb
	Unfinished      bool    // a climb reached Options.Steps
	Keep            float64 // the factor on K off its diagonal
	Degree          int
	Parameters      []Parameter
	Draws           int
	AcceptanceShare float64
}

// Score is a mean log-likelihood beside that of independent items. Margin is
// half the width of the 95% interval of their difference.
type Score struct{ Kernel, Independent, Margin float64 }

// Fit learns a kernel from subsets, each in rising order. An error counts them from 1, as lines.
func Fit(subsets [][]int, opts Options) (*Result, error) {
	n, err := groundSize(subsets, opts)
	if err == nil && opts.Method.NeedsPoints() {
		err = checkDistinct(opts.Points, subsets)
	}
	if err != nil {
		return nil, err
	}
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	r := &Result{Method: opts.Method, Subsets: len(subsets), Keep: 1}
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	all := r.shuffledSample(n, subsets, opts.Empties, random)
	training, heldOut := all.split()

	var trained, final kernel
	if opts.Method.NeedsPoints() {
		trained, final, err = r.fitFamily(training, all, opts, random)
		if err != nil {
			return nil, err
		}
	} else {
		trained, final = r.fitEntries(training, all, opts, random)
	}
	r.All = all.score(final, all.independent())
	if heldOut != nil {
		r.HeldOutSubsets = len(heldOut.all)
		r.HeldOut = heldOut.score(trained, training.independent())
	}
	switch l := final.(type) {
	case dense:
		r.Kernel, r.Form = l.Matrix, dpp.Likelihood
	case factored:
		r.Kernel, r.Form = l.Matrix(), dpp.LowRank
	}
	return r, nil
}

// Empty sets are taken for stray blank lines if they are at most strayLines, or at
// most strayShare of what independent items would give. A true DPP may give as few,
// and then loses little: a fit given a non-empty set is right for any DPP.
const strayShare, strayLines = 0.1, 2

// shuffledSample also decides what the empty sets mean, and notes what it found.
func (r *Result) shuffledSample(n int, subsets [][]int, empties Empties, random *rand.Rand) *sample {
	filled := slices.DeleteFunc(slices.Clone(subsets), func(subset []int) bool { return len(subset) == 0 })
	r.Empty = len(subsets) - len(filled)
	expected := float64(len(subsets))
	for _, rate := range newSample(n, subsets).rates() {
		expected *= 1 - rate
	}
	r.NonEmpty = empties == DropEmpties || empties != KeepEmpties && float64(r.Empty) <= max(strayLines, strayShare*expected)
	kept := slices.Clone(subsets)
	if r.NonEmpty {
		kept = filled
	}
	if !slices.ContainsFunc(kept, func(subset []int) bool { return len(subset) != len(kept[0]) }) {
		r.OnlySize = len(kept[0])
	}
	random.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	s := newSample(n, kept)
	s.nonEmpty = r.NonEmpty
	return s
}

func (s *sample) score(l, independent kernel) Score {
	gains, base := s.logProbabilities(l), s.logProbabilities(independent)
	score := Score{Kernel: linalg.Dot(s.shares, gains), Independent: linalg.Dot(s.shares, base)}
	floats.Sub(gains, base)
	floats.AddConst(score.Independent-score.Kernel, gains)
	floats.Mul(gains, gains)
	freedom := max(1, float64(len(s.all)-1))
	score.Margin = distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(linalg.Dot(s.shares, gains)/freedom)
	return score
}

func groundSize(subsets [][]int, opts Options) (int, error) {
	n, highest := opts.Items, -1
	if opts.Method.NeedsPoints() {
		n = opts.Points.Rows
	}
	for t, subset := range subsets {
		if len(subset) > 0 {
			highest = max(highest, subset[len(subset)-1])
		}
		if n > 0 && highest >= n {
			return 0, fmt.Errorf("line %d has item %d, but the %d items are numbered from 0 to %d", t+1, highest, n, n-1)
		}
	}
	n = max(n, highest+1)
	switch {
	case highest < 0:
		return 0, errors.New("no subset has an item to learn from")
	case opts.Rank == 0 && n > MaxFullItems:
		return 0, fmt.Errorf("%d items are %w", n, ErrTooManyItems)
	case opts.Rank > 0 && n > maxFactorEntries/opts.Rank:
		return 0, fmt.Errorf("%d items at rank %d are past the limit of %d numbers to learn", n, opts.Rank, maxFactorEntries)
	}
	return n, nil
}
