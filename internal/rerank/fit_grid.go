package rerank

import (
	"fmt"
	"math"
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

// reportEvery is how many feeds are replayed between reports of progress.
const reportEvery = 100

// searchGrid returns the point with the highest cumulative gain.
func searchGrid(sessions []Session, window int, progress func(string)) *Gaussian {
	points := grid()
	totals, done := make([]float64, len(points)), 0
	replay := func(s Session) []float64 {
		gains := make([]float64, len(points))
		if slices.Contains(s.clicked, true) {
			s.Feed = s.memoized()
			for p, point := range points {
				gains[p] = s.gain(point.kernel(s.Feed), 1, window, scoredPlaces(window))
			}
		}
		return gains
	}
	for gains := range parallel.Stream(slices.Values(sessions), replay) {
		floats.Add(totals, gains)
		done++
		if done%reportEvery == 0 {
			progress(fmt.Sprintf("replayed %d of %d feeds", done, len(sessions)))
		}
	}
	return points[floats.MaxIdx(totals)]
}

// memo is content that keeps the similarities it was asked for. The points of
// the grid pick mostly the same items, so it holds a row for only a few.
type memo struct {
	content
	rows [][]float64 // NaN where not yet known
}

func (m *memo) similarity(pick, i int) float64 {
	if m.rows[pick] == nil {
		m.rows[pick] = slices.Repeat([]float64{math.NaN()}, len(m.rows))
	}
	row := m.rows[pick]
	if math.IsNaN(row[i]) {
		row[i] = m.content.similarity(pick, i)
	}
	return row[i]
}

// memoized returns the feed with a memo. The result is for one goroutine. A feed
// of more than one section stays as it is, which bounds the memory.
func (f *Feed) memoized() *Feed {
	if f.Len() > sectionSize {
		return f
	}
	fast := *f
	fast.content = &memo{f.content, make([][]float64, f.Len())}
	return &fast
}
