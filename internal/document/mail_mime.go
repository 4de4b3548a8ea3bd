package document

import (
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/emersion/go-message"
)

// deepestPart bounds the nesting of a message's parts.
const deepestPart = 32

// decodeBody returns the text of a message's body, with ">" before each quoted line.
func decodeBody(in input, h mailHeader, body string, losses *mailLosses) string {
	var header message.Header
	for _, name := range []string{"Content-Type", "Content-Transfer-Encoding"} {
		header.Set(name, h.get(name))
	}
	// The blank line below the header is no part of the body, but it counts as a line.
	content := strings.TrimPrefix(strings.TrimPrefix(body, "\r"), "\n")
	entity, err := message.New(header, strings.NewReader(content))
	if message.IsUnknownEncoding(err) {
		losses.damaged++
		return ""
	}
	text, _ := (&partReader{in: in, losses: losses, body: content}).text(entity, 0)
	return body[:len(body)-len(content)] + text
}

type partReader struct {
	in       input
	losses   *mailLosses
	body     string // of the whole message, not yet decoded
	hasPlain bool   // the part is an alternative to plain text that was read
}

// text reads one part. isPlain tells plain text from what was made of HTML.
func (r *partReader) text(part *message.Entity, depth int) (text string, isPlain bool) {
	kind, parameters, _ := part.Header.ContentType()
	kind, _, _ = strings.Cut(strings.ToLower(kind), ";") // a damaged field comes back whole
	disposition, _, _ := part.Header.ContentDisposition()
	switch {
	case depth > deepestPart:
		r.losses.damaged++
	case strings.HasPrefix(kind, "multipart/"):
		return r.parts(part.MultipartReader(), kind, depth)
	case kind == "message/rfc822":
		return r.forwarded(part, depth), true
	case strings.HasSuffix(kind, "-signature"):
	case disposition == "attachment" || kind != "text/plain" && kind != "text/html" && kind != "text" && kind != "":
		r.losses.attachments++
	case kind == "text/html":
		page := r.decode(part, parameters["charset"])
		if !r.hasPlain || saysMoreThanPlainText(page) {
			return r.htmlText(page), false
		}
	case strings.EqualFold(parameters["delsp"], "yes"):
		return withFlowedLinesJoined(r.decode(part, parameters["charset"])), true
	default:
		return r.decode(part, parameters["charset"]), true
	}
	return "", false
}

// parts joins the parts of a multipart body. Of alternatives it takes the plain one,
// unless that has lost some of the meaning.
func (r *partReader) parts(parts message.MultipartReader, kind string, depth int) (text string, isPlain bool) {
	alternatives := kind == "multipart/alternative"
	var texts []string
	for parts != nil {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the message was cut short
			break
		}
		if err != nil && !message.IsUnknownCharset(err) {
			r.losses.damaged++
			break
		}
		if kind == "multipart/digest" && !part.Header.Has("Content-Type") {
			part.Header.Set("Content-Type", "message/rfc822")
		}
		if alternatives && isPlain && len(texts) > 0 {
			rich, richIsPlain := (&partReader{in: r.in, losses: &mailLosses{}, hasPlain: true}).text(part, depth+1)
			if !richIsPlain && strings.TrimSpace(rich) != "" {
				return rich, false
			}
			continue
		}
		text, isPlain = r.text(part, depth+1)
		if strings.TrimSpace(text) == "" {
			continue
		}
		if alternatives && isPlain {
			if !r.mayHaveMeaningInHTML() {
				return text, true
			}
			texts = nil
		}
		if !alternatives || len(texts) == 0 {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n"), isPlain
}

// mayHaveMeaningInHTML spares most messages the decoding of their HTML. It searches a message once.
func (r *partReader) mayHaveMeaningInHTML() bool {
	body := r.body
	r.body = ""
	if body == "" || strings.Contains(body, "64\n") || strings.Contains(body, "64\r") { // a part may be in base64
		return true
	}
	softBreak := pick(strings.HasSuffix(body, "\r\n"), "=\r\n", "=\n")
	return saysMoreThanPlainText(strings.ReplaceAll(body, softBreak, ""))
}

// withFlowedLinesJoined undoes the line ends that a mail program put anywhere, even inside a word (RFC 3676).
func withFlowedLinesJoined(text string) string {
	var out strings.Builder
	flowing := -1 // the depth of quotation of the line above, if it goes on
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		words := strings.TrimLeft(line, ">")
		depth := len(line) - len(words)
		switch {
		case depth == flowing:
			line = strings.TrimPrefix(words, " ")
		case flowing >= 0:
			out.WriteByte('\n')
		}
		line, flows := strings.CutSuffix(line, " ")
		flowing = pick(flows && line != "--" && words != " ", depth, -1)
		out.WriteString(line + pick(flowing < 0, "\n", ""))
	}
	return out.String()
}

// forwarded writes an attached message as mail programs write one into the text.
func (r *partReader) forwarded(part *message.Entity, depth int) string {
	inner, err := message.Read(part.Body)
	if err != nil && !message.IsUnknownCharset(err) {
		r.losses.damaged++
		return ""
	}
	text, _ := r.text(inner, depth+1)
	return "----- Forwarded message -----\nFrom: " + senderName(inner.Header.Get("From")) + "\n\n" + text
}

// decode reads a part's bytes as text. go-message would do it through a global
// variable, which a library must not set.
func (r *partReader) decode(part *message.Entity, charset string) string {
	data, err := io.ReadAll(part.Body)
	if err != nil {
		r.losses.damaged++
	}
	// Mail that was saved as UTF-8 keeps the label that it was sent with. ISO 2022 is all ASCII.
	charset = strings.ToLower(cmp.Or(charset, r.in.Encoding))
	if utf8.Valid(data) && !hasAnyPrefix(charset, "iso-2022", "utf-16") {
		return asString(data)
	}
	text, err := Decode(data, charset)
	if err != nil {
		r.losses.damaged++
		return asString(data)
	}
	return text
}
