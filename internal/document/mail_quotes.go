package document

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// markQuotations finds the quoted lines that have no ">", gives every quoted
// line its author, and drops the lines that only say who wrote what follows.
// It counts the messages that stand below a header and have no marks.
func markQuotations(lines []mailLine, sender string) (marked []mailLine, forwarded bool, messages int) {
	authors := map[int]string{} // by depth
	added := 0                  // to the depth of the lines below a message that is quoted without marks
	for i := 0; i < len(lines); {
		line := lines[i]
		if added > 0 && line.depth == 0 && strings.HasPrefix(strings.TrimLeft(line.text, "- "), "End of forwarded") {
			added--
			i++
			continue
		}
		size, author := embeddedHeader(lines[i:])
		if size == 0 {
			size, author = looseHeader(lines[i:])
		}
		attribution := size == 0
		if attribution {
			size, author = attributionOf(lines[i:])
		}
		if size == 0 && namesNextQuotation(lines[i:]) {
			delete(authors, line.depth+added+1)
			i++
			continue
		}
		if size == 0 {
			line.depth += added
			line.author = authors[line.depth]
			marked = append(marked, line)
			i++
			continue
		}
		forwarded = forwarded || line.depth+added == 0 && strings.Contains(strings.ToLower(line.text), "forward")
		i += size
		if i == len(lines) {
			break
		}
		switch next := &lines[i]; {
		case !attribution && size == 3 && isAnsweredID(lines[i-1].text):
			authors[line.depth+added+1] = author
			continue
		case next.depth > line.depth && (attribution || len(marked) == 0 || line.depth > 0):
		case attribution && line.depth == 0 && !isIndented(next.text) && marksComeLater(lines[i:]):
			authors[next.depth+added+1] = author
			continue
		case attribution && (len(marked) == 0 || isIndented(next.text)): // the reply follows, or lies between
			markUnmarked(lines[i:], author, sender)
		case line.depth > 0 && !attribution && (i == size || lines[i-size-1].depth < line.depth): // the header opens its own quotation
		case line.depth > 0:
			for j := i; j < len(lines) && lines[j].depth >= line.depth && j < i+longestInnerQuote; j++ {
				lines[j].depth++
			}
		default:
			added++
			messages += oneIf(!attribution && author != "")
			maps.DeleteFunc(authors, func(depth int, _ string) bool { return depth > added }) // they wrote within the message above
		}
		authors[lines[i].depth+added] = author
	}
	return marked, forwarded, messages
}

// longestInnerQuote bounds, in lines, the work on a message that is quoted within a quotation.
const longestInnerQuote = 1000

func isIndented(line string) bool { return line[0] == ' ' || line[0] == '\t' }

// attributionOf counts the lines, one or two, of an "On Monday, Ana wrote:".
func attributionOf(lines []mailLine) (size int, author string) {
	const longest = 240 // bytes
	if from := loneSender(lines[0].text); from != "" {
		return 1, from
	}
	text := ""
	if !mayEndAttribution(lines[0].text) && (len(lines) == 1 || !mayEndAttribution(lines[1].text)) {
		return 0, ""
	}
	for size < min(len(lines), 2) && (size == 0 || !lines[size].afterBlank && lines[size].depth == lines[0].depth) {
		text = strings.Trim(text+" "+lines[size].text[:min(len(lines[size].text), longest)], "- \t")
		size++
		dated := hasAnyPrefix(text, "On ", "At ", "Am ", "Le ", "El ", "Op ", "Il ", "Em ", "Den ", "In message ", "In a message ") && strings.ContainsFunc(text, isDigitRune)
		before, after, found := cutAtWrote(text)
		marked := size < len(lines) && lines[size].depth > lines[0].depth
		announces := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
		switch {
		case found && (announces || after == "") && (dated || (marked || announces && looksLikeName(before) && lines[0].afterBlank && after == ":" || strings.HasPrefix(text, "On ") && lines[0].afterBlank) && wordCount(text) <= mostNameWords+5 || strings.Contains(text, "@") && announces):
			return size, authorIn(cmp.Or(strings.Trim(after, " :："), before))
		case (marked && announces || isDigit(lines[0].text[0]) && strings.HasSuffix(text, ">:")) && strings.Contains(text, "@") && strings.ContainsFunc(text, isDigitRune):
			return size, authorIn(strings.TrimRight(text, ":："))
		case marked && announces && wordCount(text) <= 2*mostNameWords && hasDateAndTime(text): // in a language whose verb is not known
			return size, ""
		case !dated:
			return 0, ""
		}
	}
	return 0, ""
}

// loneSender reads a line that is all of a header: GroupWise's ">>> Bo <bo@example.org> 3/3/25 09:00 >>>",
// or the "From:" that is left of Outlook's.
func loneSender(line string) string {
	if from, found := strings.CutPrefix(line, "From: "); found && strings.Contains(from, " [mailto:") {
		return senderName(from)
	}
	if !isGroupWiseHeader(line) {
		return ""
	}
	from := strings.Trim(line, "> ")
	if name, _, hasAddress := strings.Cut(from, ">"); hasAddress {
		return senderName(name)
	}
	return senderName(from[:strings.IndexFunc(from, isDigitRune)])
}

func isGroupWiseHeader(line string) bool {
	return strings.HasPrefix(line, ">>> ") && strings.HasSuffix(line, " >>>") && hasClockTime(line)
}

// namesNextQuotation reports whether a line only tells, in any words, whose marked quotation follows:
// "[Bo]", "Bo Lund grumbled:", "Quoting bo@example.org:".
func namesNextQuotation(lines []mailLine) bool {
	const mostWords, mostWithName = 16, 5
	line := strings.TrimSpace(lines[0].text)
	if len(lines) == 1 || lines[1].depth <= lines[0].depth || !lines[0].afterBlank {
		return false
	}
	if isBracketed(line) {
		return looksLikeName(line[1 : len(line)-1])
	}
	words := strings.Fields(line)
	if !strings.HasSuffix(line, ":") || len(words) < 2 || len(words) > mostWords || isPersonal(line) {
		return false
	}
	return strings.Contains(line, "@") || hasClockTime(line) || reportsSpeech(line) || len(words) <= mostWithName && looksLikeName(words[0]+" "+words[1])
}

// reportsSpeech reports whether a line ends in "Bo said:" or "you originally wrote:".
func reportsSpeech(line string) bool {
	words := strings.Fields(line[max(0, len(line)-longestName):])
	verb := len(words) - 1
	if verb < 1 || !slices.Contains([]string{"said:", "wrote:", "stated:", "asked:", "replied:"}, words[verb]) {
		return false
	}
	who := words[verb-1]
	if strings.HasSuffix(who, "ly") && unicode.IsLower(initialRune(who)) {
		who = itemAt(words, verb-2)
	}
	return strings.EqualFold(who, "you") || strings.Contains(who, "@") || looksLikeName(who) && !isPersonal(who) && who != "That"
}

func mayEndAttribution(line string) bool {
	line = strings.TrimRight(line, "- ")
	return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") || strings.HasSuffix(line, "wrote") || strings.HasSuffix(line, "writes")
}

func cutAtWrote(text string) (before, after string, found bool) {
	for _, verb := range []string{" wrote", " writes", " schrieb", " a écrit", " escribió", " schreef", " ha scritto", " escreveu", " skrev", " пишет", "写道"} {
		before, after, found = strings.Cut(text, verb)
		if found {
			break
		}
	}
	return before, after, found
}

// authorIn finds the name at the end of "On Mon, 3 Mar 2025 at 9:00 AM Ana Berg <ana@example.org>".
func authorIn(text string) string {
	name, address, _ := strings.Cut(text, "<")
	name = name[strings.LastIndexFunc(name, isDigitRune)+1:]
	if halfOfDayLength(strings.TrimLeft(name, " ")) > 0 {
		name = strings.TrimLeft(name, " ")
		name = name[halfOfDayLength(name):]
	}
	if hasAnyPrefix(name, "On ", "At ", ",") || strings.HasPrefix(name, " ") && strings.Contains(name, ",") && !strings.Contains(name, `"`) {
		_, name, _ = strings.Cut(name, ",")
	}
	name = senderName(strings.Trim(name, " ,") + "<" + address)
	if !looksLikeName(name) && !strings.Contains(name, "@") && strings.Contains(name, " ") || strings.EqualFold(name, "you") {
		return ""
	}
	return name
}
