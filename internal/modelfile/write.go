package modelfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/natefinch/atomic"
)

// Write saves value as indented JSON, as WriteBytes does.
func Write(path string, value any) error {
	data, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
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
	info, statErr := os.Stat(path)
	switch {
	case IsStdout(path):
		_, err = os.Stdout.Write(data)
	case statErr == nil && !info.Mode().IsRegular():
		err = os.WriteFile(path, data, 0o666)
	default:
		err = replaceFile(followLinks(path), data)
	}
	return cannotWrite(path, err)
}

// replaceFile writes a file beside path and moves it into place. It keeps the old
// file's permissions. (atomic.WriteFile would make a new file private to its owner.)
func replaceFile(path string, data []byte) error {
	file, err := createBeside(path)
	if err != nil {
		return err
	}
	old, statErr := os.Stat(path)
	if statErr == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = atomic.ReplaceFile(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func createBeside(path string) (*os.File, error) {
	name := fmt.Sprintf(".dppsum-%016x", rand.Uint64())
	return os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// CheckWritable lets a long fit fail before it starts. It changes nothing at path.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	switch {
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
	probe, err := createBeside(followLinks(path))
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
	inner, ok := errors.AsType[*fs.PathError](err)
	if ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
