package textproc

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on the search of a document for abbreviations that no list has.
const (
	evidenceBytes       = 256 << 10 // of its start are read
	longestAbbreviation = 6         // letters
	mostAbbreviations   = 200       // are looked for without their full stop
)

// dottedUses counts what follows a word and its full stop.
type dottedUses struct {
	all           int
	inside        int // a small letter, a number or a comma
	beforeOpeners int // a word that is a capital only at the start of a sentence
}

// findAbbreviations returns the words that a document hardly ever writes without a
// full stop, and whose stop is often not the end of a sentence (after Kiss and Strunk, 2006).
func (l *lexicon) findAbbreviations(text string) map[string]bool {
	if l.usesGrams {
		return nil
	}
	text = head(text, evidenceBytes)
	var words []string // in order, so that the limit always keeps the same ones
	uses := map[string]dottedUses{}
	capitals, smalls := 0, 0
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '.')
		if skipped < 0 {
			break
		}
		at += skipped
		if !isOneOf(byteAt(text, at+1), " \n,") {
			continue
		}
		next := text[skipSpace(text, at+1):]
		if startsLower(next) {
			smalls++
		} else {
			capitals++
		}
		word := wordBefore(text[:at])
		if len(word) < 2 || utf8.RuneCountInString(word) > longestAbbreviation || !hasLower(word) || !isOneOf(byteAt(text, at-len(word)-1), " \n(") || l.lookUp(word) != (entry{}) {
			continue
		}
		u := uses[word]
		if u.all++; u.all == 2 {
			words = append(words, word)
		}
		if startsLower(next) || next != "" && text[at+1] != '\n' && (isDigit(next[0]) || next[0] == ',') {
			u.inside++
		} else if first, _ := nextWord(head(next, longestWord), 0); first == "" || l.opensSentence(first) {
			u.beforeOpeners++
		}
		uses[word] = u
	}
	if smalls > capitals { // its sentences start in lower case
		return nil
	}
	var found map[string]bool
	tried := 0
	for _, word := range words {
		u := uses[word]
		likeTitle := u.all >= 3 && u.beforeOpeners == 0 && startsUpper(word) && utf8.RuneCountInString(word) <= 4
		if !likeTitle && (u.inside < 2 || 3*u.inside < u.all) || hasDigit(word) {
			continue
		}
		if tried++; tried > mostAbbreviations {
			break
		}
		if !standsBare(text, word, u.all/8) {
			if found == nil {
				found = map[string]bool{}
			}
			found[word] = true
		}
	}
	return found
}

// standsBare reports whether text has word without a full stop more often than allowed.
func standsBare(text, word string, allowed int) bool {
	for at := 0; allowed >= 0; {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			return false
		}
		start := at + skipped
		at = start + len(word)
		if byteAt(text, at) != '.' && wordAt(text, at) == "" && wordBefore(text[:start]) == "" {
			allowed--
		}
	}
	return true
}

// isUnlisted reports whether the word before a full stop is an abbreviation that
// no list has. next is the word after the stop.
func (c *sentenceCutter) isUnlisted(s *stop, word, next string) bool {
	if c.abbreviations[word] {
		return true
	}
	lead := s.text[s.start : s.at-len(word)]
	if !strings.HasSuffix(lead, " ") && !strings.HasSuffix(lead, "\n") && !strings.HasSuffix(lead, "(") && lead != "" {
		return false
	}
	previous := wordBefore(lead[:max(0, len(lead)-1)])
	if c.capitalNouns && c.isCutAdjective(word, previous) {
		return true
	}
	// After a number it is a unit: "5 km".
	return len(word) <= longestAbbreviation && !strings.ContainsAny(word, "aeiouyAEIOUY0123456789") && isPlainLatin(word) && !hasDigit(previous) &&
		strings.Trim(word, "hmHM") != "" && (isUpper(word[0]) || next != "" && isDigit(next[0]))
}

// isPlainLatin reports whether word is ASCII, and in small letters after the first.
func isPlainLatin(word string) bool {
	return len(word) > 1 && isLetter(word[0]) && !strings.ContainsFunc(word[1:], func(r rune) bool { return r < 'a' || r > 'z' })
}

// isCutAdjective recognizes German "staatl." and "die kath. Kirche". After an
// article, a whole adjective or verb would have one of a few endings.
func (c *sentenceCutter) isCutAdjective(word, previous string) bool {
	if len(word) > 3 && strings.HasSuffix(word, "str") { // a street
		return true
	}
	if !startsLower(word) || len(word) < 3 || c.lookUp(word).class.Has(Stop) {
		return false
	}
	last, before := word[len(word)-1], word[len(word)-2]
	return last == 'l' && isOneOf(before, "bcdfgkmnpstvwz") || c.is(previous, article) && !isOneOf(last, "enrstg") && before != 'l'
}

// isDottedOrdinal recognizes "12. Juni", "seinen 125. Geburtstag" and "II. Weltkrieg".
func (c *sentenceCutter) isDottedOrdinal(s *stop, word string, lowerFollows bool) bool {
	if !c.dottedOrdinals {
		return false
	}
	if isUpper(word[0]) && isRoman(word) {
		return true
	}
	lead := s.text[s.start : s.at-len(word)]
	if skipDigits(word, 0) < len(word) || isOneOf(byteAt(lead, len(lead)-1), ".,:") {
		return false
	}
	if len(word) <= 2 || lowerFollows {
		return true
	}
	previous := c.lookUp(wordBefore(strings.TrimRight(lead, " \n")))
	return !hasYear(word) && (previous.uses&article != 0 || previous.class.Has(Pronoun))
}

// isCaselessInitial recognizes the initials of scripts without capitals, which are
// short syllables: they come in a row, or in text that ends its sentences otherwise.
func (c *sentenceCutter) isCaselessInitial(s *stop, word, next string, nextEnd int) bool {
	isSyllable := func(word string) bool {
		first := firstRune(word)
		return first >= 0x900 && scriptOf(first) == spaced && unicode.Is(unicode.Lo, first) && letterCount(word) <= 2 && !c.is(word, finiteVerb)
	}
	if !isSyllable(word) {
		return false
	}
	const reach = 600
	lead, afterDot := strings.CutSuffix(strings.TrimRight(s.text[s.start:s.at-len(word)], " "), ".")
	return afterDot && isSyllable(wordBefore(lead)) || isSyllable(next) && byteAt(s.text, nextEnd) == '.' ||
		utf8.RuneCountInString(word) == 1 || letterCount(word) == 1 && strings.Contains(s.text[max(s.passage, s.at-reach):min(len(s.text), s.at+reach)], "।")
}

func letterCount(word string) (n int) {
	for _, r := range word {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}

// inLegalCitation recognizes the short words of "Fed. R. Civ. P. 12", "Cal. Civ.
// Code § 17" and "104 Stat. 327": a row of them that leads to a number.
func (c *sentenceCutter) inLegalCitation(s *stop, word string) bool {
	const longestRow = 6
	isShort := func(word string) bool {
		return startsUpper(word) && len(word) <= longestAbbreviation && !c.lookUp(word).class.Has(Stop|Month|Weekday) || len(word) == 1 && isUpper(word[0])
	}
	next := wordAt(s.text, s.next)
	if len(word) > longestAbbreviation || len(next) > 2*longestAbbreviation || !isShort(word) {
		return false
	}
	lead := strings.TrimRight(s.text[s.start:s.at-len(word)], " \n")
	previous := wordBefore(lead)
	inRow := strings.HasSuffix(lead, ".") || previous != "" && skipDigits(previous, 0) == len(previous) && !hasYear(previous)
	undotted := 0
	for at, n := s.next, 0; n < longestRow; n++ {
		if strings.HasPrefix(s.text[at:], "§") {
			return true
		}
		next = wordAt(s.text, at)
		if next != "" && isDigit(next[0]) {
			return undotted == 0 && (inRow || n > 0)
		}
		at += len(next)
		switch dotted := byteAt(s.text, at) == '.'; {
		case !startsUpper(next) || c.lookUp(next).class.Has(Stop) && len(next) > 1 || n == 0 && !inRow && c.is(next, title|beforeNumber):
			return false
		case dotted && isShort(next):
			at++
		case dotted || n == 0 && !inRow:
			return false
		default:
			undotted++
		}
		at = skipSpace(s.text, at)
	}
	return false
}
