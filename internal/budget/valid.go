package budget

import "math"

// Valid reports whether b has a known unit, and an amount that suits it.
func (b Budget) Valid() bool {
	switch b.Unit {
	case Ratio:
		return b.Amount > 0 && b.Amount <= 1
	case Chars, Bytes, Words, Sentences, Tokens:
		return b.Amount >= 1 && b.Amount == math.Trunc(b.Amount) && !math.IsInf(b.Amount, 0) && b.Tokenizer.Check() == nil
	}
	return false
}
