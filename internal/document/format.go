package document

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// Format names a kind of file.
type Format string

// The formats. Auto, like "", chooses by the name's extension and then by content.
const (
	Auto     Format = "auto"
	Text     Format = "text"
	Markdown Format = "markdown"
	HTML     Format = "html"
	PDF      Format = "pdf"
	DOCX     Format = "docx"
	SRT      Format = "srt"
	VTT      Format = "vtt"
	SGML     Format = "sgml"
	CSV      Format = "csv"
	TSV      Format = "tsv"
	XLSX     Format = "xlsx"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
)

// Formats lists the values of Options.Format.
func Formats() []Format {
	return []Format{Auto, Text, Markdown, HTML, PDF, DOCX, SRT, VTT, SGML, CSV, TSV, XLSX, JSON, JSONL}
}

// formatOfName returns Auto for an unknown extension.
func formatOfName(name string) Format {
	name = strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz")
	switch extension := strings.TrimPrefix(filepath.Ext(name), "."); extension {
	case "txt", "text":
		return Text
	case "md", "markdown", "mdown", "mkd", "mdx", "rmd", "qmd":
		return Markdown
	case "html", "htm", "xhtml":
		return HTML
	case "sgml", "sgm":
		return SGML
	case "docx", "docm":
		return DOCX
	case "xlsx", "xlsm":
		return XLSX
	case "jsonl", "ndjson":
		return JSONL
	case "pdf", "srt", "vtt", "csv", "tsv", "json":
		return Format(extension)
	}
	return Auto
}

// sniffBytes is how much of a file's start decides its format.
const sniffBytes = 8 << 10

// formatOfBytes knows the formats that show before decoding, and returns Auto for the rest.
func formatOfBytes(data []byte) (Format, error) {
	head := asString(data[:min(len(data), sniffBytes)])
	switch {
	case strings.HasPrefix(strings.TrimLeft(head, byteOrderMark+" \t\r\n"), "%PDF-"):
		return PDF, nil
	case strings.HasPrefix(head, zipMagic), strings.HasPrefix(head, compoundMagic):
		return formatOfPackage(data)
	case looksLikeHTML(head):
		return HTML, nil
	}
	return Auto, nil
}

func formatOfText(text string, options Options) (Format, error) {
	head := strings.TrimSpace(text[:min(len(text), sniffBytes)])
	switch {
	case looksLikeSGML(head):
		return SGML, nil
	case looksLikeHTML(head):
		return HTML, nil
	case strings.HasPrefix(head, "WEBVTT"):
		return VTT, nil
	case looksLikeSRT(head):
		return SRT, nil
	case looksLikeJSON(head, options.Field != ""):
		return JSON, nil
	case strings.HasPrefix(head, `{\rtf`):
		return "", unsupportedError{errors.New("RTF is not supported; save it as DOCX or plain text")}
	case strings.HasPrefix(head, "<?xml"):
		return "", unsupportedError{errors.New("XML is not supported; --input-format html reads the text between its tags")}
	case options.Field != "":
		return CSV, nil
	case !options.Lines && looksLikeMarkdown(head):
		return Markdown, nil
	}
	return Text, nil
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
		return errors.New("binary file, or UTF-16 without a byte-order mark, which needs --encoding utf-16le or utf-16be")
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
