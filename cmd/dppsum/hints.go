package main

import (
	"errors"
	"fmt"

	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/eval"
	"dppsum/internal/source"
)

// withHint adds the flag that mends an error. The packages below know no flags.
func withHint(err error) error {
	hint := hintFor(err)
	if hint != "" {
		return fmt.Errorf("%w; %s", err, hint)
	}
	return err
}

func hintFor(err error) string {
	encoding, wrongEncoding := errors.AsType[document.EncodingError](err)
	field, noField := errors.AsType[*document.FieldError](err)
	switch {
	case wrongEncoding && encoding.Encoding == "":
		return "name its encoding with --encoding, such as --encoding windows-1252"
	case wrongEncoding:
		return "name the right encoding with --encoding"
	case errors.Is(err, document.ErrUnmarkedUTF16):
		return "UTF-16 needs --encoding utf-16le or utf-16be"
	case errors.Is(err, document.ErrXML):
		return "--input-format html reads the text between its tags"
	case noField && field.Field == "":
		return "name the one that holds the text with --field"
	case errors.Is(err, corpus.ErrFields):
		return "name the fields of a data set with --text-field and --summary-field"
	case errors.Is(err, eval.ErrTooLong):
		return "give --cut-words"
	case errors.Is(err, source.ErrNoTable):
		return "--field, --where and --group are for CSV, TSV, XLSX, JSON and JSON Lines"
	}
	return ""
}
