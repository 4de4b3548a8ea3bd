package document

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Line is one line of a stream, or the reason why it could not be read.
type Line struct {
	Number int    // from 1, blank lines included
	Bytes  []byte // valid UTF-8 without the line end; the caller may keep it
	Err    error  // names neither the file nor the line
}

// Lines yields each line of r that is not blank, as soon as it has arrived. The
// stream may be gzip, is decoded as by Decode, and may end its lines in LF, CRLF
// or CR. A line that is over MaxRecordBytes or not valid in the encoding comes
// with an error and reading goes on; a failure to read is the last Line.
func Lines(r io.Reader, encodingName string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for line := range AllLines(r, encodingName) {
			isBlank := line.Err == nil && len(bytes.TrimSpace(line.Bytes)) == 0
			if !isBlank && !yield(line) {
				return
			}
		}
	}
}

// AllLines is Lines with the blank lines too.
func AllLines(r io.Reader, encodingName string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in, err := decodeStream(r, encodingName)
		if err != nil {
			yield(Line{Number: 1, Err: err})
			return
		}
		for line := range splitLines(in, MaxRecordBytes) {
			if !utf8.Valid(line.Bytes) {
				line.Bytes, line.Err = nil, invalidBytes(encodingName)
			}
			if !yield(line) {
				return
			}
		}
	}
}

func decodeStream(r io.Reader, encodingName string) (io.Reader, error) {
	enc, err := lookUpEncoding(encodingName)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(r, 64<<10)
	r = buffered
	// The tests below wait for three bytes, and a caller may wait for the answer to a shorter line.
	first, err := buffered.Peek(1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(first) > 0 && first[0] != gzipMagic[0] && first[0] < utf8.RuneSelf {
		return enc.NewDecoder().Reader(r), nil
	}
	if magic, err := buffered.Peek(len(gzipMagic)); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(magic) == gzipMagic {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(enc.NewDecoder())), nil
}

func splitLines(r io.Reader, limit int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		var pending []byte
		number, afterCR, tooLong := 1, false, false
		endLine := func() bool {
			line := Line{Number: number, Bytes: bytes.Clone(pending)}
			wasReported := tooLong
			pending, tooLong = pending[:0], false
			number++
			return wasReported || yield(line)
		}
		buffer := make([]byte, 4096)
		for {
			n, err := r.Read(buffer)
			for chunk := buffer[:n]; len(chunk) > 0; {
				if afterCR && chunk[0] == '\n' {
					chunk = chunk[1:]
				}
				piece, _, _ := bytes.Cut(chunk, []byte("\n"))
				piece, _, afterCR = bytes.Cut(piece, []byte("\r"))
				if len(pending)+len(piece) > limit && !tooLong {
					pending, tooLong = nil, true
					if !yield(Line{Number: number, Err: fmt.Errorf("longer than the limit of %d MiB for one line", limit>>20)}) {
						return
					}
				}
				if !tooLong {
					pending = append(pending, piece...)
				}
				if len(piece) == len(chunk) {
					break
				}
				chunk = chunk[len(piece)+1:]
				if !endLine() {
					return
				}
			}
			if errors.Is(err, io.EOF) {
				if len(pending) > 0 {
					endLine()
				}
				return
			} else if err != nil {
				yield(Line{Number: number, Err: err})
				return
			}
		}
	}
}
