package document

import (
	"strings"
	"unicode"
)

// longestSpan, in bytes, bounds the search for the end of inline markup.
const longestSpan = 2000

// plainText removes the inline markup of reStructuredText. The result is valid until the next call.
func (r *rstReader) plainText(text string) string {
	r.addInline(cutSpans(text, "[STRIKEOUT:", "]"), true) // as pandoc writes what is struck out
	return r.inline.take()
}

func (r *rstReader) addInline(text string, substitutes bool) {
	done := 0
	for at := 0; at < len(text); {
		next := strings.IndexAny(text[at:], "\\`*|[_")
		if next < 0 || r.ctx.Err() != nil {
			break
		}
		at += next
		span := inlineSpanAt(text, at, done)
		if span.end == 0 {
			at++
			continue
		}
		r.inline.add(text[done:span.start], onLine)
		replacement, isDefined := r.substitutions[span.text]
		switch {
		case text[at] != '|':
			r.inline.add(span.text, span.setting)
		case isDefined && substitutes:
			r.addInline(replacement, false)
		default:
			r.inline.add(text[span.start:span.end], onLine)
		}
		at, done = span.end, span.end
	}
	r.inline.add(text[done:], onLine)
}

// inlineSpan is a stretch of markup and the text that it shows. The zero value stands for none.
type inlineSpan struct {
	start, end int
	text       string
	setting    setting
}

// inlineSpanAt reads the markup whose sign is at the given offset. It starts no earlier than from.
func inlineSpanAt(text string, at, from int) inlineSpan {
	rest := text[at:min(len(text), at+longestSpan)]
	switch {
	case rest[0] == '\\' && len(rest) > 1:
		return inlineSpan{start: at, end: at + 2, text: strings.TrimSpace(rest[1:2])}.orNone(rest[1] <= unicode.MaxASCII)
	case rest[0] == '_': // the end of a reference such as Python_
		end := at + pick(strings.HasPrefix(rest, "__"), 2, 1)
		return inlineSpan{start: at, end: end}.orNone(endsReference(text[from:at]) && mayFollowMarkup(text[end:]))
	case rest[0] == '[': // the mark of a footnote
		label, after, _ := strings.Cut(rest[1:], "]")
		span := inlineSpan{start: from + len(strings.TrimRight(text[from:at], " ")), end: at + len(label) + len("[]_")}
		if label != "" && isASCIILetter(label[0]) { // a citation, which the sentence may need
			span.start, span.text = at, "["+label+"]"
		}
		return span.orNone(strings.HasPrefix(after, "_") && !strings.ContainsAny(label, " \n"))
	}
	role := ""
	if rest[0] == '`' {
		role = roleBefore(text[from:at])
	}
	start := at - len(role)
	sign := rest[:pick(len(rest) > 1 && rest[1] == rest[0] && rest[0] != '|', 2, 1)]
	inner, found := enclosedBy(sign, rest[len(sign):])
	if !found || !mayPrecedeMarkup(text[:start]) {
		return inlineSpan{}
	}
	span := inlineSpan{start: start, end: at + len(inner) + 2*len(sign), text: inner}
	switch sign {
	case "``":
		span.setting = verbatim
	case "`":
		span.text, span.setting = interpreted(strings.Trim(role, ":"), inner)
		fallthrough
	case "|":
		span.end = len(text) - len(strings.TrimLeft(text[span.end:], "_"))
	}
	return span
}

func (s inlineSpan) orNone(isValid bool) inlineSpan { return pick(isValid, s, inlineSpan{}) }

// enclosedBy returns the text up to the sign that can close it.
func enclosedBy(sign, text string) (inner string, found bool) {
	if text == "" || text[0] <= ' ' {
		return "", false
	}
	for at := 1; at < len(text); at++ {
		next := strings.Index(text[at:], sign)
		if next < 0 {
			break
		}
		at += next
		if text[at-1] > ' ' && (text[at-1] != '\\' || sign == "``") && mayFollowMarkup(strings.TrimLeft(text[at+len(sign):], "_")) {
			return text[:at], true
		}
	}
	return "", false
}

func mayPrecedeMarkup(before string) bool {
	r := finalRune(before)
	return before == "" || r <= ' ' || strings.ContainsRune(`-:/'"<([{`, r) || r > unicode.MaxASCII && (unicode.IsPunct(r) || isUnspaced(r))
}

func mayFollowMarkup(after string) bool {
	r := initialRune(after)
	return after == "" || r <= ' ' || strings.ContainsRune(`-.,:;!?\/'")]}>`, r) || r > unicode.MaxASCII && (unicode.IsPunct(r) || isUnspaced(r))
}

// endsReference reports whether text ends in a word that is not a name such as __init.
func endsReference(text string) bool {
	word := text[len(strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })):]
	return word != "" && !strings.HasSuffix(text, "_"+word)
}

// roleBefore returns the ":name:" that text ends in, if any.
func roleBefore(text string) string {
	if !strings.HasSuffix(text, ":") {
		return ""
	}
	name := text[len(strings.TrimRightFunc(text, func(r rune) bool { return r < unicode.MaxASCII && (isASCIILetter(byte(r)) || r == ':' || r == '-') })):]
	name = name[strings.IndexByte(name, ':'):]
	return pick(len(name) > len("::"), name, "")
}

// interpreted gives what is shown of a role such as :ref:`the guide <guide>`, or of a link.
func interpreted(role, text string) (string, setting) {
	switch role {
	case "sup", "superscript":
		return text, raised
	case "sub", "subscript":
		return text, lowered
	case "del", "strike", "strikethrough", "hidden":
		return "", onLine
	case "math", "code", "literal", "samp", "file", "kbd":
		return text, verbatim
	case "pep", "rfc":
		if !strings.Contains(text, "<") {
			return strings.ToUpper(role) + " " + text, onLine
		}
	}
	open := strings.LastIndexByte(text, '<')
	if open >= 0 && strings.HasSuffix(text, ">") && (open == 0 || text[open-1] <= ' ' || role != "") {
		return pick(open == 0, text[1:len(text)-1], strings.TrimSpace(text[:open])), onLine
	}
	name, found := strings.CutPrefix(text, "~")
	if found && role != "" {
		return name[strings.LastIndexByte(name, '.')+1:], verbatim
	}
	return pick(role == "", text, strings.TrimPrefix(text, "!")), verbatim
}
