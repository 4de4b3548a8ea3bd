// Package report writes results as text, JSON and HTML.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// steersTerminal reports whether r can move the cursor, recolour or reorder a line.
func steersTerminal(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// Printable replaces what would steer a terminal with U+FFFD. Documents are
// cleaned when read; this is for file names, ids and error messages.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if steersTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// JSON writes value as one line.
func JSON(w io.Writer, value any) error {
	// A file's name need not be valid UTF-8.
	line, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.EscapeForJS(true))
	if err != nil {
		return err
	}
	// JSON leaves DEL, C1 and bidirectional controls raw.
	var escaped strings.Builder
	rest := string(line) + "\n"
	for at := strings.IndexFunc(rest, steersTerminal); at >= 0; at = strings.IndexFunc(rest, steersTerminal) {
		r, size := utf8.DecodeRuneInString(rest[at:])
		fmt.Fprintf(&escaped, `%s\u%04x`, rest[:at], r)
		rest = rest[at+size:]
	}
	_, err = io.WriteString(w, escaped.String()+rest)
	return err
}
