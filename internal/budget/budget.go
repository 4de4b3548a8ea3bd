// Package budget states how long a summary may be and what a sentence costs.
package budget

import (
	"fmt"
	"math"
	"strings"
)

// Unit is what a budget counts.
type Unit string

// The units, named as their flags are.
const (
	Chars     Unit = "chars"
	Bytes     Unit = "bytes"
	Words     Unit = "words"
	Sentences Unit = "sentences"
	Tokens    Unit = "tokens" // of a language model; see Tokenizer
	Ratio     Unit = "ratio"  // a share of the input's characters
)

// Budget is a requested length. The zero value means that none was given.
type Budget struct {
	Unit      Unit      `json:"unit"`
	Amount    float64   `json:"amount"`
	Tokenizer Tokenizer `json:"tokenizer,omitempty"` // what counts Tokens
}

// Default is the length of a DUC 2004 summary.
var Default = Budget{Unit: Chars, Amount: 665}

// Or returns b, or fallback when b was not given.
func (b Budget) Or(fallback Budget) Budget {
	if b.Unit == "" {
		return fallback
	}
	return b
}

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

func (b Budget) String() string {
	if b.Unit == Ratio {
		return fmt.Sprintf("%g of the characters", b.Amount)
	}
	if b.Amount == 1 {
		return "1 " + strings.TrimSuffix(string(b.Unit), "s")
	}
	return fmt.Sprintf("%.0f %s", b.Amount, b.Unit)
}

// Size is the length of a sentence as it is printed, with white space folded.
// In scripts written without spaces each character counts as a word.
type Size struct{ Chars, Bytes, Words int32 }

// Limit is a budget fixed for one input. A set of sentences fits when their
// costs sum to at most Capacity.
type Limit struct {
	Unit      Unit // never Ratio
	Capacity  int
	Tokenizer Tokenizer
}

// Limit fixes b for an input of the given number of characters.
func (b Budget) Limit(inputChars int) Limit {
	unit, amount := b.Unit, b.Amount
	if unit == Ratio {
		unit, amount = Chars, max(1, amount*float64(inputChars))
	}
	limit := Limit{Unit: unit, Capacity: int(min(amount, math.MaxInt32-1)), Tokenizer: b.Tokenizer}
	if unit == Chars || unit == Bytes {
		limit.Capacity++ // Cost charges every sentence a newline, but the last one is free.
	}
	return limit
}

// bytesPerToken is about right for English prose.
const bytesPerToken = 4

// Cost is the part of the capacity that a sentence takes. Tokens cannot be told
// from a size, so for them it is only an estimate, and CostOf is exact.
func (l Limit) Cost(s Size) int {
	switch l.Unit {
	case Chars:
		return int(s.Chars) + 1
	case Bytes:
		return int(s.Bytes) + 1
	case Words:
		return int(s.Words)
	case Tokens:
		return int(s.Bytes)/bytesPerToken + 1
	default:
		return 1
	}
}

// CostOf is Cost for a sentence whose text is at hand. Tokens are counted with
// the line end. They can join across lines, so a hard limit must also count the
// whole of the final text.
func (l Limit) CostOf(text string, s Size) int {
	if l.Unit == Tokens {
		return l.Tokenizer.Count(text + "\n")
	}
	return l.Cost(s)
}
