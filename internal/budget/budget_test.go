package budget

import "testing"

func TestLimitIsTheLengthOfThePrintedText(t *testing.T) {
	// "Ça va.\nOui, très bien." has 22 characters, 24 bytes and 5 words.
	sizes := []Size{{Chars: 6, Bytes: 7, Words: 2}, {Chars: 15, Bytes: 16, Words: 3}}
	for _, c := range []struct {
		unit          Unit
		enough, short float64
	}{{Chars, 22, 21}, {Bytes, 24, 23}, {Words, 5, 4}, {Sentences, 2, 1}, {Ratio, 0.22, 0.219}} {
		for amount, want := range map[float64]bool{c.enough: true, c.short: false} {
			limit := Budget{Unit: c.unit, Amount: amount}.Limit(100)
			if fits := limit.Cost(sizes[0])+limit.Cost(sizes[1]) <= limit.Capacity; fits != want {
				t.Errorf("%v %s: fits is %v", amount, c.unit, fits)
			}
		}
	}
}

func TestHugeBudgetDoesNotOverflow(t *testing.T) {
	if limit := (Budget{Unit: Chars, Amount: 1e30}).Limit(0); limit.Capacity < 1<<30 {
		t.Errorf("capacity %d", limit.Capacity)
	}
}
