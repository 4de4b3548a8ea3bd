package matrixfile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
)

const marketBanner = "%%MatrixMarket matrix coordinate real general\n"

var marketForms = []struct {
	name, text string
	want       []float64 // two rows
}{
	{"plain", marketBanner + "% note\n2 3 2\n1 3 1.5\n2 1 -2e1\n", []float64{0, 0, 1.5, -20, 0, 0}},
	{"untidy", "\r\n%%matrixmarket MATRIX Coordinate Real General \r\n\r\n 2\t2  2\r\n\t2  2\t+4 \r\n\r\n% x\r\n1 1 .5", []float64{0.5, 0, 0, 4}},
	{"old Mac line ends", strings.ReplaceAll(marketBanner, "\n", "\r") + "2 1 1\r2 1 3\r", []float64{0, 3}},
	{"repeats and zeros", marketBanner + "2 2 4\n1 2 1\n2 2 0\n1 1 5\n1 2 2\n", []float64{5, 3, 0, 0}},
	{"pattern", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n2 1", []float64{0, 1, 1, 0}},
	{"symmetric", "%%MatrixMarket matrix coordinate integer symmetric\n2 2 2\n1 1 7\n2 1 3\n", []float64{7, 3, 3, 0}},
	{"array", "%%MatrixMarket matrix array real general\n2 3\n1\n2\n0\n4\n5\n6", []float64{1, 0, 5, 2, 4, 6}},
	{"symmetric array", "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n", []float64{1, 2, 2, 3}},
	{"skew array", "%%MatrixMarket matrix array real skew-symmetric\n2 2\n4\n", []float64{0, -4, 4, 0}},
}

func TestMatrixMarketForms(t *testing.T) {
	for _, form := range marketForms {
		m, err := ParseMatrixMarket(form.text)
		if err != nil || !mat.Equal(denseOf(m), mat.NewDense(2, len(form.want)/2, form.want)) || slices.Contains(m.Value, 0) {
			t.Errorf("%s: %v, %v", form.name, m, err)
		}
	}
}

func TestMatrixMarketErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":             "line 1: the file ends",
		"1,2,3\n4,5,6": "line 1: not a Matrix Market file",
		"%%MatrixMarket matrix coordinate complex general\n":      `line 1: "complex" is not supported`,
		"%%MatrixMarket matrix array real symmetric\n2 3\n":       "line 2: a symmetric matrix must be square",
		"%%MatrixMarket matrix array real general\n999999 999999": "promises 999998000001 entries",
		marketBanner + "2 2\n":                                    "line 2: expected the numbers of rows",
		marketBanner + "2000000000 2 0\n":                         "over the limit",
		marketBanner + "2 2 2\n1 1 1\n":                           "line 2 promises 2 entries, but the file has 1",
		marketBanner + "2 2 1\n\n0 1 1\n":                         `line 4: "0 1 1" lies outside`,
		marketBanner + "2 2 1\n1 18446744073709551617 1\n":        "lies outside",
		marketBanner + "2 2 1\n1 1\n":                             "line 3: expected a row",
		marketBanner + "2 2 1\n1 1.5 1\n":                         "line 3: expected a row",
		marketBanner + "2 2 1\n1 1 1,5\n":                         `line 3: "1,5" is not a finite number`,
		marketBanner + "2 2 1\n1 1 NaN\n":                         "not a finite number",
		marketBanner + "2 2 1\n1 1 1e999\n":                       "not a finite number",
	} {
		if _, err := ParseMatrixMarket(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func denseOf(m *linalg.Sparse) *mat.Dense {
	dense := mat.NewDense(m.Rows, m.Cols, nil)
	for row := range m.Rows {
		m.AddRow(dense.RawRowView(row), 1, row)
	}
	return dense
}

// scattered returns a matrix of which about half is zero.
func scattered(random *rand.Rand, rows, cols int) *mat.Dense {
	m := mat.NewDense(rows, cols, nil)
	m.Apply(func(int, int, float64) float64 { return max(0, random.NormFloat64()) }, m)
	return m
}

func marketText(m *mat.Dense, between string) string {
	var body strings.Builder
	rows, cols := m.Dims()
	entries := 0
	for row := range rows {
		for column, value := range slices.Backward(m.RawRowView(row)) {
			if value != 0 {
				fmt.Fprintln(&body, row+1, column+1, value)
				entries++
			}
		}
		body.WriteString(between)
	}
	return fmt.Sprintln(marketBanner, rows, cols, entries) + body.String()
}

func TestMatrixMarketOfManyPieces(t *testing.T) {
	want := scattered(rand.New(rand.NewPCG(1, 1)), 400, 200)
	text := marketText(want, "\n% a row ends\n")
	got, err := ParseMatrixMarket(text)
	if err != nil || len(text) < 3*marketPieceBytes || !mat.Equal(denseOf(got), want) {
		t.Fatalf("%d bytes did not come back: %v", len(text), err)
	}
	line := fmt.Sprintf("line %d:", strings.Count(text, "\n")+1)
	if _, err := ParseMatrixMarket(text + "x"); err == nil || !strings.HasPrefix(err.Error(), line) {
		t.Errorf("got %v, want %s", err, line)
	}
}

func FuzzMatrixMarket(f *testing.F) {
	for _, form := range marketForms {
		f.Add(form.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseMatrixMarket(text)
		if err != nil {
			return
		}
		if int(m.Start[m.Rows]) != len(m.Value) || !slices.IsSorted(m.Start) || len(m.Transpose().Index) != len(m.Index) {
			t.Fatalf("malformed matrix %v", m)
		}
	})
}

func BenchmarkMatrixMarket(b *testing.B) {
	text := marketText(scattered(rand.New(rand.NewPCG(1, 1)), 3000, 400), "")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := ParseMatrixMarket(text); err != nil {
			b.Fatal(err)
		}
	}
}
