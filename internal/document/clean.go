package document

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// clean brings text to the form that Document.Text promises, and returns the
// edits that lead back. Text already in that form is not copied.
func clean(text string) (string, []editList) {
	text, scrubbed, mayCompose := scrub(text)
	var composed editList
	if mayCompose {
		text, composed = compose(text)
	}
	if scrubbed == nil && composed == nil {
		return text, nil
	}
	return text, []editList{composed, scrubbed}
}

// scrub unifies line ends and spaces, and cuts terminal codes and invisible characters.
func scrub(text string) (scrubbed string, edits editList, mayCompose bool) {
	w := rewriter{source: text}
	for i := skipPlainASCII(text, 0); i < len(text); i = skipPlainASCII(text, i) {
		for i < len(text) && !isPlainASCII(text[i]) {
			if size := commonLetterLength(text[i:]); size > 0 {
				i += size
				continue
			}
			r, size := utf8.DecodeRuneInString(text[i:])
			switch {
			case r > 0xa0 && size > 1 && !mayBeInvisible(r):
				mayCompose = mayCompose || !isStable(r)
			case r == '\r':
				size = len(text) - i - len(strings.TrimLeft(text[i:], "\r"))
				if strings.HasPrefix(text[i+size:], "\n") {
					w.replace(i, i+size, "")
				} else {
					w.replace(i, i+size, strings.Repeat("\n", size))
				}
			case r == '\x1b':
				size = escapeLength(text[i:])
				w.replace(i, i+size, "")
			case r == '\u0085', r == '\u2028', r == '\u2029':
				w.replace(i, i+size, "\n")
			case r == '\f' && (i == 0 || text[i-1] == '\n' || text[i-1] == '\r'):
				w.replace(i, i+size, "")
			case unicode.IsSpace(r):
				w.replace(i, i+size, " ")
			case r == utf8.RuneError && size == 1:
				w.replace(i, i+size, "\ufffd")
			case isInvisible(r):
				w.replace(i, i+size, "")
			}
			i += size
		}
	}
	return w.result(), w.edits, mayCompose
}

// commonLetterLength spares accented Latin, Cyrillic, Chinese and Japanese letters their decoding.
func commonLetterLength(text string) int {
	switch {
	case len(text) < 3 || text[1]&0xc0 != 0x80:
	case text[0]-0xc3 < 9 || text[0]-0xd0 < 2:
		return 2
	case text[2]&0xc0 != 0x80:
	case text[0]-0xe4 < 6, text[0] == 0xe3 && text[1]&0xfd == 0x81: // the second range is most of the kana
		return 3
	}
	return 0
}

func isPlainASCII(c byte) bool { return c-' ' < 0x7f-' ' || c == '\n' || c == '\t' }

// For testing eight bytes at once.
const ones, highs = 0x0101010101010101, 0x8080808080808080

// skipPlainASCII returns the first offset from i on that scrub must look at.
func skipPlainASCII(text string, i int) int {
	for data := asBytes(text); i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i : i+8])
		// With the high bits clear, adding 0x80-n to each byte sets the high bit of those from n up.
		control := ^(word + (0x80-' ')*ones)
		tabOrNewline := (word + (0x80-'\t')*ones) &^ (word + (0x80-'\v')*ones)
		if (word|(word+ones)|control&^tabOrNewline)&highs != 0 {
			break
		}
	}
	for i < len(text) && isPlainASCII(text[i]) {
		i++
	}
	return i
}

// mayBeInvisible covers every space and invisible character above U+00A0.
func mayBeInvisible(r rune) bool {
	if r < 0x2000 {
		return r == 0xad || r == 0x1680
	}
	return r < 0x2010 || r >= 0x2028 && r < 0x2070 || r == 0x3000 || r == 0xfeff
}

// isInvisible leaves out the joiners and the direction marks, which belong to
// the spelling of Persian, Indic and right-to-left text.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r == 0xad || r == 0x200b || r == 0x2060 || r == 0xfeff ||
		r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}

// isStable picks out characters that NFC never changes, so that most texts need
// no pass of the normalizer. Symbols are rare enough to be looked up.
func isStable(r rune) bool {
	return r < 0x300 || r >= 0x388 && r < 0x483 || r >= 0x2010 && r < 0x20d0 || r >= 0x3001 && r < 0x302a ||
		r >= 0x3041 && r < 0x3099 || r >= 0x30a0 && r < 0xa000 || r >= 0xac00 && r < 0xd7a4 || r >= 0xff00 && r < 0xfff0 ||
		r >= 0x2100 && norm.NFC.PropertiesString(string(r)).BoundaryBefore() && norm.NFC.IsNormalString(string(r))
}

// escapeLength measures the terminal sequence that text starts with (ECMA-48).
func escapeLength(text string) int {
	span := func(from int, low, high byte) int {
		for from < len(text) && text[from] >= low && text[from] <= high {
			from++
		}
		return from
	}
	switch {
	case strings.HasPrefix(text, "\x1b["):
		if end := span(2, ' ', '?'); end < len(text) && text[end] >= '@' && text[end] <= '~' {
			return end + 1
		}
	case strings.HasPrefix(text, "\x1b]"): // a title or link; a terminator that starts with ESC is cut in its turn
		if end := span(2, ' ', 0xff); end < len(text) && (text[end] == '\a' || text[end] == '\x1b') {
			return end
		}
	case strings.HasPrefix(text, "\x1b\\"):
		return 2
	case strings.HasPrefix(text, "\x1b(B"):
		return 3
	}
	return 1
}

// compose brings text to NFC.
func compose(text string) (string, editList) {
	w := rewriter{source: text}
	var composed []byte
	for i := 0; i < len(text); {
		i += norm.NFC.QuickSpanString(text[i:])
		if i == len(text) {
			break
		}
		_, end := utf8.DecodeRuneInString(text[i:])
		for end += i; end < len(text); {
			next := norm.NFC.PropertiesString(text[end:])
			if next.BoundaryBefore() {
				break
			}
			end += next.Size()
		}
		composed = norm.NFC.AppendString(composed[:0], text[i:end])
		if string(composed) != text[i:end] {
			w.replace(i, end, string(composed))
		}
		i = end
	}
	return w.result(), w.edits
}
