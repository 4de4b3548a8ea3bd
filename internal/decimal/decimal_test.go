package decimal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func checkDecimal(t *testing.T, s string) {
	t.Helper()
	got, gotErr := Parse(s)
	want, wantErr := strconv.ParseFloat(s, 64)
	if math.Float64bits(got) != math.Float64bits(want) || (gotErr == nil) != (wantErr == nil) {
		t.Fatalf("%q gives %v, %v; want %v, %v", s, got, gotErr, want, wantErr)
	}
}

func TestParseMatchesStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300_000 {
		x := random.NormFloat64() * math.Pow10(random.IntN(30)-12)
		checkDecimal(t, strconv.FormatFloat(x, "eEfg"[random.IntN(4)], random.IntN(22)-1, 64))
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"", "-", ".", "-0", "1.", ".5e-3", "1e", "1e+", "1e-", "9007199254740993", "4503599627370497.5", "1.2345678/", "12345678:", "0x1p2", "1e-400"} {
		f.Add(s)
	}
	f.Fuzz(checkDecimal)
}
