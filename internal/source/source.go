// Package source finds the documents that paths, folders and standard input stand for.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"dppsum/internal/document"
)

// Stdin is the path that means standard input.
const Stdin = "-"

// Entry is one input, not yet read.
type Entry struct {
	Path     string
	InFolder bool  // found by walking, not named by the user
	err      error // why it cannot be read, if the walk already knows
}

// Name is what documents and messages call the entry.
func (e Entry) Name() string {
	if e.Path == Stdin && !e.InFolder {
		return "stdin"
	}
	return e.Path
}

// PassedOver reports whether an error from Read only means that a folder holds
// something besides documents.
func (e Entry) PassedOver(err error) bool {
	return e.InFolder && errors.Is(err, document.ErrUnsupported)
}

// Read reads the entry. An error starts with its name.
func (e Entry) Read(options document.Options) (*document.Document, error) {
	data, err := e.contents()
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return nil, fmt.Errorf("%s: %w", e.Name(), err)
	}
	return document.Read(e.Name(), data, options)
}

func (e Entry) contents() ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	if e.Path == Stdin && !e.InFolder {
		return readAll(os.Stdin)
	}
	file, err := os.Open(e.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(file)
}

// readAll reads a file of known size into one allocation, and a pipe up to the limit.
func readAll(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > document.MaxBytes {
		return nil, document.ErrTooLarge
	}
	var pieces [][]byte
	for total, size := 0, max(int(info.Size())+1, 512); ; size = min(max(total, 64<<10), 4<<20) {
		piece := make([]byte, size)
		n, err := io.ReadFull(file, piece)
		if total += n; total > document.MaxBytes {
			return nil, document.ErrTooLarge
		}
		switch {
		case err == nil:
			pieces = append(pieces, piece)
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case pieces == nil:
			return piece[:n], nil
		default:
			return bytes.Join(append(pieces, piece[:n]), nil), nil
		}
	}
}
