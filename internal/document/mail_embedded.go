package document

// A mail program writes a header above the earlier message that it forwards or quotes.

import "strings"

// isAnsweredID knows the last of the three indented fields with which MH names the message that it answers.
func isAnsweredID(line string) bool { return strings.HasPrefix(line, "    Message-ID: ") }

// opensEmbedded recognizes "-----Original Message-----" and the like.
func opensEmbedded(line string) bool {
	line = strings.ToLower(strings.TrimSpace(line))
	words := strings.Trim(line, "-_ ")
	return line == "begin forwarded message:" ||
		hasAnyPrefix(line, "--", "- --", "__") && hasAnyPrefix(words, "original message", "reply message", "messaggio originale", "oorspronkelijk bericht", "mensagem original", "forwarded", "start of forwarded", "begin forwarded", "ursprüngliche", "weitergeleitete", "message d'origine", "message transféré", "mensaje original", "mensaje reenviado")
}

// embeddedHeader counts the lines of a header that a mail program wrote above an earlier message.
func embeddedHeader(lines []mailLine) (size int, author string) {
	const longest = 30 // lines
	size = oneIf(opensEmbedded(lines[0].text))
	announced, anyNames := size > 0, hasShapeOfHeader(lines[size:])
	fields := 0
	for ; size < min(len(lines), longest); size++ {
		line := lines[size]
		name, value, found := cutLabel(strings.Replace(strings.TrimLeft(line.text, " \t*"), ":* ", ": ", 1), false)
		length := fieldNameLength(line.text)
		if length > 0 {
			name, value, found = line.text[:length], line.text[length+1:], true
		}
		isField := found && strings.Count(name, " ") <= 1 && (isHeaderName(name) || announced && strings.HasPrefix(name, "X-") || isAnsweredID(line.text) || anyNames && (fields == 0 || !line.afterBlank))
		if fields > 0 && (line.afterBlank && !isField || line.depth != lines[size-1].depth) {
			break
		}
		if !isField {
			if fields == 0 || !strings.ContainsAny(line.text, "@;") { // or else a list of addresses goes on
				break
			}
			continue
		}
		if (isFromField(name) || anyNames && fields == 0) && author == "" {
			author = senderName(strings.TrimSpace(value))
		}
		fields++
	}
	if !announced && (author == "" || fields < 3 && lines[0].depth == 0) {
		return 0, ""
	}
	return size, author
}

// looseHeader counts the lines of a header whose sender has no label, as Lotus Notes writes it: a name and a
// time, with To, cc and Subject below them or in a column beside them.
func looseHeader(lines []mailLine) (size int, author string) {
	const linesBeforeFields, longest, mostWords = 3, 16, 10
	name, _ := cutAtColumnField(lines[0].text)
	if name == "" || !lines[0].afterBlank && !hasClockTime(name) {
		return 0, ""
	}
	var timed, inFields, hasCopies, hasSubject bool
	for i, line := range lines[:min(len(lines), longest)] {
		before, label := cutAtColumnField(line.text)
		isTime := hasClockTime(before)
		// A signature above the header must not pass for its first line.
		startsAnew := i > 0 && (line.afterBlank && !timed && name[0] != '"' || isTime && strings.Contains(before, " on "))
		if isProseLine(before) && (!isTime || wordCount(before) > mostWords) || !inFields && (startsAnew || label == "" && i == linesBeforeFields) {
			break
		}
		timed, inFields = timed || isTime, inFields || label != ""
		hasCopies, hasSubject = hasCopies || label == "cc:", hasSubject || hasCopies && label == "Subject:"
		if hasSubject && timed {
			return i + 1, pick(isDigit(name[0]), "", senderName(name))
		}
	}
	return 0, ""
}

// cutAtColumnField finds the label that opens a line or its second column, and what stands before it.
func cutAtColumnField(line string) (before, label string) {
	const widest = 160 // bytes
	for i := range min(len(line), widest) {
		if line[i] != ':' {
			continue
		}
		start := strings.LastIndexAny(line[:i], " \t") + 1
		before, label = line[:start], line[start:i+1]
		if (label == "To:" || label == "cc:" || label == "Subject:") && (start <= 1 || strings.HasSuffix(before, "  ") || line[start-1] == '\t') {
			return strings.TrimSpace(before), label
		}
	}
	return strings.TrimSpace(line), ""
}

// hasShapeOfHeader knows Outlook's header in any language: a sender, a time, who it is for, and more.
func hasShapeOfHeader(lines []mailLine) bool {
	const fewestFields = 4
	if len(lines) < fewestFields || !strings.HasSuffix(lines[0].text, ">") && !strings.HasSuffix(lines[0].text, "]") {
		return false
	}
	var names, values [fewestFields]string
	for i, line := range lines[:fewestFields] {
		var found bool
		names[i], values[i], found = cutLabel(line.text, false)
		if !found || i > 0 && line.afterBlank {
			return false
		}
	}
	return strings.Contains(values[0], "@") && hasDateAndTime(values[1]) && (isFromField(names[0]) || strings.Contains(values[2], "@"))
}

const earliestMailYear = "1900"

func hasDateAndTime(text string) bool {
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isDigitRune(r) && r != ':' }) {
		if stampLength(number) > 0 {
			return HasYear(text, earliestMailYear)
		}
	}
	return false
}

func isFromField(name string) bool {
	switch strings.ToLower(strings.Trim(name, " *")) {
	case "from", "sender", "von", "de", "van", "da", "fra", "från", "от", "发件人", "差出人":
		return true
	}
	return false
}

func isHeaderName(name string) bool {
	switch strings.ToLower(strings.Trim(name, " *")) {
	case "sent", "date", "to", "cc", "subject", "bcc", "reply-to", "importance", "attachments", "message", "message-id", "content-type", "gesendet", "datum", "an", "betreff", "envoyé", "à", "objet",
		"enviado", "enviado el", "fecha", "para", "asunto", "verzonden", "aan", "onderwerp", "inviato", "a", "oggetto", "sendt", "til", "emne", "skickat", "till", "ämne",
		"отправлено", "кому", "тема", "发送时间", "收件人", "抄送", "主题", "送信日時", "宛先", "件名":
		return true
	}
	return isFromField(name)
}
