package textproc

import (
	"strings"
	"unicode"
)

// skipCitationNumbers moves s.next past the raised numbers of "in two trials.3,4
// Patients", which plain text sets on the line or writes as "³".
func (c *sentenceCutter) skipCitationNumbers(s *stop) {
	const longest = 24 // bytes
	rest := head(s.text[s.end:], longest)
	inside, _, closed := strings.Cut(rest, ") ") // "trials.(3) Patients"
	if closed && byteAt(inside, 0) == '(' && isDigit(byteAt(inside, 1)) && s.dots == 1 &&
		strings.Trim(inside[1:], "0123456789,-–") == "" && startsUpper(s.text[s.end+len(inside)+2:]) && !hasYear(inside) {
		s.next = s.end + len(inside) + 2
	}
	if s.next != s.end || rest == "" || s.dots > 1 || !unicode.IsNumber(firstRune(rest)) {
		return
	}
	after := strings.TrimLeft(rest, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒,")
	raised := len(after) < len(rest)
	if !raised {
		after = strings.TrimLeft(rest, "0123456789,-–")
		word := wordBefore(s.text[s.start:s.at])
		isWord := len(word) >= 3 && !hasDigit(word) && isOneOf(byteAt(s.text, s.at-len(word)-1), " \n-") && !c.is(word, title|abbreviation|beforeNumber|figure)
		if !isDigit(rest[0]) || skipDigits(rest, 0) > 3 || !isWord && !isOneOf(byteAt(s.text, s.at-1), ")%") && !s.closed {
			return
		}
	}
	end := s.end + len(rest) - len(after)
	next := skipSpace(s.text, end)
	if next == len(s.text) || next > end && startsUpper(s.text[next:]) || raised && isFullStop(s.last) {
		s.next = next
	}
}

// endsInNumbers reports whether the "[1, 2, 3]" between the last stop of a passage and its end
// is content. It is a citation only if the text has a mark that can be nothing else, or lists that reference.
func (c *sentenceCutter) endsInNumbers(s *stop) bool {
	const reach = 8 << 10 // bytes
	rest, spaced := strings.CutPrefix(s.text[s.end:], " [")
	if !spaced || byteAt(rest, skipDigits(rest, 0)) != ',' {
		return false
	}
	for _, text := range [...]string{c.document[max(0, s.at-reach):min(len(c.document), s.at+reach)], c.document[max(0, len(c.document)-2*reach):]} {
		if strings.Contains(text, "[1]") || strings.Contains(text, "["+rest[:skipDigits(rest, 0)]+"]") {
			return false
		}
	}
	return true
}

// isWideDot tells the "．" of "３．５", "Ｕ．Ｓ．" and "１．はじめに" from a full stop.
func isWideDot(s *stop) bool {
	if s.last != '．' {
		return false
	}
	lead := s.text[s.start:s.at]
	last, next := lastRune(lead), firstRune(s.text[s.end:])
	if unicode.IsDigit(last) {
		return unicode.IsDigit(next) || strings.TrimFunc(lead, func(r rune) bool { return unicode.IsDigit(r) || r == '．' }) == ""
	}
	return unicode.IsUpper(last) && !unicode.Is(unicode.Latin, lastRune(strings.TrimSuffix(lead, string(last))))
}

// endsInArmenian finds the text after which a colon is typed for the full stop "։".
func endsInArmenian(text string) bool {
	r := lastRune(strings.TrimSuffix(text, "»"))
	return 0x531 <= r && r <= 0x587
}

// titleReach is the length in bytes of the longest title that may hold a "?" or "!".
const titleReach = 90

// inTitle reports whether a "?" or "!" belongs to the title of a work, in the
// middle of a sentence: 《…》, 『…』, or a short quotation with capitals.
func (c *sentenceCutter) inTitle(s *stop) bool {
	if s.last != '?' && s.last != '!' && s.last != '？' && s.last != '！' {
		return false
	}
	from := runeStart(s.text, max(s.start, s.at-titleReach))
	before, ahead := s.text[from:s.at], head(s.text[s.at:], titleReach)
	for _, pair := range [...][2]string{{"《", "》"}, {"〈", "〉"}, {"『", "』"}, {"「", "」"}, {"“", "”"}, {`"`, `"`}} {
		open, end := strings.LastIndex(before, pair[0]), strings.Index(ahead, pair[1])
		if open < 0 || end < 0 || strings.Contains(before[open+len(pair[0]):], pair[1]) {
			continue
		}
		after := s.text[s.at+end+len(pair[1]):]
		switch pair[0] {
		case "《", "〈":
			return true
		case "『", "「": // these also hold speech, so the sentence must be seen to go on
			return scriptOf(firstRune(after)) == hiragana
		}
		introduced := from+open > s.start && wordBefore(strings.TrimSuffix(before[:open], " ")) != "" && openBefore(before[:open])
		goesOn := s.end <= s.at+end || !c.opensSentence(wordAt(after, skipSpace(after, 0))) && !isOneOf(byteAt(after, skipSpace(after, 0)), `"`)
		title := s.text[from+open+len(pair[0]) : s.at+end]
		return introduced && goesOn && strings.Contains(title, " ") && c.isTitleCase(title)
	}
	return false
}

// isInName reports whether a "!" belongs to a name, as in "Yahoo! Mail". Unless it is listed, the
// text nearby must have the name with its mark where no sentence can end, or before the same words.
// The capitals of "Panic! At The Disco" show it too.
func (c *sentenceCutter) isInName(s *stop) bool {
	const reach, mostUses = 2000, 8 // bytes; of the name
	name := wordBefore(s.text[s.start:s.at])
	if s.last != '!' || s.end-s.at > 1 || !startsUpper(name) || c.lookUp(name) != (entry{}) {
		return false
	}
	name = s.text[s.at-len(name) : s.end]
	next := wordAt(s.text, s.next)
	if c.opensSentence(next) {
		second, end := nextWord(s.text, s.next+len(next))
		third, end := nextWord(s.text, end)
		phrase := s.text[s.end-len(name) : end]
		return c.is(next, linking) && c.is(second, linking) && startsUpper(third) && hasLower(third) && (c.opensSentence(second) || c.recurs(s, phrase))
	}
	if c.is(name, title) {
		return true
	}
	mayBeName := startsUpper(next) && next+"!" != name
	at, end := max(0, s.at-reach), min(len(c.document), s.at+reach)
	for range mostUses {
		skipped := strings.Index(c.document[at:end], name)
		if skipped < 0 {
			return false
		}
		at += skipped + len(name)
		after := c.document[at:]
		if at != s.end && (goesOn(after) || hasAnyPrefix(after, "'s", "’s") || mayBeName && strings.HasPrefix(after, " "+next)) {
			return true
		}
	}
	return false
}

// recurs reports whether the text around a stop has a phrase more than once.
func (c *sentenceCutter) recurs(s *stop, phrase string) bool {
	const reach = 2000 // bytes
	return strings.Count(c.document[max(0, s.at-reach):min(len(c.document), s.at+reach)], phrase) > 1
}
