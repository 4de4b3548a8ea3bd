package document

// People paste articles and letters into mail with no quotation marks. An article shows by its masthead: a few short
// lines, such as its address, title, byline and date, above much prose. A letter shows by where the sender's own has ended.

import (
	"slices"
	"strings"
	"unicode"
)

// markPasted marks what follows the start of an article or letter, and each paragraph below a "Bo said:" or a source.
func markPasted(text string, lines []mailLine, sender string) {
	start := min(articleStart(lines, sender), letterStart(lines, sender))
	for i := range lines {
		lines[i].isPasted = i >= start
		if i > 0 && i < start && strings.TrimSpace(text[lines[i-1].start+len(lines[i-1].text):lines[i].start]) == "" { // no quotation was cut from between them
			above := lines[i-1]
			lines[i].isPasted = reportsSpeech(above.text) || namesSource(above.text) || above.isPasted && !lines[i].afterBlank
		}
	}
}

// namesSource is true of a line such as "From today's Herald:".
func namesSource(line string) bool {
	const longest = 8 // words
	words := strings.Fields(line[:min(len(line), longestName)])
	return len(words) > 1 && len(words) <= longest && strings.EqualFold(words[0], "from") && strings.HasSuffix(words[len(words)-1], ":") && !speaksToReader(words)
}

// letterStart finds prose below a rule that follows the sender's name, or a later greeting
// that is addressed to the sender. It returns len(lines) if there is none.
func letterStart(lines []mailLine, sender string) int {
	const leastWords = 20
	signed, patch := false, patchStart(lines)
	for i := 1; i+1 < patch && lines[i].wordsBelow >= leastWords; i++ {
		line, below := lines[i], lines[i+1]
		if !line.afterBlank && !isClosing(lines[i-1].text, sender) {
			continue
		}
		isBelowRule := signed && isRuleLine(line.text) && below.text[0] != '[' && !isPostscript(below.text) // and no footnote
		if isBelowRule || (signed || strings.HasSuffix(lines[i-1].text, ":")) && greets(line.text, sender) {
			return i
		}
		signed = signed || below.afterBlank && !strings.HasSuffix(lines[i-1].text, ":") && signsOff(line.text, sender)
	}
	return len(lines)
}

// signsOff reports whether a line is the sender's name, nickname or initials.
func signsOff(line, sender string) bool {
	initials, word := "", strings.Trim(line, " \t-.")
	surname, given, _ := strings.Cut(sender, ",")
	for part := range strings.FieldsSeq(given + " " + surname) {
		initials += string(initialRune(part))
	}
	return isSignedBy(line, sender) && !strings.HasSuffix(line, ",") || isNickname(line, sender) || len(initials) > 1 && strings.EqualFold(word, initials)
}

// greets reports whether a line is a "Hi Ana," to that person.
func greets(line, person string) bool {
	greeting, name, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"Hi", "Hello", "Hey", "Dear"}, greeting) && looksLikeName(name) && mentions(name, person)
}

// articleStart finds the line at which an article begins. It returns len(lines) if there is none.
func articleStart(lines []mailLine, sender string) int {
	const leastWords = 100
	var head masthead
	for i, line := range lines {
		if line.wordsBelow < leastWords {
			break
		}
		startsLine := i == 0 || line.afterBlank || head.lines > 0
		endsParagraph := i+1 == len(lines) || lines[i+1].afterBlank
		if startsLine && head.take(strings.TrimSpace(line.text), endsParagraph, sender) {
			continue
		}
		if head.opensArticle() && isProseBelow(lines[i:]) {
			return i - head.lines + head.ownLines
		}
		head = masthead{}
	}
	return len(lines)
}

// masthead is a run of lines that are no prose.
type masthead struct {
	lines, ownLines                          int // the sender's own come before the first sign
	hasAddress, hasTitle, hasByline, hasDate bool
	hasTitleBelowAddress                     bool
}

// opensArticle is false for a title and a date alone, which a sender's own minutes have too.
func (m *masthead) opensArticle() bool {
	return m.hasByline && (m.hasTitle || m.hasAddress || m.hasDate) || m.hasTitleBelowAddress
}

// take adds a line, unless it is prose.
func (m *masthead) take(line string, endsParagraph bool, sender string) bool {
	const longest, shortLine, leastTitleWords, mostDateWords = 14, 58, 3, 9
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	name := strings.Join(words[1:min(3, len(words))], " ")
	switch {
	case len(words) == 1 && hasAnyPrefix(strings.TrimPrefix(line, "<"), "http://", "https://"):
		m.hasAddress = true
	case len(words) > longest || !endsParagraph && len(line) > shortLine || strings.ContainsAny(line[len(line)-1:], ".,:;") && !strings.HasSuffix(line, ".m."):
		return false
	case strings.EqualFold(words[0], "by") && len(words) > 2 && firstLetterIsUpper(words[1]) && firstLetterIsUpper(words[2]):
		m.hasByline = !strings.Contains(strings.ToLower(sender), strings.ToLower(name))
	case len(words) <= mostDateWords && HasYear(line, earliestMailYear):
		m.hasDate = true
	case len(words) >= leastTitleWords && firstLetterIsUpper(words[0]) && !strings.HasSuffix(words[0], ":") && !speaksToReader(words):
		m.hasTitle, m.hasTitleBelowAddress = true, m.hasAddress
	}
	m.lines++
	if !m.hasAddress && !m.hasTitle && !m.hasByline && !m.hasDate {
		m.ownLines++
	}
	return true
}

// firstLetterIsUpper looks past the quotation mark or bracket that may open a title.
func firstLetterIsUpper(word string) bool {
	return unicode.IsUpper(initialRune(strings.TrimLeftFunc(word, isNoLetter)))
}

// speaksToReader is true of a line that the sender says, and that is no title.
func speaksToReader(words []string) bool {
	for _, word := range words {
		switch strings.ToLower(strings.Trim(word, ",!?")) {
		case "i", "i'm", "i've", "my", "me", "you", "see", "here", "here's", "this", "thanks", "hi", "hello", "hey", "dear":
			return true
		}
	}
	return false
}

// isProseBelow reports whether the first lines are an article's: words, and not the sender's talk, a log or a list.
func isProseBelow(lines []mailLine) bool {
	const sample, leastLetters = 300, 0.92 // bytes; their share that are letters or spaces
	var all, letters int
	for i := 0; i < len(lines) && all < sample; i++ {
		for _, r := range lines[i].text {
			all, letters = all+1, letters+oneIf(unicode.IsLetter(r) || r == ' ')
		}
	}
	return float64(letters) >= leastLetters*float64(all)
}
