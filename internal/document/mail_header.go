package document

import (
	"cmp"
	"io"
	"mime"
	"net/mail"
	"strings"
	"time"
)

// mailHeader is the fields above a message. It is read more leniently than the
// standard asks, since people paste mail without the blank line, or with "Sent:".
type mailHeader struct {
	fields []mailField
	size   int // in bytes
}

type mailField struct{ name, value string }

// longestMailHeader bounds, in bytes, the search for the fields that tell mail.
const longestMailHeader = 64 << 10

func readMailHeader(text string) (h mailHeader) {
	for h.size < len(text) {
		rest := text[h.size:]
		name := fieldNameLength(rest)
		if name == 0 {
			break
		}
		size := 0
		for line := range strings.Lines(rest) {
			if size > 0 && (line[0] != ' ' && line[0] != '\t' || strings.TrimSpace(line) == "") {
				break
			}
			size += len(line)
		}
		h.fields = append(h.fields, mailField{rest[:name], strings.TrimSpace(rest[name+1 : size])})
		h.size += size
	}
	return h
}

// fieldNameLength measures the name before the colon that text starts with, if any.
func fieldNameLength(text string) int {
	const longest = 76
	for i := range min(len(text), longest) {
		c := text[i]
		if c == ':' {
			return i
		}
		isCustom := c > ' ' && strings.HasPrefix(text, "X-") // people name these as they please
		if !isASCIILetter(c) && !isCustom && (i == 0 || !isDigit(c) && c != '-' && c != '_' && c != '.') {
			break
		}
	}
	return 0
}

// get returns the value of the first field of a name, on one line.
func (h mailHeader) get(name string) string {
	for _, field := range h.fields {
		if strings.EqualFold(field.name, name) {
			return strings.Join(strings.Fields(field.value), " ")
		}
	}
	return ""
}

// isMail is false for "From: Oslo" above "To: Bergen".
func (h mailHeader) isMail() bool {
	from := h.get("From")
	return from != "" && (h.get("Subject") != "" || strings.Contains(from, "@") && len(h.fields) > 1)
}

// subject is without its "Re:" and "Fwd:", and a list's "[tag]" before those.
func (h mailHeader) subject() string {
	subject := decodeWords(h.get("Subject"))
	for {
		prefix, rest, found := strings.Cut(subject, ":")
		if strings.HasPrefix(prefix, "[") {
			_, prefix, _ = strings.Cut(prefix, "] ")
		}
		switch strings.ToLower(prefix) {
		case "re", "fw", "fwd", "aw", "wg", "sv", "tr", "rv", "antw":
			if found {
				subject = strings.TrimSpace(rest)
				continue
			}
		}
		return subject
	}
}

// announcesDigest is false for a reply to one.
func (h mailHeader) announcesDigest() bool {
	subject := decodeWords(h.get("Subject"))
	return subject == h.subject() && strings.Contains(strings.ToLower(subject), "digest") || strings.Contains(h.get("Content-Type"), "multipart/digest")
}

// decodeWords decodes the likes of "=?utf-8?q?Caf=C3=A9?=" into one clean line.
func decodeWords(value string) string {
	decoder := mime.WordDecoder{CharsetReader: func(charset string, r io.Reader) (io.Reader, error) {
		enc, err := lookUpEncoding(charset)
		if err != nil {
			return nil, err
		}
		return enc.NewDecoder().Reader(r), nil
	}}
	decoded, err := decoder.DecodeHeader(value)
	if err != nil {
		decoded = value
	}
	decoded, _ = clean(decoded)
	return strings.Join(strings.Fields(decoded), " ")
}

// senderName finds the name in "Ana Berg <ana@example.org>" or "ana at example.org
// (Ana Berg)", or else the address. net/mail refuses many that people write.
func senderName(from string) string {
	from = decodeWords(from)
	if name, sent, _ := strings.Cut(from, " on "); hasClockTime(sent) { // Lotus Notes adds the time
		from = name
	}
	name, address, bracketed := strings.Cut(from, "<")
	if !bracketed {
		name, address, bracketed = strings.Cut(from, "[") // "[mailto:ana@example.org]"
	}
	before, comment, commented := strings.Cut(from, "(")
	if !bracketed && commented && (strings.Contains(before, "@") || strings.Contains(before, " at ")) {
		name, address = strings.TrimSuffix(comment, ")"), before
	}
	if at := strings.LastIndexByte(name, ' '); !bracketed && at > 0 && strings.Contains(name[at:], "@") { // an archive has cut the brackets
		name = name[:at]
	}
	name = strings.Trim(strings.ReplaceAll(name, `\"`, ""), ` "'*|`)
	name = cmp.Or(name, strings.Trim(address, " <>[]"))
	return strings.ToValidUTF8(name[:min(len(name), 2*longestName)], "")
}

// date is zero if the message gives none that can be read.
func (r rawMessage) date() time.Time {
	value := cmp.Or(r.header.get("Date"), r.header.get("Sent"))
	date, err := mail.ParseDate(value)
	if err == nil {
		return date
	}
	if value == "" && strings.HasPrefix(r.text, "From ") {
		envelope, _, _ := strings.Cut(r.text, "\n")
		words := strings.Fields(envelope)
		value = strings.Join(words[max(0, len(words)-5):], " ")
	}
	value = strings.Replace(value, " at ", " ", 1)
	for _, layout := range []string{
		time.ANSIC, time.RFC3339, time.DateTime, "2006-01-02 15:04", time.DateOnly, "Mon, 2 Jan 2006 15:04:05", "Mon, 2 Jan 2006 15:04", "2 Jan 2006", "2 January 2006",
		"Monday, January 2, 2006 3:04 PM", "Monday, 2 January 2006 15:04", "Mon, Jan 2, 2006 3:04 PM", "January 2, 2006 3:04 PM", "January 2, 2006", "2 January 2006 15:04",
	} {
		date, err = time.Parse(layout, value)
		if err == nil {
			return date
		}
	}
	return time.Time{}
}
