package rerank

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/modelfile"
	"dppsum/internal/network"
	"dppsum/internal/rerank/simulated"
)

var figures = flag.Bool("figures", false, "print the gains that docs/rerank.md reports")

func simulatedLog(t testing.TB, field Field, feeds, items int, fatigue float64) []Session {
	world, log := simulated.New(string(field), 32, 1), make([]simulated.Session, feeds)
	for i := range log {
		log[i] = world.Session(items, fatigue)
	}
	sessions, err := ReadLog(inputOf("log", jsonLines(t, log)))
	if err != nil {
		t.Fatal(err)
	}
	return sessions
}

func fitted(t testing.TB, sessions []Session, method Method) *Model {
	m, err := Fit(sessions, FitOptions{Method: method, Window: DefaultWindow, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestDeepGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Feeds shorter and longer than the embedding take different routes.
	for _, s := range slices.Concat(simulatedLog(t, Vector, 2, 8, 1), simulatedLog(t, Tags, 1, 40, 1), simulatedLog(t, Text, 1, 90, 1)) {
		d := newDeep(s.Feed, random)
		weights := d.gather()
		gradient := make([]float64, len(weights))
		d.logLikelihood(s, gradient)
		for k := 0; k < len(weights); k += 1 + k/40 {
			const h = 1e-5
			weights[k] += h
			above := d.logLikelihood(s, nil)
			weights[k] -= 2 * h
			below := d.logLikelihood(s, nil)
			weights[k] += h
			if want := (above - below) / (2 * h); !(math.Abs(gradient[k]-want) <= 1e-5*(1+math.Abs(want))) {
				t.Fatalf("%s, weight %d: got %g, want %g", s.field, k, gradient[k], want)
			}
		}
	}
}

func TestDeepProbabilitiesSumToOne(t *testing.T) {
	const n = 7
	s, random := simulatedLog(t, Vector, 1, n, 1)[0], rand.New(rand.NewPCG(2, 2))
	d := newDeep(s.Feed, random)
	d.Embedding, d.Delta = network.NewSparse(32, 4, 3, 1, random), 0.1
	sum := 0.0
	for subset := range 1 << n {
		for i := range n {
			s.clicked[i] = subset>>i&1 == 1
		}
		sum += math.Exp(d.logLikelihood(s, nil))
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the probabilities sum to %g", sum)
	}
}

func TestDeepOrderMatchesDeterminants(t *testing.T) {
	s := simulatedLog(t, Vector, 1, 25, 1)[0]
	d := newDeep(s.Feed, rand.New(rand.NewPCG(3, 3)))
	rows, p := mat.NewDense(s.Len(), embeddingSize, nil), d.newPass()
	for i := range s.Len() {
		d.forward(rows.RawRowView(i), &p, s.Feed, i)
	}
	want := byDeterminants(s.Len(), 6, func(i, j int) float64 {
		if i == j {
			return mat.Dot(rows.RowView(i), rows.RowView(i)) + d.Delta
		}
		return mat.Dot(rows.RowView(i), rows.RowView(j))
	})
	if got := s.place(d.kernel(s.Feed), 1, 6, s.Len()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitBeatsScoreOrderAndSurvivesSaving(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a long log")
	}
	sessions := simulatedLog(t, Tags, 1200, 12, 0.1)
	for _, method := range []Method{Grid, Gramian} {
		m := fitted(t, sessions, method)
		if r := m.Training.Results[2]; r.Lift < r.Margin {
			t.Errorf("%s: no clear gain in %+v", method, m.Training.Results)
		}
		path := filepath.Join(t.TempDir(), "model.json")
		if err := modelfile.Write(path, m); err != nil {
			t.Fatal(err)
		}
		if loaded, err := LoadModel(path); err != nil || !reflect.DeepEqual(loaded, m) {
			t.Errorf("%s: the model changed on disk (%v)", method, err)
		}
	}
}

func TestGridKeepsScoreOrderWhenOnlyScoresAreClicked(t *testing.T) {
	sessions := simulatedLog(t, Tags, 50, 12, 1)
	for _, s := range sessions {
		for i := range s.clicked {
			s.clicked[i] = i < 3
		}
	}
	m := fitted(t, sessions, Grid)
	if got, want := m.Training.Results[2].Gain, round(1+1.0/2+1.0/3); m.Gaussian.Alpha != 0 || got != want {
		t.Errorf("learned %+v with gain %g, want no similarity and %g", m.Gaussian, got, want)
	}
}

func TestFitIsTheSameOnAnyNumberOfCores(t *testing.T) {
	if testing.Short() {
		t.Skip("trains two networks")
	}
	sessions := simulatedLog(t, Vector, 20, 4, 0.1)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := fitted(t, sessions, Gramian)
	runtime.GOMAXPROCS(3)
	if !reflect.DeepEqual(one, fitted(t, sessions, Gramian)) {
		t.Error("the models differ")
	}
}

func TestSimulatedGains(t *testing.T) {
	if !*figures {
		t.Skip("needs -figures")
	}
	for _, fatigue := range []float64{0.2, 1} {
		for _, field := range fields {
			sessions := simulatedLog(t, field, 5000, 20, fatigue)
			for _, method := range []Method{Grid, Gramian} {
				t.Logf("simulated log, fatigue %g", fatigue)
				m := fitted(t, sessions, method)
				if err := m.WriteReport(os.Stdout); err != nil {
					t.Fatal(err)
				}
				learned := m.Training.Results[2]
				if learned.Lift < -learned.Margin || fatigue < 1 && learned.Lift <= learned.Margin {
					t.Errorf("%s on %s: %+v", method, field, learned)
				}
			}
		}
	}
}

// Clicks follow the second score and ignore the first.
func TestDeepKernelLearnsFromAVectorOfScores(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var log strings.Builder
	for range 100 {
		var items []string
		for range 6 {
			second := random.Float64()
			items = append(items, fmt.Sprintf(`{"scores": [%g, %g], "vector": [%g, %g], "clicked": %t}`,
				random.Float64(), 1000*second, random.NormFloat64(), random.NormFloat64(), second > 0.7))
		}
		fmt.Fprintf(&log, `{"items": [%s]}`+"\n", strings.Join(items, ","))
	}
	sessions, err := ReadLog(inputOf("log", strings.NewReader(log.String())))
	if err != nil {
		t.Fatal(err)
	}
	m := fitted(t, sessions, Gramian)
	results := m.Training.Results
	if results[2].Gain < 1.4*results[0].Gain {
		t.Errorf("little was learned: %+v", results)
	}
	_, err = feedOf(t, simulated.New("vector", 2, 1).Feed(3)).Order(Options{Count: 3, Diversity: DefaultDiversity, Model: m})
	if err == nil || !strings.Contains(err.Error(), "reads 2 scores") {
		t.Errorf("a feed with one score gives %v", err)
	}
}

func TestGridSearchIsBoundedByTheWindow(t *testing.T) {
	for _, n := range []int{100, 1000} {
		s := simulatedLog(t, Vector, 1, n, 0.2)[0]
		counter := &counting{content: s.content}
		s.content = counter
		s.gain(grid()[1].kernel(s.Feed), 1, DefaultWindow, scoredPlaces(DefaultWindow))
		if counter.calls.Load() > int64(2*n*DefaultWindow) {
			t.Errorf("%d comparisons for %d items", counter.calls.Load(), n)
		}
	}
}
