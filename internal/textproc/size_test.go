package textproc

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"dppsum/internal/budget"
)

func randomText(r *rand.Rand, pieces []string, most int) string {
	var text strings.Builder
	for range r.IntN(most) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

func TestMeasureAgreesWithFolding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	wrap := regexp.MustCompile(`([河。])\s*\n\s*([河。])`)
	for range 20_000 {
		text := randomText(r, []string{"a", "ferry", "harbours,", " ", " ", "\n", "\t", "é", "河", "。", "강"}, 20)
		folded := strings.Join(strings.Fields(wrap.ReplaceAllString(wrap.ReplaceAllString(text, "$1$2"), "$1$2")), " ")
		words := strings.Fields(strings.NewReplacer("河", " 河 ", "。", " 。 ").Replace(text))
		want := budget.Size{Chars: int32(utf8.RuneCountInString(folded)), Bytes: int32(len(folded)), Words: int32(len(words))}
		if got := Measure(text); got != want {
			t.Fatalf("Measure(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		sentence string
		budget   budget.Budget
		want     string
	}{
		{"The ferry, at last, left.", budget.Budget{Unit: budget.Chars, Amount: 25}, "The ferry, at last, left."},
		{"The ferry, at last, left.", budget.Budget{Unit: budget.Chars, Amount: 12}, "The ferry…"},
		{"The ferry, at last, left.", budget.Budget{Unit: budget.Words, Amount: 3}, "The ferry, at…"},
		{"Harbours closed.", budget.Budget{Unit: budget.Chars, Amount: 5}, "Harb…"},
		{"Harbours closed.", budget.Budget{Unit: budget.Bytes, Amount: 2}, "Ha"},
		{"河水在夜里上涨。", budget.Budget{Unit: budget.Words, Amount: 4}, "河水在…"},
	} {
		if got := Cut(c.sentence, c.budget.Limit(0)); got != c.want {
			t.Errorf("%q in %v: got %q, want %q", c.sentence, c.budget, got, c.want)
		}
	}
}

func TestCutAlwaysFits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		sentence := strings.Join(strings.Fields("é"+randomText(r, []string{"a", "ferry", ",", " ", "é", "河"}, 12)), " ")
		limit := budget.Budget{Unit: []budget.Unit{budget.Chars, budget.Bytes, budget.Words}[r.IntN(3)], Amount: float64(1 + r.IntN(12))}.Limit(0)
		if got := Cut(sentence, limit); got == "" || !utf8.ValidString(got) || limit.Cost(Measure(got)) > limit.Capacity {
			t.Fatalf("Cut(%q, %v) = %q", sentence, limit, got)
		}
	}
}
