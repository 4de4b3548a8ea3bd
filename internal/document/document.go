// Package document turns the bytes of a file into clean text divided into blocks.
package document

import "strings"

// Kind says what part of a document a block is.
type Kind uint8

// Only paragraphs, items and records hold sentences meant for a summary.
const (
	Paragraph Kind = iota
	Item           // an entry of a list
	Record         // a short text that stands alone: a line, a cell, a review
	Heading
	Caption
	Code
	Table
	Note // a byline, footnote, reference entry or other apparatus
)

// Block is a stretch of Document.Text that no sentence runs out of.
type Block struct {
	Start, End int32
	Kind       Kind
}

// Document is the text of one input.
type Document struct {
	Name string
	// Text is valid UTF-8 in NFC. Lines end in "\n", the only other white space
	// is the ASCII space and tab, and there are no control characters.
	Text   string
	Blocks []Block // in order, without overlap
	// Plain is set when the format has no markup, so that its paragraphs may
	// still hide headings, lists and code, and a line end may or may not matter.
	Plain bool
}

// Location is where a stretch of a document came from. Fields that do not
// apply to its format are zero.
type Location struct {
	Start, End      int // bytes of the file for UTF-8 plain text, otherwise of Text
	Line, Page, Row int // from 1
	Time            string
}

// Locate traces Text[start:end] back to the source.
func (d *Document) Locate(start, end int) Location {
	return Location{Start: start, End: end}
}

// FromText makes a document of plain text that is already in memory.
func FromText(name, text string) *Document {
	d := &Document{Name: name, Text: text, Plain: true}
	start := 0
	for paragraph := range strings.SplitAfterSeq(text, "\n\n") {
		if strings.TrimSpace(paragraph) != "" {
			d.Blocks = append(d.Blocks, Block{Start: int32(start), End: int32(start + len(paragraph))})
		}
		start += len(paragraph)
	}
	return d
}
