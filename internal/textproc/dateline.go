package textproc

import (
	"strings"
	"unicode"
)

// longestDateline is in bytes.
const longestDateline = 90

// datelineSize measures the "OSLO, Norway (AP) -- " or "[Text] " that starts a passage, if any.
func (l *lexicon) datelineSize(text string) int {
	start := tagSize(text)
	opening := head(text[start:], longestDateline)
	first := wordAt(opening, 0)
	shouted := len(first) >= 2 && isCapitals(first)
	if !shouted && strings.IndexByte(opening, ')') < 0 && !strings.Contains(opening, "\xe2\x80") { // how each dash starts
		return start
	}
	place, rest := cutAtDash(opening)
	place, agency, credited := strings.Cut(place, "(")
	city, _, placed := strings.Cut(place, ",")
	switch {
	case rest == "" || startsLower(rest) || !isPlaceAndDate(place) || isUnspaced(firstRune(first)) && !credited:
		return start
	case credited && startsLower(agency) && !strings.HasSuffix(place, " "): // a call in code
		return start
	case credited && strings.HasSuffix(agency, ")") && !hasDigit(agency):
	case shouted && hasLower(rest) && len(place) >= 4 && (!hasLower(city) || len(city) <= len(first)+12):
	case !placed || credited || hasDigit(place) || !startsUpper(rest) || !hasLower(rest) || l.stopShare(place) > 0 || l.is(first, leaning):
		return start
	}
	return start + len(opening) - len(rest)
}

// isPlaceAndDate reports whether text has only names, numbers and particles such as "de".
func isPlaceAndDate(text string) bool {
	const mostWords = 8
	words := 0
	for word, end := nextWord(text, 0); word != ""; word, end = nextWord(text, end) {
		words++
		if words > mostWords || startsLower(word) && (len(word) > 3 || word == "is" || word == "was") {
			return false
		}
	}
	return true
}

// tagSize measures an editor's tag: "(END OPTIONAL TRIM)", or one word in square
// brackets and a code in capitals before it.
func tagSize(text string) int {
	if byteAt(text, 0) == '(' {
		note, _, found := strings.Cut(head(text, longestDateline), ") ")
		if found && isCapitals(note) && strings.Contains(note, "OPTIONAL") {
			return skipSpace(text, len(note)+1)
		}
	}
	open := 0
	for open < 4 && isUpper(byteAt(text, open)) {
		open++
	}
	if open > 1 && byteAt(text, open) == ' ' {
		open++
	}
	if byteAt(text, open) != '[' {
		return 0
	}
	at := strings.Index(head(text, 2*longestDateline), "] [Text] ")
	if at > 0 {
		open = at + 2 // a bracketed byline comes first
	}
	end := open + 1 + len(wordAt(text, open+1))
	next := skipSpace(text, min(end+1, len(text)))
	if byteAt(text, end) != ']' || next == end+1 || !startsUpper(text[next:]) {
		return 0
	}
	return next
}

// cutAtDash cuts text around its first dash, as opposed to a hyphen.
func cutAtDash(text string) (before, after string) {
	for i, r := range text {
		spacedOut := i > 0 && (text[i-1] == ' ' || text[i-1] == ')' || text[i-1] == '.' && r == '–')
		if r == '—' || r == '-' && byteAt(text, i+1) == '-' || spacedOut && (r == '-' || r == '_' || r == '–') {
			return strings.TrimSpace(text[:i]), strings.TrimLeftFunc(text[i:], func(r rune) bool { return r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) })
		}
	}
	return text, ""
}
