package source

import (
	"errors"
	"fmt"
	"io/fs"

	"dppsum/internal/document"
)

// Parse hands parse the whole text of a file that is not a document, such as a
// matrix, under the limits on documents. An error starts with the file's name.
func Parse[T any](path, encoding string, parse func(text string) (T, error)) (result T, err error) {
	entry, text := Entry{Path: path}, ""
	data, err := entry.contents()
	if err == nil {
		text, err = document.Unpack(data, encoding)
	}
	if err == nil {
		result, err = parse(text)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", entry.Name(), err)
	}
	return result, err
}
