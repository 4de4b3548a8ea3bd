package modelfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write saves value as indented JSON, as WriteBytes does.
func Write(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return cannotWrite(path, err)
	}
	return WriteBytes(path, append(data, '\n'))
}

// WriteBytes replaces the file at path atomically, so that a failed run leaves
// the old one whole. A link is followed, a device or pipe is written to, and
// "-" is standard output.
func WriteBytes(path string, data []byte) error {
	var err error
	switch info, statErr := os.Stat(path); {
	case IsStdout(path):
		_, err = os.Stdout.Write(data)
	case statErr == nil && !info.Mode().IsRegular():
		err = os.WriteFile(path, data, 0o666)
	default:
		err = maybe.WriteFile(followLinks(path), data, 0o666)
	}
	return cannotWrite(path, err)
}

// CheckWritable lets a long fit fail before it starts. It changes nothing at path.
func CheckWritable(path string) error {
	switch info, err := os.Stat(path); {
	case path == "":
		return errors.New("the output file's name is empty")
	case IsStdout(path):
		return nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return cannotWrite(path, err)
	case err == nil && info.IsDir():
		return cannotWrite(path, errors.New("it is a folder"))
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(followLinks(path)), ".dppsum-*")
	if err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, errors.Join(probe.Close(), os.Remove(probe.Name())))
}

// SameFile reports whether writing to output would replace the file that input
// names, where "-" is standard input.
func SameFile(input, output string) bool {
	read, readErr := stat(input, os.Stdin)
	written, writtenErr := stat(output, os.Stdout)
	return readErr == nil && writtenErr == nil && read.Mode().IsRegular() && os.SameFile(read, written)
}

// IsStdout reports whether path leads to standard output, where a report must then not go.
func IsStdout(path string) bool {
	info, err := stat(path, os.Stdout)
	stdout, stdoutErr := os.Stdout.Stat()
	return err == nil && stdoutErr == nil && os.SameFile(info, stdout)
}

func stat(path string, dash *os.File) (fs.FileInfo, error) {
	if path == "-" {
		return dash.Stat()
	}
	return os.Stat(path)
}

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// cannotWrite names path in place of the temporary file that err may name.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
