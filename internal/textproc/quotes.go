package textproc

import (
	"strings"
	"unicode"
)

// quotes follows quotation marks and brackets through a passage.
type quotes struct {
	double, single bool // such a quotation is open
	nested         int  // double quotations open inside the first

	// Of the current sentence:
	beganInside, marked, unpaired bool
	opened, brackets              int
}

// singleQuoteReach is how many bytes ahead a single quotation mark seeks its partner.
const singleQuoteReach = 600

func (q *quotes) startSentence() {
	*q = quotes{double: q.double, single: q.single, nested: q.nested, beganInside: q.double || q.single}
}

func (q *quotes) mark() Token {
	if q.double || q.single {
		return Quoted
	}
	return 0
}

func (q *quotes) traits() (t Traits) {
	if q.marked || q.beganInside {
		t |= HasQuote
	}
	if q.beganInside && !q.marked {
		t |= InsideQuote
	}
	if q.unpaired || q.opened > 0 || q.brackets > 0 {
		t |= OpenQuote
	}
	return t
}

// read takes the punctuation at i in the sentence text[start:end]. It returns
// its size and whether it parts the words around it.
func (q *quotes) read(text string, start, i, end int) (size int, breaks bool) {
	r, size := runeAt(text[:end], i)
	switch r {
	case '(', '[', '（', '【':
		q.brackets++
	case ')', ']', '）', '】':
		before := text[start:i]
		if q.brackets > 0 {
			q.brackets--
		} else if len(wordBefore(before)) > 2 || strings.ContainsRune(".?!。", lastRune(before)) {
			q.unpaired = true // and not "a)" or ":)"
		}
	case '`', '\'', '‘', '’', '‚':
		if byteAt(text[:end], i+1) != byte(r) || r == '\'' && q.single && byteAt(text, i+2) == '\'' {
			return size, q.readSingle(r, text, start, i, i+size)
		}
		size = 2
		q.pass(r == '`' || !q.double && opensHere(text[start:i], text[i+size:end]), true)
	case '„', '「', '『':
		q.pass(true, true)
	case '」', '』':
		q.pass(false, true)
	case '"', '“', '”', '«', '»':
		before, after := text[start:i], text[i+size:end]
		opens := opensHere(before, after)
		if !opens && !closesHere(before, after) {
			opens = r == '“' || r == '«' || r == '"' && !q.double
		}
		if opens || q.double || !isDigit(byteAt(text, i-1)) { // 12" is a length
			q.pass(opens, true)
		}
	}
	return size, true
}

// readSingle tells a single quotation mark from an apostrophe.
func (q *quotes) readSingle(r rune, text string, start, i, next int) (isQuote bool) {
	before, ahead := text[start:i], head(text[next:], singleQuoteReach)
	if unicode.IsLetter(firstRune(ahead)) && wordBefore(before) != "" {
		return false
	}
	switch {
	case q.single && strings.HasSuffix(before, "s") && byteAt(text, next) == ' ' && closesSingle(ahead):
		return false // a plural possessive inside the quotation
	case q.single && !opensHere(before, ahead):
		q.pass(false, false)
	case !q.single && r != '’' && opensHere(before, ahead) && !isDigit(ahead[0]) &&
		(r == '‘' || closesSingle(ahead) || before == "" && startsUpper(ahead) && len(wordAt(ahead, 0)) > 3):
		q.pass(true, false)
	default:
		return false
	}
	return true
}

// closesSingle reports whether the next single quotation mark is a closing one.
func closesSingle(ahead string) bool {
	for i := 0; ; {
		n := strings.IndexAny(ahead[i:], "'’‘`")
		if n < 0 {
			return false
		}
		i += n
		r, size := runeAt(ahead, i)
		if r == '`' || opensHere(ahead[:i], ahead[i+size:]) {
			return false
		}
		i += size
		if wordAt(ahead, i) == "" {
			return true
		}
	}
}

// pass opens or closes a quotation.
func (q *quotes) pass(opens, double bool) {
	q.marked = true
	switch {
	case opens:
		q.opened++
	case q.opened > 0:
		q.opened--
	default:
		q.unpaired = true
	}
	switch {
	case !double:
		q.single = opens
	case opens && q.double:
		q.nested = 1
	case !opens && q.nested > 0:
		q.nested = 0
	default:
		q.double, q.single = opens, q.single && opens
	}
}

func openBefore(before string) bool {
	return before == "" || isOneOf(before[len(before)-1], " \n\t([`")
}

func openAfter(after string) bool { return after == "" || isOneOf(after[0], " \n\t)],.;:?!") }

func opensHere(before, after string) bool  { return openBefore(before) && !openAfter(after) }
func closesHere(before, after string) bool { return !openBefore(before) && openAfter(after) }
