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
	unit   string // a sign of currency or percent, or a short word after it, as written
	bound  string // "<" or another sign of comparison before it
	tokens int    // how many it takes
}

// appendChoices appends what two statements must not differ in.
func (f figure) appendChoices(choices []choice) []choice {
	choices = append(choices, choice{family: figureFamily, member: f.key})
	if f.unit != "" {
		choices = append(choices, choice{family: unitFamily, member: keyOf(f.unit)})
	}
	if f.bound != "" {
		choices = append(choices, choice{family: boundFamily, member: keyOf(f.bound)})
	}
	return choices
}

// figureReader reads the figures of a sentence from left to right. It looks at
// the text too, since tokens have lost signs, decimal commas and capitals.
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
		written := r.nextDigits(&f)
		var err error
		value, err = strconv.ParseFloat(plainDigits(written), 64)
		if err != nil { // "3rd", "1.2.0", "10⁶", "2024-03-04"
			f.key = keyOf(term.Stem) + keyOf(strings.ToLower(written))
			f.tokens = min(f.tokens, len(tokens))
			return f
		}
	}
	// Number words go on: "two hundred", "twenty five", "5 million".
	const leastScale, leastTens = 100, 20
	for _, token := range tokens[1:] {
		next := &r.terms[token.Term()]
		sense := r.grammar.senses[keyOf(next.Stem)]
		goesOn := sense.roles&namesQuantity != 0 && token&textproc.AfterBreak == 0
		if goesOn && sense.value >= leastScale {
			value *= sense.value
		} else if goesOn && !inDigits && value >= leastTens && sense.value < value {
			value += sense.value
		} else {
			if f.unit == "" {
				f.unit = r.unitAfter(next, sense)
			}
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

// unitAfter returns the word after a figure if it is a unit there. Any very short
// word is taken for one, with its capitals: "ft", "Mb", "MB".
func (r *figureReader) unitAfter(next *textproc.Term, s sense) string {
	const longestSymbol = 3 // bytes
	if s.roles&measures != 0 {
		return next.Stem
	}
	after := strings.TrimLeft(r.source[r.at:], " °")
	if len(next.Word) > longestSymbol || next.Class.Has(textproc.Stop) || len(after) < len(next.Word) {
		return ""
	}
	if written := after[:len(next.Word)]; strings.EqualFold(written, next.Word) {
		return written
	}
	return ""
}

// nextDigits returns the next number as it is written, with its minus sign. The
// parts of a date, a time, a score or a fraction are one number.
func (r *figureReader) nextDigits(f *figure) string {
	skipped := strings.IndexFunc(r.source[r.at:], unicode.IsDigit)
	if skipped < 0 {
		return ""
	}
	isLatin := func(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) }
	isPart := func(c rune) bool { return unicode.IsNumber(c) || isLatin(c) || c == '.' || c == ',' || c == '⁻' }
	before := strings.TrimRightFunc(r.source[:r.at+skipped], isLatin)
	if before == "." || strings.HasSuffix(before, " .") {
		before = strings.TrimSuffix(before, ".")
	}
	after := strings.TrimLeftFunc(r.source[r.at+skipped:], isPart)
	for len(after) > 1 && strings.IndexByte("-/:", after[0]) >= 0 && '0' <= after[1] && after[1] <= '9' {
		after = strings.TrimLeftFunc(after[1:], isPart)
		f.tokens++
	}
	r.at = len(r.source) - len(after)
	written := strings.TrimRight(r.source[len(before):r.at], ".,")

	unspaced := strings.TrimSuffix(before, " ")
	last, size := utf8.DecodeLastRuneInString(unspaced)
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	if unicode.Is(unicode.Sc, first) || first == '%' || first == '‰' {
		f.unit = string(first)
	}
	if unicode.Is(unicode.Sc, last) {
		f.unit, before = string(last), unspaced[:len(unspaced)-size]
	} else if strings.ContainsRune("<>≤≥", last) {
		f.bound = string(last)
	}
	// A hyphen is a minus sign only at the start of a word.
	if strings.HasSuffix(before, "−") || before == "-" || strings.HasSuffix(before, " -") || strings.HasSuffix(before, "(-") {
		return "-" + written
	}
	return written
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
