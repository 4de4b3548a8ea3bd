// Package notation writes in plain text what a page shows by the place of its
// characters: exponents, indices and fractions. It also knows the Symbol font.
package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The characters that Unicode has in raised and lowered form, in the same order.
const (
	levelForms   = "0123456789+-"
	raisedForms  = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
	loweredForms = "₀₁₂₃₄₅₆₇₈₉₊₋"
)

const (
	digits        = "0123456789"
	noteSigns     = "*∗†‡§¶#↩↑^"
	operators     = "+−=×·⋅*/^<>≤≥≈±√"
	contextLength = 48 // bytes before raised text that can tell what it is
)

// Raised returns what to write for raised text, given the text before it: an
// exponent ("⁶", "⁻³", "^(n+1)"), the ending of an ordinal or an abbreviation
// ("st"), or "" for the mark of a citation or a footnote. Text that could be
// either stays raised, which is what the page shows. Only the end of before is read.
func Raised(before, text string) string {
	before = before[max(0, len(before)-contextLength):]
	text = strings.TrimSpace(text)
	switch {
	case text == "TM":
		return "™"
	case text == "◦" || text == "∘" || text == "o" && unicode.IsDigit(lastRune(strings.TrimSuffix(before, " "))):
		return "°"
	case isEnding(before, text):
		return text
	case isMark(before, text):
		return ""
	case !strings.ContainsFunc(text, isLetterOrDigit) && !strings.ContainsAny(text, "+-−–"):
		return text // a sign that is raised by nature, such as ® or ′
	case isPhrase(text):
		return " " + text
	}
	return shifted(text, raisedForms, "^")
}

// Lowered returns what to write for lowered text: "₂", "_i" or "_(i+1)".
func Lowered(text string) string {
	text = strings.TrimSpace(text)
	switch {
	case !strings.ContainsFunc(text, isLetterOrDigit):
		return text
	case isPhrase(text):
		return " " + text
	}
	return shifted(text, loweredForms, "_")
}

// Fraction returns what to write for a fraction, given the text before it. A
// space keeps it apart from a whole number, as in "2 1/3".
func Fraction(before, numerator, denominator string) string {
	fraction := grouped(strings.TrimSpace(numerator)) + "/" + grouped(strings.TrimSpace(denominator))
	if isLetterOrDigit(lastRune(before)) {
		return " " + fraction
	}
	return fraction
}

// shifted writes text in the given forms if it has them all, or else after a sign.
func shifted(text, forms, sign string) string {
	text = strings.ReplaceAll(text, " ", "")
	text = strings.ReplaceAll(text, "−", "-")
	text = strings.ReplaceAll(text, "–", "-")
	if strings.Trim(text, levelForms) != "" {
		return sign + grouped(text)
	}
	runes := []rune(forms)
	return strings.Map(func(r rune) rune { return runes[strings.IndexRune(levelForms, r)] }, text)
}

// grouped puts parentheses around text that is more than one number or one name.
func grouped(text string) string {
	isNumber := strings.Trim(text, digits+".") == ""
	isName := strings.TrimFunc(text, unicode.IsLetter) == ""
	isEnclosed := strings.HasPrefix(text, "(") && strings.Index(text, ")") == len(text)-1
	if isNumber || isName || isEnclosed || utf8.RuneCountInString(text) == 1 {
		return text
	}
	return "(" + text + ")"
}

// isEnding knows the raised letters of "21st", "1er", "XIXe" and "Mme".
func isEnding(before, text string) bool {
	word := lastWord(before)
	text = strings.ToLower(text)
	switch {
	case unicode.IsDigit(lastRune(before)):
		return isAmong(text, "st nd rd th e er re ère ème eme es nde de ste º ª")
	case word == "":
		return false
	case text == "th" || strings.Trim(word, "IVX") == "" && isAmong(text, "e er ème"):
		return true
	}
	return isAmong(word+text, "Mme Mmes Mlle Mgr Mr Mrs Dr St Ste Mc No no Nos Cie")
}

// isMark reports whether raised text points to a note or a reference.
func isMark(before, text string) bool {
	base := strings.TrimRight(before, " \u00a0")
	inner := strings.Trim(text, "()")
	switch {
	case text == "" || strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]"):
		return true
	case strings.Trim(text, noteSigns+", ") == "":
		return utf8.RuneCountInString(lastWord(before)) != 1 || !strings.ContainsAny(text, "*∗†") // A* is a name
	case !isLabelList(inner):
		return false
	case base == "" || strings.ContainsRune(".,;:!?\"”’»。，、；\n", lastRune(base)):
		return true
	case base != before:
		return false // the mass number of an isotope, or the top of a fraction
	}
	return !takesExponent(before, inner)
}

// isLabelList matches "3", "a", "4,7" and "12–15", but not "-3", "2+" or "n-1".
func isLabelList(text string) bool {
	for label := range strings.SplitSeq(text, ",") {
		label = strings.Trim(label, noteSigns+" ")
		first, last, isRange := strings.Cut(strings.Replace(label, "–", "-", 1), "-")
		isLetter := len(label) == 1 && label[0] >= 'a' && label[0] <= 'z'
		if !isLetter && label != "" && (!IsWholeNumber(first) || isRange && !IsWholeNumber(last)) {
			return false
		}
	}
	return true
}

// takesExponent reports whether before ends in something that can have the given power.
func takesExponent(before, power string) bool {
	last := lastRune(before)
	switch {
	case unicode.IsDigit(last):
		return !endsInYear(before)
	case last == ')' || last == ']':
		return isFormula(before[strings.LastIndexAny(before, "([")+1:])
	case !unicode.IsLetter(last):
		return last != '%'
	case !unicode.In(last, unicode.Latin, unicode.Greek, unicode.Cyrillic):
		return isAmong(string(last), "米 尺 里 ℝ ℤ ℕ ℂ ℚ ℓ")
	}
	word := lastWord(before)
	if utf8.RuneCountInString(word) <= 2 {
		return true
	}
	ahead := lastRune(strings.TrimRight(strings.TrimSuffix(before, word), " \u00a0"))
	isSmallPower := power == "2" || power == "3"
	return strings.ContainsRune(operators+"_", ahead) && ahead != '/' || isSmallPower && (ahead == '/' || unicode.IsDigit(ahead) || isMeasure(word))
}

// isMeasure knows the longer names of units, quantities and functions that are often squared.
func isMeasure(word string) bool {
	return isAmong(strings.TrimSuffix(strings.ToLower(word), "s"),
		"sin co tan sinh cosh tanh log chi eta sigma sec second min mol inch inche foot feet yard mile meter metre kilometer kilometre "+
			"centimeter centimetre millimeter millimetre micron pixel unit radiu height length width distance speed velocity time")
}

func endsInYear(text string) bool {
	rest := strings.TrimRight(text, digits)
	number := text[len(rest):]
	return len(number) == 4 && number >= "1500" && number < "2100" && !strings.HasSuffix(rest, ".")
}

// isFormula tells "a + b)" from a remark in parentheses.
func isFormula(text string) bool {
	if strings.ContainsAny(text, operators) {
		return true
	}
	return !hasWord(text) && !strings.Contains(text, "%") && !endsInYear(strings.TrimRight(text, ")]"))
}

// isPhrase reports whether text is words that are only set small.
func isPhrase(text string) bool {
	return strings.Contains(text, " ") && hasWord(text) && !strings.ContainsAny(text, operators)
}

// hasWord reports whether text has a run of letters too long for a product of variables.
func hasWord(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if utf8.RuneCountInString(word) > 3 {
			return true
		}
	}
	return false
}

// IsWholeNumber reports whether text is one or more ASCII digits.
func IsWholeNumber(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isAmong(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):] }

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
