package document

import (
	"context"
	"errors"
	"io"
	"time"
)

// The limits on input. Offsets are 32 bits wide, which leaves room for decoding
// to double the size of the largest file.
const (
	MaxBytes       = 1 << 30   // of one input, and of what it decompresses to
	MaxRecordBytes = 256 << 20 // of one line of a stream
	MaxDepth       = 512       // of nested elements, lists, quotations, arrays and objects
)

// maxElements bounds the tree of a page, in which each element takes about 400 bytes.
const maxElements = 4_000_000

var errTooManyElements = errors.New("more than the limit of 4 million elements in one page")

// timeLimit is the time allowed for a file: many times what a busy machine needs.
func timeLimit(size int) time.Duration {
	const base, perMiB = 10 * time.Second, 3 * time.Second
	return base + time.Duration(size>>20)*perMiB
}

// stoppableReader stops a library's parser by failing once the context has ended.
type stoppableReader struct {
	ctx context.Context
	io.Reader
}

func (r stoppableReader) Read(p []byte) (int, error) {
	const step = 16 << 10 // a parser does little work on this much, whatever its shape
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p[:min(len(p), step)])
}
