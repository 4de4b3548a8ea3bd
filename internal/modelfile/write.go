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
// the old one whole. A link is followed, and a device or pipe is written to.
func WriteBytes(path string, data []byte) error {
	var err error
	switch info, statErr := os.Stat(path); {
	case statErr == nil && isStdout(info):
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
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return cannotWrite(path, err)
	case err == nil && info.IsDir():
		return cannotWrite(path, errors.New("it is a folder"))
	case err == nil && (isStdout(info) || !info.Mode().IsRegular()):
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(followLinks(path)), ".dppsum-*")
	if err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, errors.Join(probe.Close(), os.Remove(probe.Name())))
}

// SameFile reports whether two paths lead to one existing file, so that a
// command can refuse to write over its input.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func isStdout(info fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(info, stdout)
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
