package document

import (
	"errors"
	"fmt"
)

// The errors that a caller may want to tell apart, such as to add advice.
var (
	// ErrUnsupported is matched by the error for a file that is not a document at
	// all, as opposed to a document that cannot be read.
	ErrUnsupported = errors.New("unsupported")
	// ErrTooLarge is the error for an input over MaxBytes.
	ErrTooLarge = errors.New("larger than the limit of 1 GiB for one input")
	// ErrTooManyRecords is the error for an input past MaxRecords.
	ErrTooManyRecords = errors.New("more than the limit of 10 million sentences or records in one input; summarize it in parts")
	// ErrTimeLimit is the error for an input that takes far longer than its size explains.
	ErrTimeLimit = errors.New("too complex to read within the limit")
	// ErrUnmarkedUTF16 is the error for text that may be readable once Options.Encoding names UTF-16.
	ErrUnmarkedUTF16 = errors.New("binary file, or UTF-16 without a byte-order mark")
	// ErrXML is the error for XML of no known format. The HTML reader gives the text between its tags.
	ErrXML = errors.New("XML is not supported")
)

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)

// EncodingError is the error for bytes that are not valid in their encoding.
type EncodingError struct {
	Encoding string // as it was named, or "" for the default, UTF-8
}

func (e EncodingError) Error() string {
	if e.Encoding == "" {
		return "not valid UTF-8"
	}
	return "not valid " + e.Encoding
}

func invalidBytes(encodingName string) error { return EncodingError{encodingName} }

type unsupportedError struct{ error }

func (unsupportedError) Is(target error) bool { return target == ErrUnsupported }

func (e unsupportedError) Unwrap() error { return e.error }
