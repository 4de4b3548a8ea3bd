package rerank

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/parallel"
)

// byScore is the kernel with no similarity, which keeps score order.
func byScore() *Gaussian { return &Gaussian{Sigma: 1, ScoreWeight: 1} }

// grid starts with score order, which so wins when diversity does not help.
func grid() []*Gaussian {
	points := []*Gaussian{byScore()}
	for _, weight := range []float64{8, 2, 0.5, 0.125, 0.03} {
		for _, alpha := range []float64{0.4, 0.7, 0.9, 0.99} {
			for _, sigma := range []float64{0.25, 0.5, 1, 2} {
				points = append(points, &Gaussian{Alpha: alpha, Sigma: sigma, ScoreWeight: weight})
			}
		}
	}
	return points
}

// searchGrid returns the point with the highest cumulative gain.
func searchGrid(sessions []Session, window int, progress func(string)) *Gaussian {
	points := grid()
	totals, done := make([]float64, len(points)), 0
	replay := func(s Session) []float64 {
		gains := make([]float64, len(points))
		if slices.Contains(s.clicked, true) {
			s.Feed = s.memoized()
			for p, point := range points {
				gains[p] = s.gain(point.kernel(s.Feed), window)
			}
		}
		return gains
	}
	for gains := range parallel.Stream(slices.Values(sessions), replay) {
		floats.Add(totals, gains)
		if done++; done%100 == 0 {
			progress(fmt.Sprintf("replayed %d of %d feeds", done, len(sessions)))
		}
	}
	return points[floats.MaxIdx(totals)]
}

// table is content whose similarities were computed once.
type table struct {
	content
	n      int
	values []float64
}

func (t *table) similarity(i, j int) float64 { return t.values[i*t.n+j] }

// memoized returns a short feed with its similarities in a table, and a long one as it is.
func (f *Feed) memoized() *Feed {
	n := f.Len()
	if n > 1000 {
		return f
	}
	t := &table{f.content, n, make([]float64, n*n)}
	for i := range n {
		for j := range i {
			t.values[i*n+j] = f.content.similarity(i, j)
			t.values[j*n+i] = t.values[i*n+j]
		}
	}
	fast := *f
	fast.content = t
	return &fast
}
