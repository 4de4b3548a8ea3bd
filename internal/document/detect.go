package document

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"
)

// sniffBytes is how much of a file's start decides its format.
const sniffBytes = 8 << 10

// prepare settles the format, and decodes the text unless the format is binary.
// An option decides first, then the extension, then the content.
func (in *input) prepare() error {
	chosen := in.Format != "" && in.Format != Auto
	if !chosen {
		named := formatOfName(in.name)
		isPackage := isArchive(in.data) && rowOf(named).traits&binaryData != 0 // its parts tell more than its extension
		in.Format = pick(isPackage, Auto, named)
		in.Format = in.formatOfContent(asString(in.data), false)
		in.Format = pick(in.Format == Auto, named, in.Format)
	}
	traits := rowOf(in.Format).traits
	if traits&binaryData != 0 {
		return nil
	}
	if in.Format == Auto && isArchive(in.data) {
		return unknownArchive(in.data)
	}
	err := checkText(*in)
	if err != nil {
		return pick[error](in.Format == Auto, unsupportedError{err}, err)
	}
	if traits&ownCharset != 0 && in.Encoding == "" {
		in.text, err = decodeDeclared(in.data)
	} else {
		in.text, err = Decode(in.data, in.Encoding)
	}
	if err != nil || chosen {
		return err
	}
	return in.settleByText()
}

// settleByText finds the formats that show only after decoding.
func (in *input) settleByText() error {
	in.Format = in.formatOfContent(in.text, true)
	if rowOf(in.Format).traits&binaryData != 0 {
		in.data = asBytes(in.text) // such as mail that was saved as UTF-16
	}
	if in.Format != Auto {
		return nil
	}
	in.Format = Text
	switch head := headOf(in.text); {
	case strings.HasPrefix(head, `{\rtf`):
		return unsupportedError{errors.New("RTF is not supported; save it as DOCX or plain text")}
	case strings.HasPrefix(head, "<?xml"):
		return unsupportedError{ErrXML}
	}
	return nil
}

// formatOfContent returns the first format that the content matches, of those
// that the extension leaves open, and otherwise in.Format.
func (in input) formatOfContent(content string, decoded bool) Format {
	if in.Format != Auto && in.Format != Text {
		return in.Format
	}
	head := headOf(content)
	for _, row := range formatTable() {
		allowed := in.Format == Auto || row.traits&savedAsText != 0
		visible := decoded || row.traits&(binaryData|ownCharset) != 0
		if allowed && visible && row.matches != nil && row.matches(head, in) {
			return row.name
		}
	}
	return in.Format
}

func headOf(content string) string {
	return strings.TrimLeft(content[:min(len(content), sniffBytes)], byteOrderMark+" \t\r\n")
}

var errBinary = errors.New("binary file, not text")

// checkText refuses binary content: it has zero bytes, or many control bytes and
// no valid UTF-8. A stray zero is forgiven in a file that is said to be text.
func checkText(in input) error {
	head := in.data[:min(len(in.data), sniffBytes)]
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) || strings.HasPrefix(strings.ToLower(in.Encoding), "utf-16") {
		if bytes.Contains(head, []byte("\x00\x00\x00")) {
			return errors.New("binary file or UTF-32; save it as UTF-8")
		}
		return nil
	}
	zeros := bytes.Count(head, []byte{0})
	if zeros > len(head)/3 && !bytes.Contains(head, []byte{0, 0}) {
		return ErrUnmarkedUTF16
	}
	if zeros > 0 && (in.Format == Auto || !utf8.Valid(in.data)) {
		return errBinary
	}
	if zeros == 0 && utf8.Valid(head) {
		return nil
	}
	controls := 0
	for _, c := range head {
		if c < '\a' || c > '\r' && c < ' ' && c != '\x1b' {
			controls++
		}
	}
	if controls > len(head)/32 {
		return errBinary
	}
	return nil
}
