package document

import (
	"errors"
	"fmt"
	"time"
)

// The limits on input. Offsets are 32 bits wide, which leaves room for decoding
// to double the size of the largest file.
const (
	MaxBytes       = 1 << 30   // of one input, and of what it decompresses to
	MaxRecordBytes = 256 << 20 // of one line of a stream
	MaxDepth       = 512       // of nested elements, lists, quotations, arrays and objects
)

// The time allowed for a file with nested markup: many times what a busy machine needs.
const (
	baseDeadline   = 10 * time.Second
	deadlinePerMiB = 3 * time.Second
)

// ErrUnsupported is matched by the error for a file that is not a document at
// all, as opposed to a document that cannot be read.
var ErrUnsupported = errors.New("unsupported")

// ErrTooLarge is the error for an input over MaxBytes.
var ErrTooLarge = errors.New("larger than the limit of 1 GiB for one input")

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)

type unsupportedError struct{ error }

func (unsupportedError) Is(target error) bool { return target == ErrUnsupported }
