package budget

import (
	"strings"
	"testing"
)

func TestCountOfKnownTexts(t *testing.T) {
	for _, c := range []struct {
		text          string
		o200k, cl100k int
	}{{"", 0, 0}, {"tiktoken is great!", 6, 6}, {"antidisestablishmentarianism", 6, 6}, {"2 + 2 = 4", 7, 7}, {"お誕生日おめでとう", 8, 9}} {
		for tokenizer, want := range map[Tokenizer]int{"": c.o200k, O200kBase: c.o200k, Cl100kBase: c.cl100k} {
			if got := tokenizer.Count(c.text); got != want {
				t.Errorf("%q counts %d tokens in %q, want %d", tokenizer, got, c.text, want)
			}
		}
	}
}

func TestSpecialTokenIsOrdinaryText(t *testing.T) {
	if got := O200kBase.Count("<|endoftext|>"); got < 3 {
		t.Errorf("%d tokens", got)
	}
}

func TestLimitCountsWithItsTokenizer(t *testing.T) {
	const text = "お誕生日おめでとう"
	limit := Budget{Unit: Tokens, Amount: 10, Tokenizer: Cl100kBase}.Limit(0)
	if cost := limit.CostOf(text, Size{}); cost != 10 || limit.Capacity != 10 {
		t.Errorf("cost %d of %d", cost, limit.Capacity)
	}
}

func TestUnknownTokenizer(t *testing.T) {
	if Tokenizer("gpt2").Check() == nil || Cl100kBase.Check() != nil {
		t.Error("only the two linked vocabularies are tokenizers")
	}
}

func BenchmarkCount(b *testing.B) {
	text := strings.Repeat("The ferry left Harwich at 9:15, two hours late. ", 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		O200kBase.Count(text)
	}
}
