package source

import (
	"fmt"
	"strings"

	"dppsum/internal/document"
)

// Report says what could not be used of the inputs.
type Report struct {
	Read       int      // how many documents were read
	Failed     []error  // of files that could not be read; each starts with the file's name
	PassedOver []string // files in folders that are no documents
	NotTables  []string // documents in folders that were passed over, since a field was asked for
	Notes      []Note
}

// Note is an entry of a document's Notes.
type Note struct{ Name, Text string }

// Add records the outcome of reading an entry.
func (r *Report) Add(entry Entry, d *document.Document, err error) {
	switch {
	case err == nil:
		r.Read++
		for _, text := range d.Notes {
			r.Notes = append(r.Notes, Note{d.Name, text})
		}
	case entry.PassedOver(err):
		r.PassedOver = append(r.PassedOver, entry.Name())
	default:
		r.Failed = append(r.Failed, err)
	}
}

// Messages words all but the failures, in few lines however many files there are.
func (r *Report) Messages() (messages []string) {
	if len(r.PassedOver) > 0 {
		messages = append(messages, "passed over "+Listed(r.PassedOver, "unsupported file", "unsupported files"))
	}
	if len(r.NotTables) > 0 {
		messages = append(messages, "passed over "+Listed(r.NotTables, "file that is no table", "files that are no tables"))
	}
	var kinds []string
	byKind := map[string][]Note{}
	for _, note := range r.Notes {
		kind := kindOf(note.Text)
		if byKind[kind] == nil {
			kinds = append(kinds, kind)
		}
		byKind[kind] = append(byKind[kind], note)
	}
	for _, kind := range kinds {
		notes := byKind[kind]
		for _, note := range notes[:min(len(notes), namedFiles)] {
			messages = append(messages, note.Name+": "+note.Text)
		}
		if len(notes) > namedFiles {
			messages[len(messages)-1] += fmt.Sprintf("; likewise in %d more of the files", len(notes)-namedFiles)
		}
	}
	return messages
}

// kindOf drops the figures of a note, so that notes which differ only in them are summed up.
func kindOf(note string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, note)
}

// namedFiles is how many files a message names before it only counts them.
const namedFiles = 3

// Listed counts names and gives the first few, as in "4 files: a, b, c and 1 more".
func Listed(names []string, one, many string) string {
	switch n := len(names); {
	case n == 1:
		return "1 " + one + ": " + names[0]
	case n > namedFiles:
		return fmt.Sprintf("%d %s: %s and %d more", n, many, strings.Join(names[:namedFiles], ", "), n-namedFiles)
	default:
		return fmt.Sprintf("%d %s: %s", n, many, strings.Join(names, ", "))
	}
}
