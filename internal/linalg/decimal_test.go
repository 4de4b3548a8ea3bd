package linalg

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func checkDecimal(t *testing.T, s string) {
	t.Helper()
	got, gotErr := ParseDecimal(s)
	want, wantErr := strconv.ParseFloat(s, 64)
	if math.Float64bits(got) != math.Float64bits(want) || (gotErr == nil) != (wantErr == nil) {
		t.Fatalf("%q gives %v, %v; want %v, %v", s, got, gotErr, want, wantErr)
	}
}

func TestParseDecimalMatchesStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300_000 {
		x := random.NormFloat64() * math.Pow10(random.IntN(30)-12)
		checkDecimal(t, strconv.FormatFloat(x, "eEfg"[random.IntN(4)], random.IntN(22)-1, 64))
	}
}

func FuzzParseDecimal(f *testing.F) {
	for _, s := range []string{"", "-", ".", "-0", "1.", ".5e-3", "1e", "1e+", "1e-", "9007199254740993", "4503599627370497.5", "1.2345678/", "12345678:", "0x1p2", "1e-400"} {
		f.Add(s)
	}
	f.Fuzz(checkDecimal)
}

func TestAppendRoundedKeepsEightDigits(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 1)), []float64{0, 1, 0.999999999, 1e300, 5e-324}
	for exponent := -110; exponent < 5; exponent++ {
		power := math.Pow10(exponent)
		values = append(values, power, power*(1-1e-12), power*(1-3e-8), math.Ldexp(1, 3*exponent))
		for range 300 {
			values = append(values, power*random.NormFloat64())
		}
	}
	for _, x := range values {
		var back float64
		text := AppendRounded(nil, x)
		if err := json.Unmarshal(text, &back); err != nil || math.Abs(back-x) > 5.01e-8*math.Abs(x) {
			t.Fatalf("%g is written %s: %v", x, text, err)
		}
	}
}
