package document

import (
	"bytes"
	"fmt"
	"math"
	"strings"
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

// Options say how to read a file. The zero value suits most.
type Options struct {
	Format   Format
	Encoding string // see Decode
	Lines    bool   // each line of plain text is a record
	Field    string // the column or key that holds the records of a table or of JSON
}

// input is what the reader of a format is given.
type input struct {
	Options
	data []byte
	text string // data decoded, unless the format is binary
}

// Read makes a document of a file's bytes, which it may keep, so they must not
// change afterwards. An error starts with the name.
func Read(name string, data []byte, options Options) (d *Document, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			d, err = nil, fmt.Errorf("%s: damaged file: %v", name, fault)
		}
	}()
	if d, err = read(name, input{Options: options, data: data}); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d.Name = name
	return d, nil
}

func read(name string, in input) (d *Document, err error) {
	if len(in.data) > MaxBytes {
		return nil, ErrTooLarge
	}
	if bytes.HasPrefix(in.data, []byte(gzipMagic)) {
		if in.data, err = gunzip(in.data); err != nil {
			return nil, err
		}
	}
	if in.text, err = Decode(in.data, in.Encoding); err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(in.text), "<DOC") {
		d, err = readSGML(in)
	} else {
		d, err = readText(in)
	}
	if err == nil && len(d.Text) > math.MaxInt32 {
		return nil, ErrTooLarge
	}
	return d, err
}
