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
	longestShortTitle   = 4         // letters of one like "Smt.", which only names follow
	mostAbbreviations   = 200       // words are examined
)

// findAbbreviations tells which words a document hardly ever writes without a full
// stop, where that is often not the end of a sentence (after Kiss and Strunk, 2006).
func (l *lexicon) findAbbreviations(text string) (found map[string]bool) {
	if l.usesGrams {
		return nil
	}
	text = head(text, evidenceBytes)
	stops, beforeSmall := 0, 0
	for at := 0; len(found) < mostAbbreviations; at++ {
		skipped := strings.IndexByte(text[at:], '.')
		if skipped < 0 {
			break
		}
		at += skipped
		if byteAt(text, at+1) != ' ' && byteAt(text, at+1) != ',' {
			continue
		}
		inside := goesOn(text[at+1:])
		stops++
		if inside && !isDigit(byteAt(text, at+2)) {
			beforeSmall++
		}
		if !inside && !endsInShortName(text[:at]) {
			continue
		}
		word := wordBefore(text[:at])
		_, seen := found[word]
		if seen || len(word) < 2 || utf8.RuneCountInString(word) > longestAbbreviation || !hasLower(word) || hasDigit(word) || l.lookUp(word) != (entry{}) {
			continue
		}
		if found == nil {
			found = map[string]bool{}
		}
		found[word] = l.isAlwaysDotted(text, word)
	}
	if stops > 3 && 2*beforeSmall > stops && startsLower(text) { // its sentences start in lower case
		return nil
	}
	return found
}

// goesOn reports whether the text after a full stop starts with a small letter, a number or a comma.
func goesOn(after string) bool {
	if byteAt(after, 0) == ' ' {
		return isDigit(byteAt(after, 1)) || startsLower(after[1:])
	}
	return byteAt(after, 0) == ','
}

func endsInShortName(text string) bool {
	i := len(text) - 1
	for len(text)-i < longestShortTitle && isLower(byteAt(text, i)) {
		i--
	}
	return isUpper(byteAt(text, i)) && i < len(text)-1 && !isAlnum(byteAt(text, i-1))
}

// isAlwaysDotted weighs all uses of a word in text.
func (l *lexicon) isAlwaysDotted(text, word string) bool {
	const dottedForEachBare = 8
	dotted, bare, inside, atEnds := 0, 0, 0, 0
	for at := 0; dottedForEachBare*(bare-1) <= dotted; {
		skipped := strings.Index(text[at:], word)
		if skipped < 0 {
			break
		}
		start := at + skipped
		at = start + len(word)
		if wordAt(text, at) != "" || start > 0 && !isOneOf(text[start-1], " \n(") {
			continue
		}
		if byteAt(text, at) != '.' {
			bare++
			continue
		}
		dotted++
		next, _ := nextWord(head(text[at:], longestWord), 0)
		if goesOn(text[at+1:]) {
			inside++
		} else if next == "" || l.opensSentence(next) || byteAt(text, at+1) != ' ' {
			atEnds++
		}
	}
	likeTitle := dotted >= 3 && atEnds == 0 && endsInShortName(word)
	return dottedForEachBare*bare <= dotted && (likeTitle || inside >= 2 && 3*inside >= dotted)
}

// isUnlisted reports whether the word before a full stop is an abbreviation that
// no list has. next is the word after the stop.
func (c *sentenceCutter) isUnlisted(s *stop, word, next string) bool {
	if c.abbreviations[word] {
		return true
	}
	lead := s.text[s.start : s.at-len(word)]
	if !c.listsAbbreviations && isDottedPair(lead, word) {
		return true
	}
	if !strings.HasSuffix(lead, " ") && !strings.HasSuffix(lead, "\n") && !strings.HasSuffix(lead, "(") && lead != "" {
		return false
	}
	previous := wordBefore(lead[:max(0, len(lead)-1)])
	if c.capitalNouns && c.isCutAdjective(word, previous) {
		return true
	}
	// After a number it is a unit: "5 km".
	return len(word) <= longestAbbreviation && !hasVowel(word) && isPlainLatin(word) && !hasDigit(previous) &&
		strings.Trim(word, "hmHM") != "" && (isUpper(word[0]) || c.capitalNouns || next != "" && isDigit(next[0]) || c.infersStops && !strings.ContainsAny(word[1:len(word)-1], "rl"))
}

func hasVowel(word string) bool { return strings.ContainsAny(word, "aeiouyAEIOUY") }

// isDottedPair recognizes "m.in" and "f.eks", given the text before the second part.
func isDottedPair(lead, second string) bool {
	lead, dotted := strings.CutSuffix(lead, ".")
	first := wordBefore(lead)
	return dotted && startsLower(first) && len(first) <= 2 && startsLower(second) && len(second) <= 3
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
	return !hasYear(word) && (c.endsInVerbs || previous.uses&article != 0 || previous.class.Has(Pronoun) || c.recurs(s, word+". "+wordAt(s.text, s.next)))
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
	if startsUpper(word) && (next == "2d" || next == "3d") { // the series of a law report
		return true
	}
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
		case dotted && (inRow || n > 0) && startsUpper(next) && c.is(next, beforeNumber): // "Pub. L. No. 111"
			at++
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
