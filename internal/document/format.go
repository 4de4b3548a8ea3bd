package document

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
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
	PPTX     Format = "pptx"
	ODT      Format = "odt"
	EPUB     Format = "epub"
	RST      Format = "rst"
	Feed     Format = "feed" // RSS and Atom
	Mail     Format = "mail"
	SRT      Format = "srt"
	VTT      Format = "vtt"
	SGML     Format = "sgml"
	CSV      Format = "csv"
	TSV      Format = "tsv"
	XLSX     Format = "xlsx"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
)

// formatRow says how to know a format and how to read it.
type formatRow struct {
	name       Format
	extensions string                           // parted by spaces
	matches    func(head string, in input) bool // nil if only the extension tells
	read       func(input) (*Document, error)
	traits     trait
}

type trait uint8

const (
	binaryData  trait = 1 << iota // known and read from the bytes, which are not decoded
	ownCharset                    // known from the bytes, which name their encoding
	savedAsText                   // known also in a file named .txt
)

// builtFormats is no sync.OnceValue, since readers consult the table, and that would be an initialization cycle.
var builtFormats struct {
	sync.Once
	rows []formatRow
}

func formatTable() []formatRow {
	builtFormats.Do(func() { builtFormats.rows = listFormats() })
	return builtFormats.rows
}

// listFormats lists the formats in the order in which content is tested.
func listFormats() []formatRow {
	return []formatRow{
		{PDF, "pdf", startsWith("%PDF-"), readPDF, binaryData},
		{DOCX, "docx docm", isPackageOf("word"), readDOCX, binaryData},
		{XLSX, "xlsx xlsm", isPackageOf("xl"), readXLSX, binaryData},
		{PPTX, "pptx pptm ppsx", isPackageOf("ppt"), readPPTX, binaryData},
		{ODT, "odt ott", hasMediaType("application/vnd.oasis.opendocument.text"), readODT, binaryData},
		{EPUB, "epub", hasMediaType("application/epub+zip"), readEPUB, binaryData},
		{Mail, "eml mbox mbx", byHead(looksLikeMail), readMail, binaryData | savedAsText},
		{SGML, "sgml sgm", byHead(looksLikeSGML), readSGML, savedAsText},
		{Feed, "rss atom", byHead(looksLikeFeed), readFeed, ownCharset},
		{HTML, "html htm xhtml", byHead(looksLikeHTML), readHTML, ownCharset},
		{VTT, "vtt", startsWith("WEBVTT"), readSubtitles, savedAsText},
		{SRT, "srt", byHead(looksLikeSRT), readSubtitles, savedAsText},
		{JSON, "json", func(head string, in input) bool { return looksLikeJSON(head, in.Field != "") }, readJSON, 0},
		{JSONL, "jsonl ndjson", nil, readJSON, 0},
		{CSV, "csv", func(_ string, in input) bool { return in.Field != "" }, readCSV, 0},
		{TSV, "tsv", func(_ string, in input) bool { return in.Field != "" && hasColumn(in.text, in.Field) }, readCSV, savedAsText},
		{RST, "rst rest", func(head string, in input) bool { return !in.Lines && looksLikeRST(head) }, readRST, 0},
		{Markdown, "md markdown mdown mkd mdx rmd qmd", func(head string, in input) bool { return !in.Lines && looksLikeMarkdown(head) }, readMarkdown, 0},
		{Text, "txt text", nil, func(in input) (*Document, error) { return readText(in), nil }, 0},
	}
}

func startsWith(signature string) func(string, input) bool {
	return func(head string, _ input) bool { return strings.HasPrefix(head, signature) }
}

func byHead(matches func(head string) bool) func(string, input) bool {
	return func(head string, _ input) bool { return matches(head) }
}

// Formats lists the values of Options.Format: Auto, and the rest by name.
func Formats() []Format {
	var names []Format
	for _, row := range formatTable() {
		names = append(names, row.name)
	}
	slices.Sort(names)
	return slices.Insert(names, 0, Auto)
}

// rowOf returns the zero row for Auto or an unknown name.
func rowOf(format Format) formatRow {
	for _, row := range formatTable() {
		if row.name == format {
			return row
		}
	}
	return formatRow{}
}

// extensionOf gives a file's extension in lower case, without its dot or ".gz".
func extensionOf(name string) string {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	if strings.HasSuffix(name, ".rst.txt") { // as Sphinx publishes its sources
		return "rst"
	}
	return strings.TrimPrefix(filepath.Ext(name), ".")
}

// formatOfName returns Auto for an unknown extension.
func formatOfName(name string) Format {
	extension := extensionOf(name)
	for _, row := range formatTable() {
		if !strings.Contains(row.extensions, extension) {
			continue
		}
		for known := range strings.FieldsSeq(row.extensions) {
			if known == extension {
				return row.name
			}
		}
	}
	return Auto
}
