package document

import (
	"strings"
	"unicode/utf8"
)

// isProgramsNotice recognizes the lines that Teams and Slack put among the messages.
func isProgramsNotice(line string) bool {
	count, rest, _ := strings.Cut(line, " ")
	if isDigits(count) {
		return hasAnyPrefix(rest, "reply", "replies") || strings.Count(rest, " ") == 1 && strings.HasSuffix(rest, " ago") || strings.HasSuffix(rest, " agoView thread")
	}
	return line == "View thread" || strings.HasPrefix(line, "Transcribed by http") || strings.HasPrefix(line, "Last reply ") ||
		strings.HasSuffix(line, " started transcription") || strings.HasSuffix(line, " stopped transcription")
}

// stubLength measures what a chat program writes in a member's name at the start
// of text: a reaction, the line that says what a reply answers, or a missing picture.
func stubLength(text string) int {
	words := strings.TrimLeft(text, " \t\n")
	line, _, _ := strings.Cut(words, "\n")
	indent := len(text) - len(words)
	if strings.HasPrefix(line, "\u200e") || strings.HasPrefix(line, "<") && strings.Index(line, ">") == len(line)-1 ||
		hasAnyPrefix(line, "This message was deleted", "You deleted this message") {
		return indent + len(line)
	}
	answered, isReply := strings.CutPrefix(words, "replied to a thread:")
	if isReply { // Slack repeats the first line of the thread, which is somebody else's
		answered = strings.TrimPrefix(strings.TrimLeft(answered, " \t"), "\n")
		first, below, _ := strings.Cut(answered, "\n")
		stop := strings.Index(first, ". ")
		if stop >= 0 && (below == "" || below[0] == '\n') { // markup has joined the reply to it
			first = first[:stop+len(". ")]
		}
		return len(text) - len(answered) + len(first)
	}
	// Zoom quotes about twenty characters of the other message, line ends included.
	const longestLead, longestQuote = 40, 100
	if strings.HasPrefix(line, "Reacted to ") && !strings.HasPrefix(line, `Reacted to "`) { // on telephones, the emoji is what is quoted
		quoted, _, found := strings.Cut(words[:min(len(words), longestQuote)], ` with "`)
		if found {
			rest, _, _ := strings.Cut(words[len(quoted):], "\n")
			return indent + len(quoted) + len(rest)
		}
	}
	lead, _, found := strings.Cut(line[:min(len(line), longestLead)], ` "`)
	if !found {
		return 0
	}
	quote := words[len(lead)+2:]
	quote = quote[:min(len(quote), longestQuote)]
	end := strings.Index(quote, `..."`)
	known := lead == "Reacted to" || lead == "Replying to" || strings.HasPrefix(lead, "Removed a ") && strings.HasSuffix(lead, " reaction from")
	const zoomQuote = 18
	if !known && (end < 0 || utf8.RuneCountInString(quote[:end]) < zoomQuote || utf8.RuneCountInString(quote[:end]) > zoomQuote+2) {
		return 0 // in other languages, only its length tells the quotation
	}
	closing := strings.IndexByte(quote, '"')
	if end >= 0 && (closing == end+3 || !strings.Contains(quote[closing:end], "\n")) {
		closing = end
	}
	size := len(lead) + 2 + max(closing, 0)
	rest, _, _ := strings.Cut(words[size:], "\n")
	tail := strings.TrimLeft(rest, `." `)
	if strings.Count(tail, " ") > 2 { // a message on the same line
		if !known {
			return 0
		}
		return indent + size + len(rest) - len(tail)
	}
	return indent + size + len(rest)
}
