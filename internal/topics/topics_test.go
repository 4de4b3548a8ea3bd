package topics

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestEachMethodRecoversPlantedTopics(t *testing.T) {
	const k = 5
	for _, method := range Methods() {
		for seed := range uint64(3) {
			x, opts := planted(200, k, seed), Options{K: k, Seed: seed}
			m := mustFit(t, method, x, opts)
			taken := map[int]bool{}
			for d, main := range m.Main {
				if taken[main] = true; main != m.Main[d%k] {
					t.Fatalf("%s, seed %d: document %d has topic %d, not %d", method, seed, d, main, m.Main[d%k])
				}
			}
			if len(taken) != k || taken[-1] {
				t.Fatalf("%s, seed %d: the main topics are %v", method, seed, taken)
			}
			for truth, topic := range m.Main[:k] {
				words := m.TopWords(topic, 20)
				for _, word := range words {
					if word.Index/wordsPerTopic != truth || len(words) != 20 {
						t.Fatalf("%s, seed %d: planted topic %d has the words %v", method, seed, truth, words)
					}
				}
				checkClose(t, method+" share", m.Shares[topic], 1.0/k, 0.05)
			}
		}
	}
}

func TestObjectivesNeverRise(t *testing.T) {
	for _, method := range Methods()[3:] {
		for seed := range uint64(6) {
			// More or fewer topics than were planted leave the fit real work to do.
			m := mustFit(t, method, planted(90, 6, seed), Options{K: 3 + 2*int(seed), Seed: seed})
			if len(m.Trace) < 2 || m.Trace[len(m.Trace)-1] >= m.Trace[0] {
				t.Errorf("%s, seed %d: no descent in %v", method, seed, m.Trace)
			}
			for i := 1; i < len(m.Trace); i++ {
				if !(m.Trace[i] <= m.Trace[i-1]*(1+1e-12)) {
					t.Errorf("%s, seed %d: step %d went from %.12g to %.12g", method, seed, i, m.Trace[i-1], m.Trace[i])
				}
			}
		}
	}
}

func TestSameResultOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	x := planted(600, 12, 1)
	for _, method := range Methods() {
		runtime.GOMAXPROCS(1)
		alone := mustFit(t, method, x, Options{K: 12})
		runtime.GOMAXPROCS(5)
		if !reflect.DeepEqual(alone, mustFit(t, method, x, Options{K: 12})) {
			t.Errorf("%s depends on the number of cores", method)
		}
	}
}

func TestKAboveTheRankAndEmptyDocuments(t *testing.T) {
	x := mat.NewDense(7, 5, []float64{
		4, 8, 0, 0, 0,
		0, 0, 0, 0, 0,
		0, 0, 0, 9, 3,
		2, 4, 0, 0, 0,
		0, 0, 0, 6, 2,
		3, 6, 0, 0, 0,
		0, 0, 0, 0, 0,
	})
	for _, method := range Methods() {
		m := mustFit(t, method, x, Options{K: 40})
		if len(m.Shares) != 2 || width(m.Words) != 2 || !finite(m.Documents) || !finite(m.Words) || math.IsNaN(m.Objective-m.Objective) {
			t.Errorf("%s: %+v", method, m)
		}
		if m.Main[1] != -1 || m.Main[0] == m.Main[2] {
			t.Errorf("%s: the main topics are %v", method, m.Main)
		}
		checkClose(t, method+" shares", floats.Sum(m.Shares), 1, 1e-12)
	}
}

func TestUnitsOfTheValuesDoNotMatter(t *testing.T) {
	for _, method := range Methods() {
		want := mustFit(t, method, planted(60, 3, 1), Options{K: 3})
		for _, scale := range []float64{1e-40, 1e40} {
			x := planted(60, 3, 1)
			x.Scale(scale, x)
			m := mustFit(t, method, x, Options{K: 3})
			// The priors of lda are counts, so it need only stay finite.
			if !finite(m.Words) || math.IsNaN(m.Objective-m.Objective) || method != "lda" && !floats.EqualApprox(m.Shares, want.Shares, 0.01) {
				t.Errorf("%s times %g: shares %v, want %v; objective %g", method, scale, m.Shares, want.Shares, m.Objective)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		method string
		values []float64
		opts   Options
		want   string
	}{
		{"nmf", []float64{1, 2, -3, 4}, Options{K: 1}, "row 2, column 1 is -3, and nmf takes no negative values"},
		{"lda", []float64{1, -2, 3, 4}, Options{K: 1}, "no negative values"},
		{"lsi", []float64{1, 2, math.NaN(), 4}, Options{K: 1}, "must be finite"},
		{"lsi", []float64{1e-200, 0, 0, 0}, Options{K: 1}, "scale the matrix"},
		{"lsi", []float64{0, 0, 0, 0}, Options{K: 1}, "all zeros"},
		{"lsi", []float64{1, 2, 3, 4}, Options{}, "the range is 1 to 500"},
		{"ppca", []float64{0.1, 0.7, 0.1, 0.7}, Options{K: 1}, "needs documents that differ"},
		{"nuclear", []float64{1, 2, 3, 4}, Options{K: 1, Lambda: 6}, "λ = 6 leaves none"},
		{"sparse", []float64{1, 2, 3, 4}, Options{K: 1, Lambda: 6}, "λ = 6 leaves none"},
		{"stc", []float64{1, 2, 3, 4}, Options{K: 1, Lambda: 600}, "λ = 600 leaves none"},
		{"pca", []float64{1, 2, 3, 4}, Options{K: 1}, "unknown method"},
	} {
		x := sparseOf(mat.NewDense(2, 2, c.values))
		_, err := Fit(c.method, x, x, c.opts)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(c.want, "none") && !errors.Is(err, ErrNoTopics) {
			t.Errorf("%s of %v: got %v, want %s", c.method, c.values, err, c.want)
		}
	}
}

func TestAMatrixTooLargeToFactorizeIsRefused(t *testing.T) {
	x := sparseOf(mat.NewDense(40, 1, floats.Span(make([]float64, 40), 1, 2)))
	x.Cols = 1 << 24
	if _, err := Fit("lsi", x, x, Options{K: 20}); err == nil || !strings.Contains(err.Error(), "allows 15 topics") {
		t.Errorf("got %v", err)
	}
}

func TestSmallAwkwardMatrices(t *testing.T) {
	if testing.Short() {
		t.Skip("fits a thousand models")
	}
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 3))
		dense, filled, spread := mat.NewDense(1+random.IntN(14), 1+random.IntN(14), nil), random.Float64(), 4*float64(random.IntN(3))
		dense.Apply(func(int, int, float64) float64 {
			return math.Floor(random.Float64()+filled) * math.Exp(spread*random.NormFloat64())
		}, dense)
		x, opts := sparseOf(dense), Options{K: 1 + random.IntN(12), Seed: seed}
		for _, method := range Methods() {
			m, err := Fit(method, x, x, opts)
			if errors.Is(err, ErrNoTopics) && (len(x.Value) == 0 || method == "ppca" || method == "nuclear") {
				continue
			}
			if err != nil || !finite(m.Documents) || !finite(m.Words) || math.IsNaN(m.Objective-m.Objective) {
				t.Fatalf("%s, seed %d: %+v, %v", method, seed, m, err)
			}
			for i := 1; i < len(m.Trace); i++ {
				if !(m.Trace[i] <= m.Trace[i-1]*(1+1e-9)) {
					t.Errorf("%s, seed %d: step %d went from %.12g to %.12g", method, seed, i, m.Trace[i-1], m.Trace[i])
				}
			}
		}
	}
}

func BenchmarkFit(b *testing.B) {
	x := sparseOf(planted(3000, 100, 1))
	for _, method := range Methods() {
		b.Run(method, func(b *testing.B) {
			for b.Loop() {
				if _, err := Fit(method, x, x, Options{K: 20}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
