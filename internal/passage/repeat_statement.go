package passage

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

// Statement is what a sentence says, as far as its words show. It holds hashes
// of stems and no term ids, so statements of different texts can be compared.
type Statement struct {
	words     []word   // the distinct content words, in the order of the sentence
	byKey     []uint64 // each word's key above its index, sorted
	choices   []choice
	document  *document.Document
	inPairs   bool   // its words are pairs of characters
	speaker   uint32 // who "I" is; zero if the sentence has no "I" or no speaker
	negations int32  // how many of grammar.negativeMarks it has
	unsure    bool   // it asks, or says what may be
}

// word is a content word, or a figure.
type word struct {
	key     uint32
	marker  uint32 // the key of the preposition before it, or zero
	opening uint32 // the first bytes of its stem
	root    uint32 // the same after a negative prefix, or zero
	meaning uint32 // the same for listed synonyms, or zero
	traits  wordTraits
}

type wordTraits uint16

const (
	affirmed wordTraits = 1 << iota // it occurs in a clause with no negation
	denied                          // it occurs where a negation applies
	isName
	isFigure
	isAgent // "by" comes before it
	isPraise
	isComplaint
	isSingle // "a" comes before it
	isPlural // a figure above one
)

// choice is one member of a family of words that exclude each other, such as the
// numbers, the weekdays, or "rise" and "fall".
type choice struct {
	member uint32
	family uint16
	polar  bool // the family is a pair of opposites, with the members 0 and 1
}

const (
	figureFamily uint16 = iota + 1
	unitFamily
	boundFamily  // "at least", "<"
	changeFamily // "by 5", "to 5"
	rateFamily   // "per person", "mg/kg", and the "square" of "square miles"
	issuerFamily // the "US" of "US$"
	weekdayFamily
	monthFamily
	firstListedFamily
)

// noRate is the choice of a statement whose amounts are not per anything.
var noRate = choice{family: rateFamily}

// StatementOf reads a sentence, in time linear in its length.
func StatementOf(text *textproc.Text, sentence int) Statement {
	// Most sentences fit in these, which stay on the stack.
	var words [48]word
	var choices [16]choice
	r := reader{text: text, sentence: sentence, grammar: grammarOf(text.Language)}
	s := r.read(words[:0], choices[:0], false)
	if len(s.words) == 0 {
		s = r.read(words[:0], choices[:0], true) // "It is not." has only stop words to compare
	}
	return s
}

// reader turns one sentence into a Statement.
type reader struct {
	text     *textproc.Text
	sentence int
	grammar  *grammar
}

// clause is the part of a sentence that is being read.
type clause struct {
	firstWord, firstChoice     int
	negated                    bool
	unsure                     bool // it goes on past the reach of a negation, so its words are not affirmed
	deniedWords, deniedChoices int  // where those after the negation start
}

// negationReach is how many content words after it a negation applies to.
const negationReach = 4

// close marks the clause's words as affirmed or denied. A negation applies to
// what follows it, or to what comes before if nothing follows: "Ich mag es nicht".
func (c clause) close(words []word, choices []choice) clause {
	from, trait := c.firstWord, affirmed
	if c.unsure {
		trait = 0
	}
	if c.negated {
		if c.deniedWords == len(words) {
			c.deniedWords, c.deniedChoices = c.firstWord, c.firstChoice
		}
		from, trait = c.deniedWords, denied
		for i := c.deniedChoices; i < len(choices); i++ {
			if choices[i].polar {
				choices[i].member ^= 1 // "not good" sides with "bad"
			}
		}
	}
	for i := from; i < len(words); i++ {
		words[i].traits |= trait
	}
	return clause{firstWord: len(words), firstChoice: len(choices)}
}

func (r reader) read(words []word, choices []choice, withStopWords bool) Statement {
	at := &r.text.Sentences[r.sentence]
	source := r.text.Documents[at.Document].Text[at.Start:at.End]
	terms, tokens := r.text.Vocabulary.Terms, r.text.TokensOf(r.sentence)
	figures := figureReader{source: source, terms: terms, grammar: r.grammar}
	s := Statement{document: r.text.Documents[at.Document], inPairs: len(r.grammar.negativeMarks) > 0, unsure: at.Traits.Has(textproc.Question)}
	var open clause
	var next word // what function words have said about the next content word
	var amount amountReader
	justNegated := false
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		term := &terms[token.Term()]
		key := keyOf(term.Stem)
		sense := r.grammar.senses[key]
		opensQuote := i > 0 && token&^tokens[i-1]&textproc.Quoted != 0
		if token&textproc.AfterBreak != 0 && !opensQuote || sense.roles&opensClause != 0 {
			open, next = open.close(words, choices), word{}
		} else if open.negated && len(words) >= open.deniedWords+negationReach {
			open = open.close(words, choices)
			open.unsure = true
		}
		if justNegated && sense.roles&endsNegation != 0 {
			open.negated = false
		}
		justNegated = sense.roles&negates != 0 && !open.negated
		if justNegated {
			open.negated, open.deniedWords, open.deniedChoices = true, len(words), len(choices)
		}
		s.unsure = s.unsure || sense.roles&hedges != 0
		choices = amount.read(choices, term, &sense)
		switch {
		case sense.choice.family != 0:
			choices = append(choices, sense.choice)
		case term.Class.Has(textproc.Weekday):
			choices = append(choices, choice{family: weekdayFamily, member: key})
		case term.Class.Has(textproc.Month):
			choices = append(choices, choice{family: monthFamily, member: key})
		}
		switch {
		case sense.roles&negates != 0:
			continue
		case term.Class.Has(textproc.Number) || sense.roles&namesQuantity != 0:
			f := figures.read(tokens[i:])
			i += f.tokens - 1
			next.key, next.traits = f.key, next.traits|isFigure
			if f.isPlural {
				next.traits |= isPlural
			}
			choices = amount.appendFigure(choices, f)
		case sense.roles&namesSpeaker != 0 && r.text.Speaker(r.sentence) != "":
			s.speaker = keyOf(r.text.Speaker(r.sentence))
			next.key, next.traits = s.speaker, next.traits|isName
		case sense.roles&marksRole != 0 && !withStopWords:
			next = word{marker: key}
			if sense.roles&marksAgent != 0 {
				next.traits = isAgent
			}
			continue
		case sense.roles&isTitle != 0 && i+1 < len(tokens) && tokens[i+1]&(textproc.Capitalized|textproc.AfterBreak) == textproc.Capitalized:
			continue
		case sense.roles&deniesBefore != 0 && len(words) > 0 && strings.Contains(source, "-"+term.Word):
			words[len(words)-1].traits |= denied
			open.firstWord = len(words)
			open.deniedWords = max(open.deniedWords, open.firstWord)
			continue
		case term.Class.Has(textproc.Stop) && !withStopWords:
			if sense.roles&isArticle != 0 {
				next.traits |= isSingle
			}
			continue
		default:
			next.key, next.opening, next.root = key, openingOf(term.Stem), r.grammar.rootOf(term.Stem)
			// A first word has a capital anyway. In a record it is seldom a name.
			mayBeName := i > 0 || sense.choice.family == 0 && !at.Traits.Has(textproc.WholeRecord)
			if token&textproc.Capitalized != 0 && mayBeName {
				next.traits |= isName
			}
			if sense.roles&praises != 0 {
				next.traits |= isPraise
			}
			if sense.roles&complains != 0 {
				next.traits |= isComplaint
			}
		}
		next.meaning = meaningOf(term, &sense)
		words = append(words, next)
		next = word{}
		if term.Class.Has(textproc.Month) {
			putMonthFirst(words)
		}
	}
	open.close(words, choices)
	choices = amount.close(choices)
	if len(r.grammar.negativeMarks) > 0 {
		s.negations = countAll(source, r.grammar.negativeMarks) - countAll(source, r.grammar.falseMarks)
		choices = appendHanFigures(choices, source)
	}
	s.setWords(words)
	s.choices = append(s.choices, choices[:min(len(choices), mostChoices)]...)
	return s
}

// meaningOf returns a number that synonyms share, or zero.
func meaningOf(term *textproc.Term, s *sense) uint32 {
	const ofDays, ofSaying = math.MaxUint32, math.MaxUint32 - 1
	switch {
	case term.Class.Has(textproc.Weekday): // "today" may be any; two weekdays differ as choices
		return ofDays
	case term.Class.Has(textproc.Saying):
		return ofSaying
	case s.roles&isGeneral != 0 && s.roles&(praises|complains) != 0:
		return uint32(s.roles & (praises | complains))
	case s.choice.family != 0:
		return mix(uint32(s.choice.family), s.choice.member)
	}
	return s.synonyms
}

// putMonthFirst turns a closing "3 March" into "March 3".
func putMonthFirst(words []word) {
	last := len(words) - 1
	if last > 0 && words[last-1].traits&isFigure != 0 {
		day, month := words[last-1], words[last]
		day.marker, month.marker = 0, day.marker
		words[last-1], words[last] = month, day
	}
}

// mostChoices bounds the work of comparing two rows of figures, which is quadratic.
const mostChoices = 256

// setWords keeps the first occurrence of each word, with the traits of all.
func (s *Statement) setWords(words []word) {
	const repeated = math.MaxUint16
	byKey := make([]uint64, len(words))
	for i, w := range words {
		byKey[i] = uint64(w.key)<<32 | uint64(i)
	}
	slices.Sort(byKey)
	distinct := len(words)
	for i := len(byKey) - 1; i > 0; i-- {
		if byKey[i]>>32 == byKey[i-1]>>32 {
			later := &words[uint32(byKey[i])]
			words[uint32(byKey[i-1])].traits |= later.traits & (affirmed | denied)
			later.traits = repeated
			distinct--
		}
	}
	s.words, s.byKey = make([]word, 0, distinct), byKey
	for _, w := range words {
		if w.traits != repeated {
			s.words = append(s.words, w)
		}
	}
	if distinct < len(words) {
		s.byKey = byKey[:distinct]
		for i, w := range s.words {
			s.byKey[i] = uint64(w.key)<<32 | uint64(i)
		}
		slices.Sort(s.byKey)
	}
}

// find returns the index of the word with a key, or -1.
func (s *Statement) find(key uint32) int {
	at, _ := slices.BinarySearch(s.byKey, uint64(key)<<32)
	if at == len(s.byKey) || uint32(s.byKey[at]>>32) != key {
		return -1
	}
	return int(uint32(s.byKey[at]))
}

// openingOf packs the first four bytes of a stem, the first one lowest.
func openingOf(stem string) (opening uint32) {
	for i, shift := 0, 0; i < len(stem) && shift < 32; i++ {
		if stem[i] != '.' { // "u.s."
			opening |= uint32(stem[i]) << shift
			shift += 8
		}
	}
	return opening
}

// rootOf returns the opening of what follows a negative prefix, or zero.
func (g *grammar) rootOf(stem string) uint32 {
	const shortestRoot = 3 // "unit" does not deny "it"
	for _, prefix := range g.negativePrefixes {
		if len(stem) >= len(prefix)+shortestRoot && stem[0] == prefix[0] && strings.HasPrefix(stem, prefix) {
			return openingOf(stem[len(prefix):])
		}
	}
	return 0
}

func countAll(text string, marks []string) (count int32) {
	for _, mark := range marks {
		count += int32(strings.Count(text, mark))
	}
	return count
}

// appendHanFigures adds each run of Chinese numerals, which tokens cut into pairs.
func appendHanFigures(choices []choice, source string) []choice {
	const numerals = "〇零一二两兩三四五六七八九十百千万萬亿億"
	isOther := func(r rune) bool { return r < utf8.RuneSelf || !strings.ContainsRune(numerals, r) }
	for run := range strings.FieldsFuncSeq(source, isOther) {
		if run != "一" { // it is also the article, and part of many words
			choices = append(choices, choice{family: figureFamily, member: keyOf(run)})
		}
	}
	return choices
}
