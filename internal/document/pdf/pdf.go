// Package pdf extracts the paragraphs of a PDF file in reading order.
//
// It parses the file itself (ISO 32000), because a reader that a folder of
// unknown files is handed to must end: every loop here consumes input, nesting
// is bounded, and all that a file expands to is charged to one allowance.
package pdf

import (
	"errors"
	"fmt"

	"dppsum/internal/parallel"
)

// Role says what a paragraph is, as far as its type and place tell.
type Role uint8

// The roles.
const (
	Body Role = iota
	Item
	Heading
	Code
	Table
	Note
)

// Paragraph is a run of lines with their hyphenation mended.
type Paragraph struct {
	Role  Role
	Parts []Part
}

// Part is what one page holds of a paragraph. Parts join without a separator.
type Part struct {
	Text string
	Page int // from 1
}

// Limits bound the work that a file can ask for.
type Limits struct {
	Bytes int // of all streams, each counted whenever it is decoded or drawn
	Depth int // of nested arrays, dictionaries and page trees
}

// The reasons, besides damage, why a file yields no text.
var (
	ErrEncrypted = errors.New("encrypted PDF; save a copy without the password")
	ErrScan      = errors.New("a scan: the PDF has images and no text; run it through OCR first")
	ErrNoUnicode = errors.New("the PDF's fonts do not say which characters they draw, so there is no text; run it through OCR first")
	ErrTooLarge  = errors.New("the PDF expands past the limit for a file of its size")
)

// Read returns the paragraphs of the file whose bytes are data.
func Read(data string, limits Limits) ([]Paragraph, error) {
	f, err := open(data, limits)
	if err != nil {
		return nil, err
	}
	leaves, err := f.pages()
	if err != nil {
		return nil, err
	}
	pages, err := parallel.Map(leaves, func(leaf pageLeaf) (p page, err error) {
		defer func() { // the caller cannot recover for another goroutine
			if fault := recover(); fault != nil {
				err = damaged("%v", fault)
			}
		}()
		return f.draw(leaf)
	})
	if f.allowance.Load() < 0 {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, err
	}
	var total tally
	for _, p := range pages {
		total = tally{total.glyphs + p.glyphs, total.unknown + p.unknown, total.images + p.images}
	}
	if 2*total.unknown > total.glyphs {
		return nil, ErrNoUnicode
	}
	paragraphs := compose(pages)
	if len(paragraphs) == 0 && total.images > 0 {
		return nil, ErrScan
	}
	return paragraphs, nil
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("damaged PDF: "+format, args...)
}
