package textproc

// How many words into a sentence a dummy subject's sign, or an aside, may come.
const (
	dummyReach = 5
	asideReach = 8
)

// leans reports whether the sentence needs the one before it to be understood.
func (c *candidate) leans() bool {
	if c.text[0] == '(' && c.text[len(c.text)-1] == ')' {
		return true
	}
	switch uses, end := c.opener, c.openerEnd; {
	case uses&standalone != 0:
	case uses&dummySubject != 0:
		if !c.isDummy(end) {
			return true
		}
	case uses&leaning != 0 && (byteAt(c.text, end) != '-' || !isLetter(byteAt(c.text, end+1))): // and not "So-called"
		return true
	}
	return c.hasLeaningAside() || c.quotesPronoun()
}

// isDummy tells "It is likely that …" from "It is the largest of them."
func (c *candidate) isDummy(end int) bool {
	for i := range dummyReach {
		var word string
		word, end = nextWord(c.text, end)
		switch e := c.lookUp(word); {
		case e.uses&dummySign != 0:
			return true
		case i == 0 && !e.class.Has(Stop), e.uses&linking != 0, byteAt(c.text, end) == ',':
			return false
		}
	}
	return false
}

// hasLeaningAside recognizes "The bank, however, …".
func (c *candidate) hasLeaningAside() bool {
	for i := 1; i < min(len(c.tokens)-1, asideReach); i++ {
		if c.tokens[i]&c.tokens[i+1]&AfterBreak != 0 && c.terms.uses(c.tokens[i])&leaningAside != 0 {
			return true
		}
	}
	return false
}

// quotesPronoun recognizes `"…," he said`, which leaves the speaker unnamed.
func (c *candidate) quotesPronoun() bool {
	first := max(1, len(c.tokens)-2)
	if c.traits.Has(HasQuote) {
		first = 1
	}
	for i := first; i < len(c.tokens)-1; i++ {
		if c.tokens[i]&(AfterBreak|Quoted) == AfterBreak && (c.tokens[i-1]&Quoted != 0 || i == len(c.tokens)-2) &&
			c.terms.class(c.tokens[i])&(Pronoun|FirstPerson) == Pronoun && c.terms.class(c.tokens[i+1]).Has(Saying) {
			return true
		}
	}
	return false
}
