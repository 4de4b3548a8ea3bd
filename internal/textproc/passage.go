package textproc

import (
	"slices"
	"strings"

	"dppsum/internal/document"
)

// examine finds the captions and reference entries among passages that look like
// prose, and trims the list marker or dateline from the rest. What a speaker says
// has no such parts but the marker.
func (l *lexicon) examine(whole string, p passage, spoken bool) passage {
	text := whole[:p.end]
	m := l.marker(text[p.start:])
	if m.size == 0 && p.end-p.start > len("A. ") {
		m = capitalMarker(whole, p.start)
	}
	if m.size > 0 && (p.kind == document.Item || text[p.start] != 'o') && !l.isOrdinal(m, p) && !findEnumeration(text, p.start).found {
		p.start += m.size
		if p.kind == document.Paragraph {
			p.kind = document.Item
		}
	}
	content := text[p.start:]
	switch {
	case spoken:
		return p
	case p.kind == document.Record:
	case p.kind == document.Paragraph && l.isDivisionHeading(content):
		p.kind = document.Heading
	case l.isCaption(content):
		p.kind = document.Caption
	case l.isReference(content):
		p.kind = document.Note
	}
	if p.isProse() {
		p.start += l.datelineSize(content)
		if p.start > p.end-len(content) { // a story's slug may come before its place
			p.start += l.datelineSize(text[p.start:])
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
	return l.opensWithLabel(text) || l.endsInCredit(text)
}

func (l *lexicon) opensWithLabel(text string) bool {
	uses, end := l.opening(head(text, 2*longestWord), label|figure)
	if uses == 0 {
		return false
	}
	rest := strings.TrimLeft(text[end:], ". ")
	if uses&label != 0 && hasAnyPrefix(rest, ":", "：") {
		return true
	}
	afterNumber := strings.TrimLeft(rest, "0123456789.")
	title := strings.TrimLeft(afterNumber, " ")
	return uses&figure != 0 && len(afterNumber) < len(rest) && !startsLower(title) && !hasAnyPrefix(title, ",", "(") && !isUnspaced(firstRune(title))
}

func (l *lexicon) endsInCredit(text string) bool {
	const creditBytes = 70
	tail := max(0, len(text)-creditBytes)
	colon := strings.IndexByte(text[tail:], ':')
	if colon >= 0 {
		word := wordBefore(text[:tail+colon])
		if startsUpper(word) && l.lookUp(word).uses&(label|figure) == label|figure {
			return true
		}
	}
	if !strings.HasSuffix(text, ")") {
		return false
	}
	open := strings.LastIndexByte(text[tail:], '(')
	return open >= 0 && (strings.Contains(text[tail+open:], "Photo") || strings.Contains(text[tail+open:], "Getty"))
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

func hasYear(text string) bool { return document.HasYear(text, "1500") }

// stopShare is the share of stop words, other than initials, among the words of text.
func (l *lexicon) stopShare(text string) float64 {
	words, stops := 1, 0
	for word, end := nextWord(text, 0); word != ""; word, end = nextWord(text, end) {
		words++
		if (len(word) > 1 || isLower(word[0])) && l.lookUp(word).class.Has(Stop) {
			stops++
		}
	}
	return float64(stops) / float64(words)
}
