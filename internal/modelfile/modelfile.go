// Package modelfile reads and writes the versioned JSON files that hold what was learned.
package modelfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Header is embedded first in every kind of model.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// MaxBytes is the size of the largest file that Read takes.
const MaxBytes = 128 << 20

// Read decodes the file at path.
func Read(path string, want Header, into any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return err
	}
	if len(data) > MaxBytes {
		return fmt.Errorf("%s: not a %s file: it is over the limit of %d MiB", path, want.Format, MaxBytes>>20)
	}
	return Decode(path, data, want, into)
}

// Decode fills into from data, which must be of want's format and of its
// version or an older one. Errors start with name.
func Decode(name string, data []byte, want Header, into any) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return fmt.Errorf("%s: not a %s file: it holds no JSON object", name, want.Format)
	}
	// A Decoder stops after one value, so JSON Lines data is called another kind of file, not damaged.
	var got Header
	if err := json.UnmarshalDecode(jsontext.NewDecoder(bytes.NewReader(data)), &got); err != nil {
		return damaged(name, data, err)
	}
	switch {
	case got.Format == "":
		return fmt.Errorf(`%s: not a %s file: it has no "format"`, name, want.Format)
	case got.Format != want.Format:
		return fmt.Errorf("%s: not a %s file: its format is %q", name, want.Format, got.Format)
	case got.Version < 1:
		return fmt.Errorf(`%s: damaged model: it has no valid "version"`, name)
	case got.Version > want.Version:
		return fmt.Errorf("%s: the model is of version %d, newer than version %d that this program reads; upgrade dppsum", name, got.Version, want.Version)
	}
	if err := json.Unmarshal(data, into); err != nil {
		return damaged(name, data, err)
	}
	return nil
}

// IsModel reports whether the file at path is any kind of model of this program.
func IsModel(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var got Header
	err = json.UnmarshalRead(io.LimitReader(file, MaxBytes), &got)
	return err == nil && strings.HasPrefix(got.Format, "dppsum-")
}

// damaged words a JSON error with its line. An error without an offset is at the end.
func damaged(name string, data []byte, err error) error {
	offset := len(bytes.TrimRight(data, "\r\n"))
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	mismatch, isMismatch := errors.AsType[*json.SemanticError](err)
	if isSyntax {
		offset, err = min(offset, int(syntax.ByteOffset)), syntax.Err
	} else if isMismatch {
		offset = min(offset, int(mismatch.ByteOffset))
		field := strings.ReplaceAll(strings.TrimPrefix(string(mismatch.JSONPointer), "/"), "/", ".")
		err = fmt.Errorf("unexpected %s in %q", kindName(mismatch.JSONKind), field)
		if mismatch.Err != nil {
			err = fmt.Errorf("%q: %w", field, mismatch.Err)
		}
	}
	return fmt.Errorf("%s: line %d: damaged model: %w", name, 1+bytes.Count(data[:offset], []byte("\n")), err)
}

func kindName(kind jsontext.Kind) string {
	switch kind {
	case '{':
		return "object"
	case '[':
		return "array"
	}
	return kind.String()
}
