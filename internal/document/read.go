package document

import (
	"context"
	"fmt"
	"math"
	"time"
)

// input is what the reader of a format is given.
type input struct {
	Options
	ctx  context.Context // ends at the time limit, or when the caller gives up
	name string
	data []byte
	text string // data decoded, unless the format is binary
}

// Read makes a document of a file's bytes, which it may keep, so they must not
// change afterwards. An error starts with the name.
func Read(name string, data []byte, options Options) (*Document, error) {
	d, err := recovering(func(in input) (*Document, error) { return read(name, in) }, input{Options: options, ctx: context.Background(), name: name, data: data})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d.Name = name
	return d, nil
}

func read(name string, in input) (d *Document, err error) {
	if len(in.data) > MaxBytes {
		return nil, ErrTooLarge
	}
	if in.data, err = Unpack(in.data); err != nil {
		return nil, err
	}
	if err := in.prepare(name); err != nil {
		return nil, err
	}
	if d, err = in.parse(); err != nil {
		return nil, err
	}
	if len(d.Text) > math.MaxInt32 {
		return nil, ErrTooLarge
	}
	if in.Lines {
		for i, block := range d.Blocks {
			if block.Kind == Paragraph || block.Kind == Item {
				d.Blocks[i].Kind = Record
			}
		}
	}
	return d, nil
}

// prepare settles the format and decodes the text.
func (in *input) prepare(name string) (err error) {
	chosen := in.Format != "" && in.Format != Auto
	if !chosen {
		in.Format = formatOfName(name)
	}
	if in.Format == Auto {
		if in.Format, err = formatOfBytes(in.data); err != nil {
			return err
		}
	}
	if in.Format == PDF || in.Format == DOCX || in.Format == XLSX {
		return nil
	}
	if err := checkText(*in); err != nil && in.Format == Auto {
		return unsupportedError{err}
	} else if err != nil {
		return err
	}
	if in.Format == HTML && in.Encoding == "" {
		in.Encoding = declaredCharset(in.data)
	}
	if in.text, err = Decode(in.data, in.Encoding); err != nil {
		return err
	}
	switch {
	case in.Format == Auto:
		in.Format, err = formatOfText(in.text, in.Options)
	case in.Format == Text && !chosen && looksLikeSGML(in.text):
		in.Format = SGML
	case in.Format == Text && !chosen && in.Field != "" && hasColumn(in.text, in.Field):
		in.Format = TSV // spreadsheets save tables as .txt
	}
	return err
}

func (in input) parse() (*Document, error) {
	switch in.Format {
	case Text:
		return readText(in), nil
	case Markdown:
		return withDeadline(readMarkdown, in)
	case HTML:
		return withDeadline(readHTML, in)
	case PDF:
		return withDeadline(readPDF, in)
	case DOCX:
		return withDeadline(readDOCX, in)
	case SRT, VTT:
		return readSubtitles(in)
	case SGML:
		return readSGML(in), nil
	case CSV, TSV:
		return readCSV(in)
	case XLSX:
		return withDeadline(readXLSX, in)
	case JSON, JSONL:
		return readJSON(in)
	}
	return nil, fmt.Errorf("unknown format %q", in.Format)
}

// recovering turns a panic in a reader into an error.
func recovering(reader func(input) (*Document, error), in input) (d *Document, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			d, err = nil, fmt.Errorf("damaged file: %v", fault)
		}
	}()
	return reader(in)
}

// withDeadline guards a reader that contrived input can keep busy for long. It
// cannot be stopped, so it is left to finish or to end with the process.
func withDeadline(reader func(input) (*Document, error), in input) (*Document, error) {
	type outcome struct {
		d   *Document
		err error
	}
	done := make(chan outcome, 1)
	go func() {
		d, err := recovering(reader, in)
		done <- outcome{d, err}
	}()
	allowed := baseDeadline + time.Duration(len(in.data)>>20)*deadlinePerMiB
	select {
	case o := <-done:
		return o.d, o.err
	case <-time.After(allowed):
		return nil, fmt.Errorf("too tangled to read within the limit of %v for a file of its size", allowed)
	}
}
