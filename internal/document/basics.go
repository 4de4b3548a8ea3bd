package document

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// This file holds the small functions that many readers use.

func initialRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func finalRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func oneIf(condition bool) int { return pick(condition, 1, 0) }

// itemAt gives the zero value for an index that a damaged file has outside the list.
func itemAt[T any](list []T, index int) (item T) {
	if index >= 0 && index < len(list) {
		return list[index]
	}
	return item
}

func isASCIILetter(c byte) bool { return (c|0x20)-'a' < 26 }

func withEntry(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
	return entries
}

// cutSpans removes each stretch from opener to closer.
func cutSpans(text, opener, closer string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, opener)
		_, after, closed := strings.Cut(rest, closer)
		if !closed {
			return kept.String() + text // which copies nothing if no span was cut
		}
		kept.WriteString(before)
		text = after
	}
}

// asString and asBytes convert without a copy. The bytes must not change.
func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
func asBytes(text string) []byte  { return unsafe.Slice(unsafe.StringData(text), len(text)) }

func indentOf(line string) int { return len(line) - len(trimEither(line, ' ', '\t')) }

// trimEither is strings.TrimLeft for two bytes, without the set that it would build anew for each line.
func trimEither(text string, one, other byte) string {
	for text != "" && (text[0] == one || text[0] == other) {
		text = text[1:]
	}
	return text
}

// HasYear reports whether text has a number of four digits from earliest to 2099.
func HasYear(text, earliest string) bool {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && isDigit(text[i]) {
			i++
		}
		if i-start == len(earliest) && earliest <= text[start:i] && text[start:i] < "2100" {
			return true
		}
	}
	return false
}
