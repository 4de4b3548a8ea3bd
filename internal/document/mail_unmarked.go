package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withQuotesOnNewLines parts the lines in which a quotation starts in the middle,
// as it does in mail that an export has flattened. It drops the marks of omissions.
func withQuotesOnNewLines(lines []mailLine) []mailLine {
	parted := make([]mailLine, 0, len(lines))
	for _, line := range lines {
		if isOmission(line.text) {
			continue
		}
		if strings.Contains(line.text, " wrote:>") { // the marks of a quotation, without its line ends
			line.depth++
		}
		from, to := inlineAttribution(line.text)
		if to == 0 {
			parted = append(parted, line)
			continue
		}
		for _, part := range [][2]int{{0, from}, {from, to}, {to, len(line.text)}} {
			text := strings.TrimLeft(line.text[part[0]:part[1]], " \t")
			if text != "" {
				parted = append(parted, mailLine{text: strings.TrimRight(text, " \t"), start: line.start + part[1] - len(text), depth: line.depth, afterBlank: line.afterBlank})
			}
		}
	}
	return parted
}

// inlineAttribution finds an "-----Original Message-----" or an "On …, Ana
// <ana@example.org> wrote:" in a line. Both results are 0 if there is none.
func inlineAttribution(line string) (from, to int) {
	const original, wrote, longest = "-----Original Message-----", " wrote:", 160
	from = strings.Index(line, original)
	if from >= 0 {
		return from, from + len(original)
	}
	to = strings.Index(line, wrote)
	from = strings.LastIndex(line[:max(0, to)], "On ")
	if from < 0 || to-from > longest || !strings.Contains(line[from:to], "@") && !hasClockTime(line[from:to]) {
		return 0, 0
	}
	return from, to + len(wrote)
}

func hasClockTime(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		if text[i] == ':' && isDigit(text[i-1]) && isDigit(text[i+1]) && isDigit(text[i+2]) {
			return true
		}
	}
	return false
}

// ownQuoteMark finds what a sender quotes with in place of ">": the sign that opens the line below an "Ana wrote:".
func ownQuoteMark(text string) string {
	_, below, found := strings.Cut(text, " wrote:")
	if !found {
		return barIfItQuotes(text)
	}
	rest, below, _ := strings.Cut(below, "\n")
	below = strings.TrimLeft(below, " \t\n")
	signs := below[:len(below)-len(strings.TrimLeft(below, "-=|:#)}]%>"))]
	mark := signs[:strings.IndexAny(signs, "|:#)}]%>")+1]
	isAlone := len(mark) > 1 || hasAnyPrefix(below[len(signs):], " ", "\n") // and not "#include"
	if strings.TrimSpace(rest) != "" || mark == ">" || !isAlone {
		return barIfItQuotes(text)
	}
	return mark
}

// barIfItQuotes returns "|" if that mark opens a paragraph, and is not the side of a table or a drawing.
func barIfItQuotes(text string) string {
	if !strings.Contains(text, "| ") {
		return ""
	}
	above := ""
	for start, end := range lineRanges(text) {
		line := strings.TrimLeft(text[start:end], " ")
		if line == "--" { // signatures have columns
			break
		}
		words := strings.TrimLeft(line, "| ")
		if (above == "" || strings.HasSuffix(above, ":")) && strings.HasPrefix(line, "| ") && !strings.Contains(words, "|") && wordCount(words) > 1 {
			return "|"
		}
		above = words
	}
	return ""
}

// ownQuoteMarks counts and measures such marks at the start of a line.
func ownQuoteMarks(line, mark string) (depth, size int) {
	for mark != "" {
		rest, found := strings.CutPrefix(strings.TrimLeft(line[size:], " "), mark)
		if !found {
			break
		}
		depth, size = depth+1, len(line)-len(strings.TrimPrefix(rest, " "))
	}
	return depth, size
}

// isOmission recognizes the line that stands for what was cut from a quotation.
func isOmission(line string) bool {
	inside := strings.Trim(line, " \t[]<>()-")
	return inside == "..." || inside == "…" || strings.EqualFold(inside, "snip") || strings.EqualFold(inside, "snipped")
}

// markUnmarked finds the end of a quotation that has no marks and a reply below it. It is the
// indented lines, or it ends with its author's name. Otherwise it has the first paragraph and the
// reply has the last, and nothing tells who wrote those between.
func markUnmarked(lines []mailLine, author, sender string) {
	lines = lines[:min(len(lines), longestInnerQuote)]
	if isIndented(lines[0].text) {
		for i := range lines {
			lines[i].depth += oneIf(isIndented(lines[i].text))
		}
		return
	}
	end := 1 + slices.IndexFunc(lines, func(line mailLine) bool { return isSignedBy(line.text, author) && !isSignedBy(line.text, sender) })
	if end <= 1 {
		end = 1
		for end < len(lines) && !lines[end].afterBlank {
			end++
		}
		last := len(withoutSignature(lines, lines[0].depth, sender)) - 1
		for last > end && !lines[last].afterBlank {
			last--
		}
		hasMarks := slices.ContainsFunc(lines, func(line mailLine) bool { return line.depth > 0 })
		for i := end; i < last && !hasMarks; i++ {
			lines[i].otherAuthor = cmp.Or(author, unknownAuthor)
		}
	}
	for i := range lines[:end] {
		lines[i].depth++
	}
}

// marksComeLater reports whether marked lines come before any other attribution does. The
// unmarked lines above them are then the sender's, whose program would have marked them too.
func marksComeLater(lines []mailLine) bool {
	for _, line := range lines[:min(len(lines), longestInnerQuote)] {
		if line.depth > lines[0].depth {
			return true
		}
		if mayEndAttribution(line.text) && strings.Contains(line.text, " wr") || opensEmbedded(line.text) {
			break
		}
	}
	return false
}

// markSpilledWords finds the last words of a quoted line that a mail program has wrapped onto a line with no mark.
func markSpilledWords(lines []mailLine) {
	const narrowestPage, longestSpill = 65, 32 // bytes
	capitals := 0                              // how far the sender's paragraphs with one outnumber the others
	for _, line := range lines {
		if line.depth == 0 && line.afterBlank && !mayEndAttribution(line.text) {
			capitals += pick(unicode.IsLower(initialRune(line.text)), -1, 1)
		}
	}
	for i := 1; i < len(lines); i++ {
		above, line := lines[i-1], lines[i]
		first, _, _ := strings.Cut(line.text, " ")
		isFull := len(above.text)+len(first) >= narrowestPage && len(line.text) <= longestSpill
		// On a narrower page, only its small letter shows that a tail is not the sender's.
		isUnlike := capitals > 0 && unicode.IsLower(initialRune(line.text)) && len(line.text) < len(above.text) && !strings.HasSuffix(line.text, "..")
		if line.afterBlank || line.depth >= above.depth || !isFull && !isUnlike {
			continue
		}
		last := i+1 == len(lines) || lines[i+1].afterBlank
		isSmall := first == strings.ToLower(first)
		// Between two marks, a tail needs only to go on with the sentence.
		isWedged := line.depth == 0 && line.aboveMark && isFull && !endsInStop(above.text) && (isSmall || !endsInStop(line.text) && endsInWord(above.text))
		if isWedged || endsInWord(above.text) && (last && strings.HasSuffix(line.text, ".") && isSmall || !last && lines[i+1].depth >= above.depth) {
			lines[i].depth = above.depth
		}
	}
}

func endsInWord(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(line, ","))
	return isWordCharacter(last)
}
