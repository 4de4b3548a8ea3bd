package document

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// Decode turns bytes into text, without a byte-order mark. The mark decides the
// encoding if there is one; otherwise the name does, and "" means UTF-8. The
// text may share data's memory, so data must not change afterwards.
func Decode(data []byte, encodingName string) (string, error) {
	enc, err := lookUpEncoding(encodingName)
	if err != nil {
		return "", err
	}
	if enc == encoding.Nop && utf8.Valid(data) {
		return asString(bytes.TrimPrefix(data, []byte(byteOrderMark))), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	at := firstInvalid(text)
	// Decoders do not fail; they write U+FFFD, which only Unicode text can hold of its own.
	if at < 0 && !holdsReplacement(data) {
		at = bytes.IndexRune(text, utf8.RuneError)
	}
	if at >= 0 {
		return "", fmt.Errorf("line %d: %w", 1+bytes.Count(text[:at], []byte("\n")), invalidBytes(encodingName))
	}
	return asString(text), nil
}

// CheckEncoding returns an error unless name is "" or a WHATWG label of an encoding.
func CheckEncoding(name string) error {
	_, err := lookUpEncoding(name)
	return err
}

// lookUpEncoding gives Nop for UTF-8, whose own decoder would hide invalid bytes.
func lookUpEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; try utf-8, utf-16le, windows-1252, latin2, koi8-r, gbk, shift_jis or euc-kr", name)
	}
	if enc == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return enc, nil
}

// decodeDeclared decodes a page or feed as a browser does: by the charset that it
// declares, with U+FFFD for a stray byte. One that declares none must be UTF-8.
func decodeDeclared(data []byte) (string, error) {
	// A page that was saved again as UTF-8 keeps its old declaration. Of the other
	// encodings only ISO-2022, with its escapes, ever looks like UTF-8.
	if utf8.Valid(data) && !bytes.Contains(data, []byte("\x1b$")) {
		return asString(bytes.TrimPrefix(data, []byte(byteOrderMark))), nil
	}
	enc, err := htmlindex.Get(declaredCharset(data))
	if err != nil {
		return Decode(data, "")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), data)
	return asString(text), err
}

func firstInvalid(text []byte) int {
	if utf8.Valid(text) {
		return -1
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

// holdsReplacement looks for U+FFFD in UTF-8 and in both orders of UTF-16.
func holdsReplacement(data []byte) bool {
	return bytes.Contains(data, []byte("\ufffd")) || bytes.Contains(data, []byte("\xfd\xff")) || bytes.Contains(data, []byte("\xff\xfd"))
}
