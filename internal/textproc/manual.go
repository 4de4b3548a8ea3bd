package textproc

import (
	"strings"

	"dppsum/internal/document"
)

// startsWithOption recognizes "-v" and "--verbose", but not "-5" or "--and so on".
func startsWithOption(line string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(line, "-"), "-")
	return len(name) < len(line) && (isLetter(byteAt(name, 0)) || byteAt(name, 0) == '?')
}

// addOption takes a line that names a program's option, as in a manual page, for
// the heading of its description. That follows a wide gap or is indented below.
func (s *shard) addOption(text string, l line) (added bool) {
	const mostWords = 6
	content := text[l.start:l.end]
	if l.indent == 0 || !startsWithOption(content) {
		return false
	}
	if len(s.lines) > 0 {
		above := s.lines[len(s.lines)-1]
		if above.kind == document.Code || above.indent == l.indent && above.kind != document.Heading {
			return false
		}
	}
	option, description, _ := strings.Cut(content, "  ")
	description = strings.TrimLeft(description, " ")
	below := min(lineEnd(text, l.end)+1, len(text))
	described := isLetter(byteAt(description, 0)) || description == "" && indentOf(text[below:skipSpace(text, below)]) > l.indent
	if !described || strings.Count(option, " ") >= mostWords {
		return false
	}
	s.lines = append(s.lines, line{passage: passage{l.start, l.start + len(option), document.Heading}, indent: l.indent})
	if description != "" {
		column := len(content) - len(description)
		s.lines = append(s.lines, line{passage: passage{l.start + column, l.end, document.Paragraph}, indent: l.indent + column})
	}
	return true
}

// isNameLine recognizes the "ls - list directory contents" under a manual page's NAME.
func (o *outline) isNameLine(i int32) bool {
	if i == o.first || o.Sentences[i-1].Kind != document.Heading || !strings.EqualFold(o.textOf(&o.Sentences[i-1]), "name") {
		return false
	}
	for word := range strings.FieldsSeq(o.textOf(&o.Sentences[i])) {
		if strings.Trim(word, "-–—−") == "" {
			return true
		}
	}
	return false
}
