package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func normalRows(n int, shift float64) (rows []figures, column []float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for range n {
		x := shift + random.NormFloat64()
		rows, column = append(rows, figures{x}), append(column, x)
	}
	return rows, column
}

func TestIntervalAgreesWithTheNormalOne(t *testing.T) {
	rows, column := normalRows(400, 5)
	centre, deviation := stat.MeanStdDev(column, nil)
	reach := 1.96 * deviation / 20
	low, high := interval(rows)
	if math.Abs(low[0]-(centre-reach)) > 0.15*reach || math.Abs(high[0]-(centre+reach)) > 0.15*reach {
		t.Errorf("got [%g, %g], want %g ± %g", low[0], high[0], centre, reach)
	}
}

func TestPairedTestAgreesWithStudents(t *testing.T) {
	for _, shift := range []float64{0, 0.1, 0.2} {
		rows, column := normalRows(150, shift)
		centre, deviation := stat.MeanStdDev(column, nil)
		want := 2 * distuv.StudentsT{Sigma: 1, Nu: 149}.Survival(math.Abs(centre)/deviation*math.Sqrt(150))
		if got := pValues(rows)[0]; math.Abs(got-want) > 0.015 {
			t.Errorf("shift %g: got %g, want %g", shift, got, want)
		}
	}
}

func TestPairedTestIsExactForFewClusters(t *testing.T) {
	// Of the sums ±1 ±2 ±3, four reach 4 in size; zeros always tie.
	if p := pValues([]figures{{-1, 1}, {2, 2}, {3, 3}}); p[0] != 0.5 || p[1] != 0.25 || p[2] != 1 {
		t.Errorf("got %v", p)
	}
	if p := pValues(slices.Repeat([]figures{{1}}, 200))[0]; p != 1./(1<<flipBits) {
		t.Errorf("the least p is %g", p)
	}
}
