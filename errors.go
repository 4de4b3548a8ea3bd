package dppsum

import (
	"errors"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
)

// Errors to test for with [errors.Is].
var (
	// ErrNoText means that the documents have no letter or digit.
	ErrNoText = infer.ErrNoText
	// ErrNoDocuments means that the paths hold nothing that could be read.
	ErrNoDocuments = source.ErrNoDocuments
	// ErrUnsupported means that a file is not a document.
	ErrUnsupported = document.ErrUnsupported
	// ErrTooLarge means that an input is over the limit of 1 GiB.
	ErrTooLarge = document.ErrTooLarge
	// ErrTooManySentences means that the documents are over the limit on sentences or records.
	ErrTooManySentences = textproc.ErrTooManySentences
	// ErrInternal means a fault in this package, and not in its input.
	ErrInternal = errors.New("internal fault")
)

// Errors to test for with [errors.As], as pointers.
type (
	// RequireError says why a summary cannot hold the Words of [Request.Require]:
	// one is Absent, or their sentences do not fit the Budget.
	RequireError = infer.RequireError
	// FieldError says that a table lacks the field that was named, and lists those that it has.
	FieldError = document.FieldError
	// EncodingError says that a text's bytes are not in the encoding that was named or assumed.
	EncodingError = document.EncodingError
)

// OptionError names an option whose value is not allowed.
type OptionError struct{ Option, Problem string }

func (e *OptionError) Error() string { return "bad " + e.Option + ": " + e.Problem }
