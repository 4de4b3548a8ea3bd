package document

import (
	"errors"
	"strings"
)

// looksLikeMail reports whether text starts with the header of a message or with a mailbox.
func looksLikeMail(text string) bool {
	text = strings.TrimLeft(text, byteOrderMark+"\r\n")
	h := readMailHeader(withoutEnvelope(text[:min(len(text), longestMailHeader)]))
	// The servers' fields may fill all that is seen of a file.
	return h.isMail() || h.get("Received") != "" && len(h.fields) > 1
}

// readMail reads one message or a mailbox. Each part names its own encoding.
func readMail(in input) (*Document, error) {
	text := asString(in.data)
	if hasAnyPrefix(text, byteOrderMark, "\xff\xfe", "\xfe\xff") {
		var err error
		text, err = Decode(in.data, "")
		if err != nil {
			return nil, err
		}
	}
	d, err := readMailText(in, text)
	if err != nil {
		return nil, err
	}
	d.traceTo(in.data, text)
	return d, nil
}

func readMailText(in input, text string) (*Document, error) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if strings.TrimSpace(text) == "" {
		return &Document{}, nil
	}
	raw := splitMailbox(text)
	if len(raw[0].header.fields) == 0 {
		return nil, errors.New(`line 1: not mail, which starts with a header such as "From: "`)
	}
	var losses mailLosses
	messages := make([]*Document, len(raw))
	for i, r := range raw {
		if err := in.ctx.Err(); err != nil {
			return nil, err
		}
		messages[i] = r.document(in, &losses)
	}
	d := messages[0]
	if len(messages) > 1 {
		d = joinMessages(InOrder(messages))
	}
	d.Notes = losses.notes()
	return d, nil
}

// rawMessage is a message as the file holds it.
type rawMessage struct {
	text      string // with its envelope line
	header    mailHeader
	bodyStart int
	line      int // of the file, at which text starts
}

// splitMailbox parts text at each "From " line of a mailbox. Messages that were
// pasted one after another are parted at their headers.
func splitMailbox(text string) []rawMessage {
	var messages []rawMessage
	for line := 1; text != ""; {
		rest := withoutEnvelope(strings.TrimLeft(text, "\r\n"))
		m := rawMessage{header: readMailHeader(rest), line: line}
		m.bodyStart = len(text) - len(rest) + m.header.size
		pasted := !strings.HasPrefix(text, "From ") && m.header.get("Content-Type") == "" && m.header.get("Message-ID") == ""
		m.text = text[:m.bodyStart+bodyLength(text[m.bodyStart:], pasted)]
		messages = append(messages, m)
		text, line = text[len(m.text):], line+strings.Count(m.text, "\n")
	}
	return messages
}

// bodyLength returns the offset of the next message in text, or else its length.
func bodyLength(text string, pasted bool) int {
	above, afterBlank := "", false
	for start, end := range lineRanges(text) {
		line := text[start:end]
		if strings.HasPrefix(line, "From ") && withoutEnvelope(text[start:]) != text[start:] && start > 0 {
			return start
		}
		if pasted && afterBlank && hasAnyPrefix(line, "From:", "Date:", "Subject:") && !opensEmbedded(above) {
			h := readMailHeader(text[start:])
			if h.isMail() && h.get("Sent") == "" { // Outlook writes that above a quotation
				return start
			}
		}
		afterBlank = line == ""
		if !afterBlank {
			above = line
		}
	}
	return len(text)
}

// withoutEnvelope cuts the "From sender date" line with which a mailbox opens a message.
func withoutEnvelope(text string) string {
	if !strings.HasPrefix(text, "From ") {
		return text
	}
	line, rest, _ := strings.Cut(text, "\n")
	if fieldNameLength(rest) == 0 || !strings.Contains(line, ":") && strings.Count(line, " ") > 2 {
		return text
	}
	return rest
}

// document decodes a message. One that needs no decoding keeps its lines and offsets.
func (r rawMessage) document(in input, losses *mailLosses) *Document {
	subject := r.header.subject()
	body := r.text[r.bodyStart:]
	decoded := decodeBody(in, r.header, body, losses)
	header := r.text[:r.bodyStart]
	verbatim := decoded == body && strings.Contains(header, subject)
	text := r.text
	if !verbatim {
		header = "Subject: " + subject + "\n"
		text = header + decoded
	}
	d := layOutMessage(text, strings.Count(strings.TrimSuffix(header, "\n"), "\n")+1, r.header, losses)
	d.mail.date, d.mail.line = r.date(), r.line
	if !verbatim {
		d.places, d.edits, d.marks = byLine, nil, []mark{{line: int32(r.line)}}
	}
	return d
}

// joinMessages makes one document of a mailbox.
func joinMessages(messages []*Document) *Document {
	d := &Document{Plain: true, places: byLine, mail: &mailFacts{date: messages[0].mail.date}}
	var text strings.Builder
	var speakers speakerList
	for _, m := range messages {
		line, counted := m.mail.line, int32(0)
		for _, block := range m.Blocks {
			if m.places == keepsLines {
				line, counted = line+strings.Count(m.Text[counted:block.Start], "\n"), block.Start
			}
			d.marks = append(d.marks, mark{at: int32(text.Len()), line: int32(line)})
			moved := block
			moved.Start = int32(text.Len())
			text.WriteString(m.Text[block.Start:block.End])
			moved.End = int32(text.Len())
			text.WriteString("\n\n")
			if block.Speaker > 0 {
				moved.Speaker = speakers.number(m.Speakers[block.Speaker-1])
			}
			if m.mail.quotes[block.Start] {
				d.mail.markQuote(moved)
			}
			d.Blocks = append(d.Blocks, moved)
		}
	}
	d.Text, d.Speakers = text.String(), speakers.names
	return d
}

// mailLosses counts what could not be used.
type mailLosses struct {
	attachments, forwarded, damaged int
}

func (l mailLosses) notes() []string {
	notes := appendCount(nil, l.attachments, "attachment was not read", "attachments were not read")
	notes = appendCount(notes, l.forwarded, "forwarded message was left out", "forwarded messages were left out")
	return appendCount(notes, l.damaged, "part of a message is damaged, or not in its declared charset", "parts of messages are damaged, or not in their declared charset")
}
