package document

import (
	"cmp"
	"slices"
	"strings"
)

// mailLine is a line of a message's body that is not blank.
type mailLine struct {
	text       string
	start      int
	depth      int    // of quotation; 0 for the sender's own words
	author     string // of a quoted line, if it is known
	afterBlank bool
	aboveMark  bool // the next line has a quotation's mark, though it may be blank
	wordsBelow int  // on it and on the later lines of the sender's text
	isPasted   bool // somebody else wrote it, though it has no mark
	// otherAuthor is set where the line may as well be a quotation of that person.
	otherAuthor string
}

// unknownAuthor is the speaker of a quotation whose author is not named.
const unknownAuthor = "Quoted"

// fewWords is the most that a note above a forwarded message has when it says
// nothing of its own: "FYI", "See below".
const fewWords = 4

// layOutMessage finds the subject and the sender's own words in the text of one
// message. If there are none, it takes the quotations, under their authors' names.
func layOutMessage(text string, headerLines int, h mailHeader, losses *mailLosses) *Document {
	d := cleanText(text)
	depths := d.cutQuoteMarks(true)
	d.mail = &mailFacts{}
	var speakers speakerList
	sender := senderName(h.get("From"))
	subject := h.subject()
	var lines []mailLine
	number, afterBlank := 0, true
	for start, end := range lineRanges(d.Text) {
		line := d.Text[start:end]
		if number < headerLines && len(d.Blocks) == 0 && subject != "" && strings.HasSuffix(line, subject) && strings.EqualFold(line[:fieldNameLength(line)], "Subject") {
			d.Blocks = append(d.Blocks, Block{Start: int32(end - len(subject)), End: int32(end), Speaker: speakers.number(sender), Kind: Heading, Level: 1})
		} else if number >= headerLines && line != "" {
			lines = append(lines, mailLine{text: line, start: start, depth: depths[number], afterBlank: afterBlank, aboveMark: depths[number+1] > 0})
		}
		number, afterBlank = number+1, line == ""
	}
	markSpilledWords(lines)
	lines, forwarded, messages := markQuotations(withQuotesOnNewLines(withoutStrayFields(withoutArmor(lines))), sender)
	own := withoutSignature(lines, 0, sender)
	isDigest := messages > 1 && h.announcesDigest()
	if isDigest && strings.Contains(h.get("From"), "-request") { // a list's program tells how to subscribe
		own = nil
	}
	words := countWordsBelow(own)
	markPasted(d.Text, own, sender)
	if words == 0 || isDigest || forwarded && words <= fewWords {
		own = append(own, quotationsOf(lines)...)
		slices.SortFunc(own, func(a, b mailLine) int { return a.start - b.start })
	} else if forwarded {
		losses.forwarded++
	}
	patch := patchStart(own)
	for i, line := range own {
		block := Block{Start: int32(line.start), End: int32(line.start + len(line.text))}
		if i >= patch {
			block.Kind = Code
		}
		if i > 0 && i != patch && own[i-1].depth == line.depth && own[i-1].isPasted == line.isPasted && follows(d.Text, own[i-1], line) {
			d.Blocks[len(d.Blocks)-1].End = block.End
			continue
		}
		switch {
		case line.isPasted:
			block.Speaker = speakers.number(unknownAuthor)
		case line.depth == 0 && line.otherAuthor != "" && sender != "":
			block.Speaker = speakers.number(sender + " or " + line.otherAuthor)
			d.mail.sender, d.mail.either = speakers.number(sender), block.Speaker
		case line.depth == 0:
			block.Speaker = speakers.number(sender)
		default:
			block.Speaker = speakers.number(cmp.Or(line.author, unknownAuthor))
			d.mail.markQuote(block)
		}
		d.Blocks = append(d.Blocks, block)
	}
	d.joinDoubleSpaced()
	d.Speakers = speakers.names
	return d
}

// patchStart finds where a patch begins, which runs to the end of its message. It returns len(lines) if there is none.
func patchStart(lines []mailLine) int {
	for i := range len(lines) - 1 {
		line, next := lines[i].text, lines[i+1].text
		isSummary := line == "---" && strings.Contains(next, " | ")
		if isSummary || strings.HasPrefix(line, "diff --git ") || strings.HasPrefix(line, "--- ") && strings.HasPrefix(next, "+++ ") {
			return i
		}
	}
	return len(lines)
}

// follows reports whether below is the very next line after above.
func follows(text string, above, below mailLine) bool {
	return strings.Count(text[above.start:below.start], "\n") == 1
}

// countWordsBelow sets wordsBelow, and returns the words of all the lines.
func countWordsBelow(lines []mailLine) (words int) {
	for i := range slices.Backward(lines) {
		words += wordCount(lines[i].text)
		lines[i].wordsBelow = words
	}
	return words
}

// wordCount counts a character of Chinese or Japanese as half a word.
func wordCount(text string) int {
	halves := 0
	for word := range strings.FieldsSeq(text) {
		halves += 2 * oneIf(strings.ContainsFunc(word, isWordCharacter))
		for _, r := range word {
			halves += oneIf(isUnspaced(r))
		}
	}
	return halves / 2
}

// quotationsOf returns the quoted lines, each author's without their signature.
func quotationsOf(lines []mailLine) (quoted []mailLine) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && lines[n].depth == lines[0].depth {
			n++
		}
		if lines[0].depth > 0 {
			quoted = append(quoted, withoutSignature(lines[:n], lines[0].depth, lines[0].author)...)
		}
		lines = lines[n:]
	}
	return quoted
}

// withoutStrayFields cuts the fields that archives leave at the top of a body.
func withoutStrayFields(lines []mailLine) []mailLine {
	for len(lines) > 0 && lines[0].depth == 0 {
		text := strings.ToLower(strings.TrimSpace(lines[0].text))
		isID := strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && strings.Contains(text, "@") && !strings.Contains(text, " ")
		if !isID && !hasAnyPrefix(text, "cc:", "in-reply-to:", "references:", "message-id:", "reply-to:", "content-type:") {
			break
		}
		lines = lines[1:]
	}
	return lines
}

// withoutArmor cuts what PGP puts around a signed text, and its signatures and keys.
func withoutArmor(lines []mailLine) []mailLine {
	kept := lines[:0]
	inside := false
	for _, line := range lines {
		kind, opens := strings.CutPrefix(line.text, "-----BEGIN PGP ")
		if opens {
			inside = !strings.HasPrefix(kind, "SIGNED MESSAGE")
		}
		// Its lines are fields or have no space, so one with a missing end takes no prose along.
		closes := strings.HasPrefix(line.text, "-----END PGP ")
		inside = inside && (opens || !strings.Contains(line.text, " ") || fieldNameLength(line.text) > 0)
		if !inside && !opens && !closes && !hasAnyPrefix(line.text, "Hash: SHA", "Hash: MD5") {
			kept = append(kept, line)
		}
	}
	return kept
}
