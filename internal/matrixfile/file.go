// Package matrixfile reads and writes matrices as .npy, as tables of text and as
// Matrix Market files.
package matrixfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"dppsum/internal/linalg"
)

// maxEntries is the most numbers that a dense matrix file may hold: 4 GiB of float64.
const maxEntries = 1 << 29

var errTooManyEntries = fmt.Errorf("more than the limit of %d numbers in one matrix", maxEntries)

// Options say what the caller knows about the matrix. The zero value takes any.
type Options struct {
	// CheckWidth may refuse the matrix by its number of columns before it is read.
	CheckWidth func(columns int) error
	// Kernel is set for a positive semidefinite matrix, whose first row cannot be 0, 1, 2, …
	Kernel bool
	// Encoding is that of a text file; see document.Decode.
	Encoding string
}

func (o Options) checkWidth(columns int) error {
	if o.CheckWidth == nil {
		return nil
	}
	return o.CheckWidth(columns)
}

// Dense is a matrix from a file.
type Dense struct {
	linalg.Matrix
	Labels []string // one for each row, or nil
	Note   string   // how a line of two meanings was read, if there was one
}

// ReadDense reads a matrix of finite numbers from a .npy file or from text
// separated by commas, semicolons, tabs or spaces. The content decides which.
// The path "-" is standard input. An error or a note starts with the file's name.
func ReadDense(path string, opts Options) (Dense, error) {
	m, err := openDense(path, opts)
	if path == "-" {
		path = "stdin"
	}
	pathError, namesPath := errors.AsType[*fs.PathError](err)
	if namesPath {
		err = pathError.Err
	}
	if err != nil {
		return Dense{}, fmt.Errorf("%s: %w", path, err)
	}
	if m.Note != "" {
		m.Note = path + ": " + m.Note
	}
	return m, nil
}

func openDense(path string, opts Options) (Dense, error) {
	if path == "-" {
		return decodeDense(os.Stdin, nil, opts)
	}
	file, err := os.Open(path)
	if err != nil {
		return Dense{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return decodeDense(file, io.NewSectionReader(file, 0, info.Size()), opts)
	}
	return decodeDense(file, nil, opts)
}

// decodeDense reads r. If the same bytes can be read in any order, whole holds them.
func decodeDense(r io.Reader, whole *io.SectionReader, opts Options) (Dense, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(len(npyMagic))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Dense{}, err
	case string(magic) == npyMagic:
		m, err := readNPY(buffered, whole, opts)
		return Dense{Matrix: m}, err
	case strings.HasPrefix(string(magic), "PK\x03\x04"):
		return Dense{}, errors.New("a zip archive, such as .npz or .xlsx; save the matrix as .npy or CSV")
	case strings.EqualFold(string(magic), "%%Matr"):
		return Dense{}, errors.New("a Matrix Market file, which is read only for topics; save the matrix as .npy or CSV")
	default:
		return readTable(buffered, opts)
	}
}
