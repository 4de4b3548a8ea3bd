// Package source finds the documents that paths, folders and standard input stand for.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/memory"
)

// Stdin is the path that means standard input.
const Stdin = "-"

// Entry is one input, not yet read.
type Entry struct {
	Path     string
	InFolder bool  // found by walking, not named by the user
	isMail   bool  // it is in a Maildir folder, where a name says nothing of the format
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

// isBesideTables reports whether a document that was read from a folder is no
// table. A README is none, although it may list the columns as a header does.
func (e Entry) isBesideTables(d *document.Document) bool {
	if d == nil || !e.InFolder {
		return false
	}
	name := strings.ToLower(filepath.Base(e.Path))
	return !d.HasRows() || strings.TrimSuffix(name, ".txt") == "readme"
}

// Read reads the entry. An error starts with its name.
func (e Entry) Read(ctx context.Context, options document.Options) (*document.Document, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	data, err := e.Bytes()
	if err != nil {
		return nil, err
	}
	if e.isMail && (options.Format == "" || options.Format == document.Auto) {
		options.Format = document.Mail
	}
	if e.Path != Stdin || e.InFolder {
		options.Folder = filepath.Dir(e.Path)
	}
	return document.Read(ctx, e.Name(), data, options)
}

// Bytes returns the entry's contents, up to the limit on documents. An error starts with its name.
func (e Entry) Bytes() ([]byte, error) {
	data, err := e.contents()
	if err != nil {
		return nil, e.named(err)
	}
	return data, nil
}

// Parse hands parse the whole text of a file that is not a document, such as a
// matrix, under the limits on documents. An error starts with the file's name.
func Parse[T any](path, encoding string, parse func(text string) (T, error)) (result T, err error) {
	entry, text := Entry{Path: path}, ""
	data, err := entry.contents()
	if err == nil {
		data, err = document.Unpack(data)
	}
	if err == nil {
		text, err = document.Decode(data, encoding)
	}
	if err == nil {
		result, err = parse(text)
	}
	if err != nil {
		err = entry.named(err)
	}
	return result, err
}

func (e Entry) named(err error) error {
	pathError, ok := errors.AsType[*fs.PathError](err)
	if ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", e.Name(), err)
}

func (e Entry) contents() ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	if e.Path == Stdin && !e.InFolder {
		return readFile(os.Stdin)
	}
	return readPath(e.Path)
}

func readFile(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return readAll(file, 0)
	}
	return readAll(file, info.Size())
}

// readAll reads a file of known size into one allocation, and anything else,
// for which size is 0, up to the limit.
func readAll(r io.Reader, size int64) ([]byte, error) {
	if size > document.MaxBytes {
		return nil, document.ErrTooLarge
	}
	// A pipe is read in growing pieces, which are joined once at the end.
	const smallestPiece, largestPiece = 64 << 10, 4 << 20
	var pieces [][]byte
	total, room := 0, int(size)+1
	for {
		piece, least := memory.Make[byte](room), room
		if pieces == nil && size > 0 {
			least-- // a read that leaves the spare byte empty has met the end
		}
		n, err := io.ReadAtLeast(r, piece, least)
		total += n
		switch {
		case total > document.MaxBytes:
			return nil, document.ErrTooLarge
		case n == room:
			pieces, room = append(pieces, piece), min(max(total, smallestPiece), largestPiece)
		case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case pieces == nil:
			return piece[:n], nil
		default:
			return bytes.Join(append(pieces, piece[:n]), nil), nil
		}
	}
}
