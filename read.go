package dppsum

import (
	"context"
	"sync"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
)

// Document is the text of one input. Name, Text and Notes, which says what could
// not be used, are for callers to read. Nothing in it may be changed.
type Document = document.Document

// ReadOptions say how to read a file. The zero value suits most.
//
//	Format    "pdf", "markdown", "csv" and so on; by default the name and content tell
//	Encoding  such as "windows-1252"; by default UTF-8, or what the file declares
//	Lines     each line of plain text is a record
//	Field     the column or key that holds the records of a table or of JSON
//	Where     conditions that records must meet, such as "stars<=2"
//	Group     the column or key by which [Groups] splits the records
//	Folder    where a page's style sheets may be read; [ReadPaths] sets it for each file
type ReadOptions = document.Options

// ReadReport says what [ReadPaths] could not use. Failed holds the errors of
// files in folders, and Messages words all the rest.
type ReadReport = source.Report

// ReadPaths reads files and folders on all cores, in the order of their names.
// "-" is standard input. A named file that cannot be read is the error, and one
// in a folder is in the report.
func ReadPaths(ctx context.Context, paths []string, options ReadOptions) ([]*Document, *ReadReport, error) {
	if len(paths) == 0 {
		return nil, new(ReadReport), &OptionError{Option: "paths", Problem: "there are none"}
	}
	return source.ReadAll(ctx, paths, options)
}

// Read makes a document of a file's bytes, which must not change afterwards.
func Read(ctx context.Context, name string, data []byte, options ReadOptions) (*Document, error) {
	return document.Read(ctx, name, data, options)
}

// FromText makes a document of plain text.
func FromText(name, text string) *Document { return document.FromText(name, text) }

// Group holds the Documents of the records that share a Value.
type Group = document.Group

// Groups splits records by the column that [ReadOptions] named as Group.
func Groups(docs []*Document) []Group { return document.Groups(docs) }

// Seen is what the reader already knows. It is analysed once for each language,
// however many indexes and goroutines use it.
type Seen struct {
	docs     []*Document
	analyses sync.Map // textproc.Options to func() *infer.Seen
}

// NewSeen takes documents that the reader has seen.
func NewSeen(docs []*Document) *Seen { return &Seen{docs: docs} }

// analysed reads the documents as the text to be summarized was read, so that their stems agree.
func (s *Seen) analysed(options textproc.Options) *infer.Seen {
	if s == nil || len(s.docs) == 0 {
		return nil
	}
	analysis, _ := s.analyses.LoadOrStore(options, sync.OnceValue(func() *infer.Seen {
		// An empty text carries a language that is unknown, which Analyze would detect anew.
		blank := textproc.Analyze(nil, options)
		return infer.NewSeen(blank.Also(s.docs))
	}))
	return analysis.(func() *infer.Seen)()
}
