package passage

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"dppsum/internal/textproc"
)

// figure is a number as a sentence gives it.
type figure struct {
	key    uint32 // the same for "12" and "twelve", and for "5 million" and "5,000,000"
	symbol string // a sign of currency or percent beside it
	tokens int    // how many it takes
}

// figureReader reads the figures of a sentence from left to right. It looks at
// the text too, since tokens have lost signs and decimal commas.
type figureReader struct {
	source  string
	at      int // the end of the last digits that were read
	terms   []textproc.Term
	grammar *grammar
}

// read takes the figure that starts tokens.
func (r *figureReader) read(tokens []textproc.Token) figure {
	f := figure{tokens: 1}
	term := &r.terms[tokens[0].Term()]
	value := r.grammar.senses[keyOf(term.Stem)].value
	inDigits := term.Class.Has(textproc.Number)
	if inDigits {
		var written string
		var err error
		written, f.symbol = r.nextDigits()
		value, err = strconv.ParseFloat(plainDigits(written), 64)
		if err != nil { // "3rd", "1.2.0", "10⁶"
			f.key = keyOf(term.Stem) + keyOf(strings.ToLower(written))
			return f
		}
	}
	// Number words go on: "two hundred", "twenty five", "5 million".
	const leastScale, leastTens = 100, 20
	for _, token := range tokens[1:] {
		next := r.grammar.senses[keyOf(r.terms[token.Term()].Stem)]
		goesOn := next.roles&namesQuantity != 0 && token&textproc.AfterBreak == 0
		if goesOn && next.value >= leastScale {
			value *= next.value
		} else if goesOn && !inDigits && value >= leastTens && next.value < value {
			value += next.value
		} else {
			break
		}
		f.tokens++
	}
	// Rounding makes 1.1 million equal to 1,100,000.
	const precision = 1e9
	if math.Abs(value) < precision {
		value = math.Round(value*precision) / precision
	}
	bits := math.Float64bits(value)
	f.key = mix(mix(keyOf("#"), uint32(bits>>48)), uint32(bits>>32)) ^ uint32(bits)
	return f
}

// nextDigits returns the next number as it is written, with its minus sign.
func (r *figureReader) nextDigits() (written, symbol string) {
	skipped := strings.IndexFunc(r.source[r.at:], unicode.IsDigit)
	if skipped < 0 {
		return "", ""
	}
	isLatin := func(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) }
	before := strings.TrimRightFunc(r.source[:r.at+skipped], isLatin)
	after := strings.TrimLeftFunc(r.source[r.at+skipped:], func(c rune) bool {
		return unicode.IsNumber(c) || isLatin(c) || c == '.' || c == ',' || c == '⁻'
	})
	r.at = len(r.source) - len(after)
	written = strings.TrimRight(r.source[len(before):r.at], ".,")

	last, size := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, " "))
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	switch {
	case unicode.Is(unicode.Sc, last):
		symbol = string(last)
		before = strings.TrimSuffix(before, " ")
		before = before[:len(before)-size]
	case unicode.Is(unicode.Sc, first) || first == '%' || first == '‰':
		symbol = string(first)
	}
	// A hyphen is a minus sign only at the start of a word.
	if strings.HasSuffix(before, "−") || before == "-" || strings.HasSuffix(before, " -") || strings.HasSuffix(before, "(-") {
		written = "-" + written
	}
	return written, symbol
}

// plainDigits drops commas between thousands, and makes a decimal comma a point.
func plainDigits(written string) string {
	comma := strings.LastIndexByte(written, ',')
	if comma < 0 {
		return written
	}
	group, _, _ := strings.Cut(written[comma+1:], ".")
	if len(group) == len("000") {
		return strings.ReplaceAll(written, ",", "")
	}
	return strings.ReplaceAll(written, ",", ".")
}
