package rerank

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"dppsum/internal/parallel"
)

// Method names a way to learn from clicks.
type Method string

// The methods.
const (
	Grid    Method = "grid" // the Gaussian kernel, by grid search on the cumulative gain
	Gramian Method = "deep" // the deep kernel, by maximum likelihood
)

// FitOptions steer Fit.
type FitOptions struct {
	Method   Method
	Window   int
	Seed     uint64
	Progress func(status string)
}

// Training records how a model was learned and how it did on held-out feeds.
type Training struct {
	Method  Method   `json:"method"`
	Seed    uint64   `json:"seed"`
	Feeds   int      `json:"feeds"`
	HeldOut int      `json:"held_out"`
	Results []Result `json:"results,omitempty"` // score order, the default flags, the model
}

// Result is the mean cumulative gain of one way to order, and its difference
// from score order with the half-width of a paired 95% interval.
type Result struct {
	Order  string  `json:"order"`
	Gain   float64 `json:"gain"`
	Lift   float64 `json:"lift"`
	Margin float64 `json:"margin"`
}

// One feed in heldOutEvery is held out, if that makes at least two.
const heldOutEvery = 5

// Fit learns a model from most of the sessions and measures it on the rest.
func Fit(sessions []Session, opts FitOptions) (*Model, error) {
	if opts.Method == Gramian {
		if err := checkDeepInputs(sessions); err != nil {
			return nil, err
		}
	}
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	sessions = slices.Clone(sessions)
	random.Shuffle(len(sessions), func(i, j int) { sessions[i], sessions[j] = sessions[j], sessions[i] })
	held := len(sessions) / heldOutEvery
	if held < 2 {
		held = 0
	}
	heldOut, training := sessions[:held], sessions[held:]
	if !slices.ContainsFunc(training, func(s Session) bool { return slices.Contains(s.clicked, true) }) {
		return nil, errors.New(`no clicks to learn from: mark an item with "clicked": true`)
	}
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	m := &Model{
		Header: header(firstVersion), Field: training[0].field, Window: opts.Window,
		Training: &Training{Method: opts.Method, Seed: opts.Seed, Feeds: len(training), HeldOut: held},
	}
	if opts.Method == Gramian {
		m.Version = deepVersion
		m.Deep = fitDeep(training, opts.Window, random, opts.Progress)
	} else {
		m.Gaussian = searchGrid(training, opts.Window, opts.Progress)
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("the fit diverged: %w", err)
	}
	if held > 0 {
		m.Training.Results = compare(heldOut, m)
	}
	return m, nil
}

// scoredPlaces is how many places count toward the gain: the first window, and
// no fewer than a default one. Replaying the rest would take quadratic time.
func scoredPlaces(window int) int { return max(window, DefaultWindow) }

// gain is the sum of 1/rank over the clicked items in the first places, in the
// order that the kernel gives with its log qualities times weight.
func (s Session) gain(k kernel, weight float64, window, places int) float64 {
	sum := 0.0
	for place, i := range s.place(k, weight, window, min(places, s.Len())) {
		if s.clicked[i] {
			sum += 1 / float64(place+1)
		}
	}
	return sum
}

func compare(sessions []Session, m *Model) []Result {
	gainsOf := func(kernelOf func(*Feed) kernel, window int) []float64 {
		gains := make([]float64, len(sessions))
		parallel.For(len(sessions), func(i int) {
			gains[i] = sessions[i].gain(kernelOf(sessions[i].Feed), 1, window, scoredPlaces(m.Window))
		})
		return gains
	}
	base := gainsOf(byScore().kernel, m.Window)
	quantile := distuv.StudentsT{Sigma: 1, Nu: float64(len(sessions) - 1)}.Quantile(0.975)
	result := func(name string, gains []float64) Result {
		mean := stat.Mean(gains, nil)
		lifts := floats.SubTo(make([]float64, len(gains)), gains, base)
		lift, deviation := stat.MeanStdDev(lifts, nil)
		return Result{name, round(mean), round(lift), round(quantile * deviation / math.Sqrt(float64(len(gains))))}
	}
	learned := m.Gaussian.kernel
	if m.Deep != nil {
		learned = m.Deep.kernel
	}
	return []Result{
		result("score order", base),
		result("default flags", gainsOf(func(f *Feed) kernel { return defaultKernel(f, DefaultDiversity) }, DefaultWindow)),
		result("this model", gainsOf(learned, m.Window)),
	}
}

// round keeps a model file short.
func round(x float64) float64 { return math.Round(x*1e5) / 1e5 }
