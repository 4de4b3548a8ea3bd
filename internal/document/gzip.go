package document

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const gzipMagic = "\x1f\x8b"

var errInflatesTooFar = errors.New("decompresses to more than the limit of 1 GiB")

// Unpack decompresses gzip data, and returns any other as it is.
func Unpack(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte(gzipMagic)) {
		return data, nil
	}
	var declared uint64
	if len(data) >= 4 {
		declared = uint64(binary.LittleEndian.Uint32(data[len(data)-4:]))
	}
	plain, err := inflate(func() (io.ReadCloser, error) { return gzip.NewReader(bytes.NewReader(data)) }, declared)
	if err != nil && !errors.Is(err, errInflatesTooFar) {
		return nil, fmt.Errorf("damaged gzip file: %w", err)
	}
	return plain, err
}

// inflate reads a compressed stream that declares its size. A stream that is
// large, or longer than it said, is first measured, so that one past the limit
// is refused without having been held in memory.
func inflate(open func() (io.ReadCloser, error), declared uint64) ([]byte, error) {
	const trusted = 128 << 20
	if declared > trusted {
		declared = 0
	}
	for size := int64(declared); ; {
		r, err := open()
		if err != nil {
			return nil, err
		}
		out := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := out.ReadFrom(io.LimitReader(r, size)); err != nil {
			return nil, err
		}
		more, err := io.Copy(io.Discard, io.LimitReader(r, MaxBytes-size+1))
		if err != nil || more == 0 {
			return out.Bytes(), err
		}
		size += more
		if size > MaxBytes {
			return nil, errInflatesTooFar
		}
	}
}
