package textproc

import (
	"slices"
	"strings"
	"unicode"

	"dppsum/internal/document"
)

// examine finds the captions and reference entries among passages that look like
// prose, and trims the list marker or dateline from the rest.
func (l *lexicon) examine(text string, p passage) passage {
	if m := readMarker(text[p.start:]); m.size > 0 && !l.isOrdinal(m, p) && !findEnumeration(text, p.start).found {
		p.start += m.size
		if p.kind == document.Paragraph {
			p.kind = document.Item
		}
	}
	content := text[p.start:]
	switch {
	case p.kind == document.Record:
	case l.isCaption(content):
		p.kind = document.Caption
	case l.isReference(content):
		p.kind = document.Note
	}
	if p.isProse() {
		p.start += datelineSize(content)
		if p.start > p.end-len(content) { // a story's slug may come before its place
			p.start += datelineSize(text[p.start:])
		}
	}
	return p
}

// isOrdinal tells "3. Oktober" from an item's number where no layout does.
func (l *lexicon) isOrdinal(m marker, p passage) bool {
	return l.dottedOrdinals && m.close == "." && m.bullet == "" && p.kind != document.Item
}

// longestCaption is the size in bytes past which a passage is prose whatever its label.
const longestCaption = 600

// isCaption recognizes "Figure 2: …", "Source: …", and "… Photo: A. Name" or "… (A. Name/Agency Photo)".
func (l *lexicon) isCaption(text string) bool {
	if len(text) > longestCaption {
		return false
	}
	uses, end := l.opening(head(text, 2*longestWord), label|figure)
	rest := strings.TrimLeft(text[end:], ". ")
	if uses&label != 0 && hasAnyPrefix(rest, ":", "：") {
		return true
	}
	if number := strings.TrimLeft(rest, "0123456789."); uses&figure != 0 && len(number) < len(rest) {
		if number = strings.TrimLeft(number, " "); !startsLower(number) && !hasAnyPrefix(number, ",", "(") && !isUnspaced(firstRune(number)) {
			return true
		}
	}
	const creditBytes = 70
	tail := max(0, len(text)-creditBytes)
	if colon := strings.IndexByte(text[tail:], ':'); colon >= 0 {
		word := wordBefore(text[:tail+colon])
		if startsUpper(word) && l.lookUp(word).uses&(label|figure) == label|figure {
			return true
		}
	}
	if open := strings.LastIndexByte(text[tail:], '('); open >= 0 && strings.HasSuffix(text, ")") {
		credit := text[tail+open:]
		return strings.Contains(credit, "Photo") || strings.Contains(credit, "Getty")
	}
	return false
}

// isReference recognizes an entry of a bibliography by its year together with
// the way it starts, "[7] " or "Surname, A.", or with the marks of a citation.
func (l *lexicon) isReference(text string) bool {
	if len(text) > longestCaption || len(text) < 20 {
		return false
	}
	if hasAnyPrefix(text, "↑", "^ ") {
		return true
	}
	numbered := text[0] == '[' && byteAt(text, skipDigits(text, 1)) == ']' && byteAt(text, skipDigits(text, 1)+1) == ' '
	name := wordAt(text, 0)
	rest := strings.TrimPrefix(text[len(name):], ",")
	initials := wordAt(rest, min(1, len(rest)))
	author := startsUpper(name) && byteAt(rest, 0) == ' ' && len(initials) <= 2 && isCapitals(initials) &&
		(byteAt(rest, 1+len(initials)) == '.' && byteAt(text, len(name)) == ',' || byteAt(rest, 1+len(initials)) == ',' && len(initials) == 2)
	return (numbered || author || endsInCitation(text)) && hasYear(text) && l.stopShare(text) < 0.3
}

func endsInCitation(text string) bool {
	tail := text[max(0, len(text)-80):]
	if !hasDigit(tail[max(0, len(tail)-8):]) {
		return false
	}
	return slices.ContainsFunc([]string{"doi:", "doi.org", "arXiv:", "ISBN ", ", pp. ", ". Retrieved "}, func(sign string) bool { return strings.Contains(tail, sign) })
}

func hasYear(text string) bool {
	for i := 0; i < len(text); i++ {
		if end := skipDigits(text, i); end-i == 4 && "1500" <= text[i:end] && text[i:end] < "2100" {
			return true
		} else if end > i {
			i = end
		}
	}
	return false
}

// stopShare is the share of stop words, other than initials, among the words of text.
func (l *lexicon) stopShare(text string) float64 {
	words, stops := 1, 0
	for word, end := nextWord(text, 0); word != ""; word, end = nextWord(text, end) {
		if words++; (len(word) > 1 || isLower(word[0])) && l.lookUp(word).class.Has(Stop) {
			stops++
		}
	}
	return float64(stops) / float64(words)
}

// longestDateline is in bytes.
const longestDateline = 90

// datelineSize measures the "OSLO, Norway (AP) -- " or "[Text] " that starts a passage, if any.
func datelineSize(text string) int {
	start := tagSize(text)
	opening := head(text[start:], longestDateline)
	first := wordAt(opening, 0)
	shouted := len(first) >= 2 && isCapitals(first)
	if !shouted && strings.IndexByte(opening, ')') < 0 {
		return start
	}
	place, rest := cutAtDash(opening)
	agency := strings.HasSuffix(place, ")") && strings.Contains(place, "(") && !hasDigit(place[strings.LastIndexByte(place, '('):])
	if rest == "" || startsLower(rest) || !agency && (!shouted || !hasLower(rest)) {
		return start
	}
	city, _, _ := strings.Cut(place, ",")
	if !agency && (hasLower(city) && len(city) > len(first)+12 || len(place) < 4) {
		return start
	}
	words := 0
	place, _, _ = strings.Cut(place, "(")
	for word, end := nextWord(place, 0); word != ""; word, end = nextWord(place, end) {
		if words++; words > 10 || startsLower(word) && (len(word) > 3 || word == "is" || word == "was") {
			return start
		}
	}
	return start + len(opening) - len(rest)
}

// tagSize measures an editor's tag of one word in square brackets, and a code in capitals before it.
func tagSize(text string) int {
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
		spacedOut := i > 0 && (text[i-1] == ' ' || text[i-1] == ')')
		if r == '—' || r == '-' && byteAt(text, i+1) == '-' || spacedOut && (r == '-' || r == '_' || r == '–') {
			return strings.TrimSpace(text[:i]), strings.TrimLeftFunc(text[i:], func(r rune) bool { return r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) })
		}
	}
	return text, ""
}
