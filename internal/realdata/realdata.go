// Package realdata gives tests the files of the folder that DPPSUM_DATA names.
package realdata

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
)

// Path returns the path of a file in the folder, or skips the test if there is no folder.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("DPPSUM_DATA")
	if folder == "" {
		t.Skip("DPPSUM_DATA is not set")
	}
	return filepath.Join(folder, name)
}

// Records decodes a JSON Lines file of the folder.
func Records[T any](t testing.TB, name string) (records []T) {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var record T
		if err := json.Unmarshal(line, &record, json.MatchCaseInsensitiveNames(true)); err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}
