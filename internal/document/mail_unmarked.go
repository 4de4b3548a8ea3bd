package document

import (
	"strings"
)

// withQuotesOnNewLines parts the lines in which a quotation starts in the middle,
// as it does in mail that an export has flattened.
func withQuotesOnNewLines(lines []mailLine) []mailLine {
	parted := make([]mailLine, 0, len(lines))
	for _, line := range lines {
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

// notesHeader counts the lines of the header that Lotus Notes writes above an
// earlier message: a name and a time with no label, then To, cc and Subject.
func notesHeader(lines []mailLine) (size int, author string) {
	const linesBeforeTo, longest, longestLine = 3, 12, 100
	timed, fields := false, 0
	for i, line := range lines[:min(len(lines), longest)] {
		text := strings.TrimSpace(line.text)
		switch {
		case fields == 0 && timed && strings.HasPrefix(text, "To:"), fields == 1 && strings.HasPrefix(text, "cc:"):
			fields++
		case fields == 2 && strings.HasPrefix(text, "Subject:"):
			name, _, _ := strings.Cut(strings.TrimSpace(lines[0].text), " on ")
			return i + 1, senderName(name)
		case fields > 0:
		case i == linesBeforeTo || len(text) > longestLine || i > 0 && line.afterBlank && !timed:
			return 0, ""
		default:
			timed = timed || hasClockTime(text)
		}
	}
	return 0, ""
}
