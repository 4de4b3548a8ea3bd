package linalg

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxEntries is the most numbers that a dense matrix file may hold: 4 GiB of float64.
const MaxEntries = 1 << 29

var errTooManyEntries = fmt.Errorf("more than the limit of %d numbers in one matrix", MaxEntries)

// AnyWidth is the check that every matrix passes.
func AnyWidth(int) error { return nil }

// ReadDense reads a matrix of finite numbers from a .npy file or from text
// separated by commas, semicolons, tabs or spaces. The content decides which.
// The path "-" is standard input. An error starts with the file's name.
// checkWidth may refuse the matrix by its number of columns before it is read.
func ReadDense(path string, checkWidth func(int) error) (Matrix, error) {
	m, err := openDense(path, checkWidth)
	if err == nil {
		return m, nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if path == "-" {
		path = "stdin"
	}
	return Matrix{}, fmt.Errorf("%s: %w", path, err)
}

func openDense(path string, checkWidth func(int) error) (Matrix, error) {
	if path == "-" {
		return decodeDense(os.Stdin, nil, checkWidth)
	}
	file, err := os.Open(path)
	if err != nil {
		return Matrix{}, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return decodeDense(file, io.NewSectionReader(file, 0, info.Size()), checkWidth)
	}
	return decodeDense(file, nil, checkWidth)
}

// decodeDense reads r. If the same bytes can be read in any order, whole holds them.
func decodeDense(r io.Reader, whole *io.SectionReader, checkWidth func(int) error) (Matrix, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(len(npyMagic))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Matrix{}, err
	case string(magic) == npyMagic:
		return readNPY(buffered, whole, checkWidth)
	case len(magic) > 4 && string(magic[:4]) == "PK\x03\x04":
		return Matrix{}, errors.New("a zip archive, such as .npz or .xlsx; save the matrix as .npy or CSV")
	default:
		return readTable(buffered, checkWidth)
	}
}
