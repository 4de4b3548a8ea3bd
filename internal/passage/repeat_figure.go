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
	key      uint32 // the same for "12" and "twelve", and for "5 million" and "5,000,000"
	unit     string // a sign of currency or percent, or a short word after it, as written
	bound    string // "<" or another sign of comparison before it
	rate     string // the "kg" of "mg/kg"
	issuer   string // the "US" of "US$"
	tokens   int    // how many it takes
	isPlural bool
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
		f.tokens = min(f.tokens, len(tokens))
		digits, scale := r.cutSuffix(written, &f)
		var err error
		value, err = strconv.ParseFloat(r.plainDigits(digits), 64)
		value *= scale
		if err != nil { // "3rd", "1.2.0", "10⁶", "2024-03-04"
			f.key = keyOf(term.Stem) + keyOf(strings.ToLower(written))
			return f
		}
	}
	// Number words go on: "two hundred", "twenty five", "5 million".
	const leastTens = 20
	for _, token := range tokens[f.tokens:] {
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
	f.isPlural = value > 1
	bits := math.Float64bits(value)
	f.key = mix(mix(keyOf("#"), uint32(bits>>48)), uint32(bits>>32)) ^ uint32(bits)
	return f
}

// cutSuffix takes a scale or a unit off the end of a number: "3bn", "5mg".
func (r *figureReader) cutSuffix(written string, f *figure) (digits string, scale float64) {
	digits = strings.TrimRightFunc(written, isLatin)
	suffix := written[len(digits):]
	if suffix == "" {
		return written, 1
	}
	s := r.grammar.senses[keyOf(strings.ToLower(suffix))]
	switch {
	case s.value >= leastScale:
		return digits, s.value
	case strings.EqualFold(suffix, "m") && f.unit != "": // "$3m"
		return digits, 1e6
	case s.choice.family == unitFamily || s.roles&measures != 0:
		f.unit = suffix
		return digits, 1
	}
	return written, 1
}

// leastScale is the least number word that multiplies the one before it.
const leastScale = 100

func isLatin(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) }

// unitAfter returns the word after a figure if it is a unit there. Any very short
// word is taken for one, with its capitals: "ft", "Mb", "MB".
func (r *figureReader) unitAfter(next *textproc.Term, s sense) string {
	const longestSymbol = 3 // bytes
	if s.roles&measures != 0 {
		return next.Stem
	}
	after := strings.TrimLeft(r.source[r.at:], " °")
	rest := strings.TrimLeftFunc(after, func(c rune) bool { return c == 'ー' || unicode.Is(unicode.Katakana, c) })
	if len(rest) < len(after) { // tokens cut it into pairs
		return after[:len(after)-len(rest)]
	}
	if len(next.Word) > longestSymbol || next.Class.Has(textproc.Stop) || len(after) < len(next.Word) {
		return ""
	}
	written := after[:len(next.Word)]
	if strings.EqualFold(written, next.Word) {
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
	for r.grammar.decimalComma && groupLength(after) > 0 {
		after = strings.TrimLeftFunc(after[groupLength(after):], isPart)
		f.tokens++
	}
	if len(after) >= len("(a)") && after[0] == '(' && after[2] == ')' { // "section 4(a)"
		after = after[len("(a)"):]
	}
	r.at = len(r.source) - len(after)
	perUnit, isRate := strings.CutPrefix(strings.TrimLeftFunc(strings.TrimPrefix(after, " "), unicode.IsLetter), "/")
	if isRate {
		f.rate = perUnit[:len(perUnit)-len(strings.TrimLeftFunc(perUnit, unicode.IsLetter))]
	}
	written := strings.TrimRight(r.source[len(before):r.at], ".,")

	unspaced := strings.TrimSuffix(before, " ")
	last, size := utf8.DecodeLastRuneInString(unspaced)
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	if unicode.Is(unicode.Sc, first) || first == '%' || first == '‰' {
		f.unit = string(first)
	}
	if unicode.Is(unicode.Sc, last) {
		f.unit, before = string(last), unspaced[:len(unspaced)-size]
		f.issuer = before[len(strings.TrimRightFunc(before, unicode.IsUpper)):]
	} else if strings.ContainsRune("<>≤≥", last) {
		f.bound = string(last)
	}
	// A hyphen is a minus sign only at the start of a word.
	if strings.HasSuffix(before, "−") || before == "-" || strings.HasSuffix(before, " -") || strings.HasSuffix(before, "(-") {
		return "-" + written
	}
	return written
}

// groupLength returns the bytes of a space and exactly three digits at the start of a text, or zero.
func groupLength(text string) int {
	space, size := utf8.DecodeRuneInString(text)
	digits := len(text) - size - len(strings.TrimLeft(text[size:], "0123456789"))
	if !unicode.Is(unicode.Zs, space) || digits != len("000") {
		return 0
	}
	return size + digits
}

// plainDigits drops the marks between thousands, and makes a decimal comma a point.
func (r *figureReader) plainDigits(written string) string {
	if r.grammar.decimalComma {
		written = strings.Join(strings.Fields(written), "")
		whole, _, _ := strings.Cut(written, ",")
		point := strings.LastIndexByte(whole, '.')
		if point > 0 && len(whole)-point == len(".000") && whole[0] != '0' {
			written = strings.ReplaceAll(written, ".", "")
		}
		return strings.ReplaceAll(written, ",", ".")
	}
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
