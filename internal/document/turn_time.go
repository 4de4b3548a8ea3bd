package document

import "strings"

// openingStampLength measures the time with which a line opens, in any known form.
func openingStampLength(line string) int { return max(stampLength(line), exportStampLength(line)) }

// stampLength measures the time of day or of a recording that text starts with,
// together with its date and its brackets. It is 0 if there is none.
func stampLength(text string) int {
	const longestStamp = 40
	if text == "" || !isDigit(text[0]) && text[0] != '[' && text[0] != '(' {
		return 0
	}
	bracketed := !isDigit(text[0])
	end, hasTime := 0, false
	from := oneIf(bracketed)
	if bracketed { // "[Yesterday 10:02]"
		day, _, _ := strings.Cut(text[:min(len(text), len("[Wednesday "))], " ")
		from = pick(strings.HasSuffix(day, "day"), len(day), from)
	}
scan:
	for i := from; i < min(len(text), longestStamp); i++ {
		switch c := text[i]; {
		case isDigit(c):
			hasTime = hasTime || i >= 2 && text[i-1] == ':' && isDigit(text[i-2])
			end = i + 1
		case hasTime && bracketed && (c == ']' || c == ')'):
			return i + 1
		case hasTime && halfOfDayLength(text[i:]) > 0:
			i += halfOfDayLength(text[i:]) - 1
			end = i + 1
		case c == ' ':
			afterDate := !hasTime && strings.ContainsAny(text[:i], "/.-")
			if !bracketed && !afterDate && halfOfDayLength(text[i+1:]) == 0 {
				break scan
			}
		case c == '>' && bracketed:
		case c == 'Z' && hasTime:
			end = i + 1
		case strings.IndexByte(":/.,-+T", c) < 0:
			break scan
		}
	}
	if !hasTime || bracketed {
		return 0
	}
	return end
}

// exportStampLength measures the date and time that open a line of WhatsApp's export. Each
// country has its own: "[12.3.2022 klo 14.08.18] ", "2023/3/5 下午3:04 - ".
func exportStampLength(text string) int {
	const longestStamp = 44
	head, closer := text[:min(len(text), longestStamp)], " - "
	if strings.HasPrefix(head, "[") {
		head, closer = head[1:], "]"
	}
	if head == "" || !isDigit(head[0]) {
		return 0
	}
	stamp, _, found := strings.Cut(head, closer)
	notDigit := func(r rune) bool { return !isDigitRune(r) }
	const dateAndTime = 5 // numbers
	if !found || len(strings.FieldsFunc(stamp, notDigit)) < dateAndTime || strings.Contains(stamp, ": ") {
		return 0
	}
	return strings.Index(text, closer) + len(closer)
}

// halfOfDayLength measures the "AM" or "p.m." that text starts with.
func halfOfDayLength(text string) int {
	for _, mark := range [...]string{"am", "pm", "a.m.", "p.m.", "a. m.", "p. m."} {
		if len(text) >= len(mark) && strings.EqualFold(text[:len(mark)], mark) && (len(text) == len(mark) || strings.IndexByte(" \t\n]):,", text[len(mark)]) >= 0) {
			return len(mark)
		}
	}
	return 0
}
