package textproc

// A noun phrase may need an earlier sentence as much as a pronoun does. Printed after
// another sentence, "The default can be changed" seems to be about that one. These rules are for English.

import (
	"slices"
	"strings"
)

const (
	subjectReach       = 4  // words of a subject after "The"
	demonstrativeReach = 8  // words into a sentence, past which "this" often points within it
	antecedentReach    = 60 // words back in the paragraph
)

func (c *candidate) stem(token Token) string { return c.terms.list[token.Term()].Stem }

// isPlainWord is true of a content word in lower case. A name or a number would tell which one is meant.
func (c *candidate) isPlainWord(token Token) bool {
	return token&(Capitalized|AfterBreak) == 0 && !c.terms.class(token).Has(Stop|Number)
}

// hasBareSubject recognizes "The default is …" and "The ferry sank", but not "The default for
// new files is …". Either the noun is always of something else, or the paragraph has just brought it in.
func (c *candidate) hasBareSubject() bool {
	if len(c.tokens) < 3 || c.stem(c.tokens[0]) != "the" {
		return false
	}
	end := len("The")
	isRelational, isKnown := false, false
	for i := 1; i < min(len(c.tokens), subjectReach+2); i++ {
		var word string
		word, end = nextWord(c.text, end)
		e := c.lookUp(word)
		if i > 1 && (isRelational || isKnown) && c.tokens[i]&AfterBreak == 0 && c.opensPredicate(word, e, end) {
			return true
		}
		if !c.isPlainWord(c.tokens[i]) || byteAt(c.text, end) != ' ' && byteAt(c.text, end) != '\n' {
			return false
		}
		isRelational = isRelational || e.uses&relational != 0
		isKnown = c.wasIntroduced(c.tokens[i])
	}
	return false
}

// opensPredicate reports whether the word after a noun, which ends at end, is its verb or an adverb.
func (c *candidate) opensPredicate(word string, e entry, end int) bool {
	switch {
	case e.class.Has(Stop):
		return e.uses&finiteVerb != 0 || word == "also" || word == "now" || word == "only" || word == "then" || word == "here"
	case !startsLower(word):
		return false
	case e.base != 0, strings.HasSuffix(word, "ed"):
		next, _ := nextWord(c.text, end)
		return next != "by" && next != "in" && next != "for" // "The method used in …"
	}
	next, _ := nextWord(c.text, end)
	return strings.HasSuffix(word, "s") && next != "of" && next != "for" && next != "in"
}

// wasIntroduced reports whether the paragraph has just had "a … noun".
func (c *candidate) wasIntroduced(noun Token) bool {
	for i, token := range c.before {
		if token.Term() != noun.Term() {
			continue
		}
		article := i - 1
		for article > 0 && i-article < subjectReach && !c.terms.class(c.before[article]).Has(Stop) {
			article--
		}
		if article >= 0 && (c.stem(c.before[article]) == "a" || c.stem(c.before[article]) == "an") {
			return true
		}
	}
	return false
}

// pointsBack looks in a sentence's first clause for "this", "these", or the "it" of "For now, it defaults to 0."
func (c *candidate) pointsBack() bool {
	for i := 1; i < len(c.tokens)-1; i++ {
		token := c.tokens[i]
		if token&AfterBreak != 0 && i >= demonstrativeReach {
			break
		}
		if token&(Quoted|Capitalized) != 0 || !c.terms.class(token).Has(Stop) {
			continue
		}
		switch c.stem(token) {
		case "and", "but":
			return false
		case "this", "these":
			return c.demonstrativePointsBack(i)
		case "it":
			if token&AfterBreak != 0 && i <= barePhraseReach && c.opener&phraseOpener != 0 {
				_, rest, found := strings.Cut(c.text, ", it ")
				return found && !c.isDummy(len(c.text)-len(rest))
			}
			if i == 2 && len(c.before) > 0 && c.terms.class(c.tokens[0]).Has(FirstPerson) && c.terms.uses(c.tokens[3])&linking != 0 {
				return true // "You use it by …"
			}
		}
	}
	return false
}

// demonstrativePointsBack judges the i-th word. With a noun, "this" may mean the text or its
// subject. So the noun must be abstract ("this matter"), or the paragraph must have had it in another way.
func (c *candidate) demonstrativePointsBack(i int) bool {
	const openingPhrase = 3 // words, as in "To do this,"
	word, next := c.stem(c.tokens[i]), c.tokens[i+1]
	if next&AfterBreak != 0 || c.terms.class(next).Has(Stop) {
		return i < demonstrativeReach && (len(c.before) > 0 || i <= openingPhrase && c.stem(c.tokens[0]) != "i")
	}
	phrase := c.text[max(0, strings.Index(c.text, word)):]
	isSelf, _ := c.opening(phrase, standalone) // "this paper", "these days"
	if isSelf != 0 || next&Capitalized != 0 {
		return false
	}
	noun, _ := nextWord(phrase, len(word))
	return c.is(noun, relational) || i < demonstrativeReach && (word == "these" || c.wasMentioned(next))
}

// wasMentioned reports whether the paragraph has just had a noun, other than after "this".
func (c *candidate) wasMentioned(noun Token) bool {
	for i, token := range c.before {
		if token.Term() == noun.Term() && (i == 0 || c.stem(c.before[i-1]) != "this") {
			return true
		}
	}
	return false
}

// PointedNoun finds the noun of a "this", "these" or "such" that points out of its sentence: "…to end this abuse."
// Late in a sentence that is less sure than at its start, so it does not make the sentence lean.
func (t *Text) PointedNoun(sentence int) (noun string, found bool) {
	if t.Language != "en" {
		return "", false
	}
	l, text := languageOf(t.Language).words(), t.String(sentence)
	for word, end := nextWord(text, 0); word != ""; word, end = nextWord(text, end) {
		if word != "this" && word != "these" && word != "such" {
			continue
		}
		start := end - len(word)
		phrase, rest := l.nounsAt(text, end)
		pointsAhead := strings.HasPrefix(rest, ":") || word == "such" && (strings.Contains(rest, " as ") || strings.Contains(rest, " that "))
		isKnown := func(noun string) bool {
			isSelf, _ := l.opening(word+" "+noun, standalone)
			return isSelf != 0 || IsOccasion(noun) || startsUpper(noun) || strings.Contains(strings.ToLower(text[:start]), strings.TrimSuffix(noun, "s"))
		}
		if len(phrase) > 0 && !pointsAhead && !slices.ContainsFunc(phrase, isKnown) {
			return phrase[len(phrase)-1], true
		}
	}
	return "", false
}

// IsOccasion is true of an English noun that means the writer's own time or place after "this".
func IsOccasion(noun string) bool {
	const nouns = " time moment day morning evening week month quarter year decade century occasion meeting session release version " +
		"city country nation land continent hemisphere world congress parliament house government administration "
	return strings.Contains(nouns, " "+noun+" ")
}

// nounsAt returns the content words that follow a place without a break, and the text after them.
func (l *lexicon) nounsAt(text string, at int) (words []string, rest string) {
	const longest = 3
	for len(words) < longest && byteAt(text, at) == ' ' {
		word, end := nextWord(text, at)
		if word == "" || l.lookUp(word).class.Has(Stop) {
			break
		}
		words, at = append(words, word), end
	}
	return words, text[at:]
}
