package source

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
)

// ErrNoDocuments is matched by the error for paths that hold no document that could be read.
var ErrNoDocuments = errors.New("no text: found no documents")

// ErrNoMatch is matched by the error for conditions that keep no record of any input.
var ErrNoMatch = errors.New("no record meets")

// ErrNoTable is matched by the error for options that need a table or JSON, given other input.
var ErrNoTable = errors.New("no table")

type noTableError struct{ error }

func (noTableError) Is(target error) bool { return target == ErrNoTable }

// ReadAll reads the documents of paths on all cores, and returns them in the
// order of List, but mail by date. A named file that cannot be read is the error;
// one inside a folder is in the report. When a field is asked for, only the tables
// of a folder are read. The report is never nil, and explains an ErrNoDocuments.
func ReadAll(ctx context.Context, paths []string, options document.Options) ([]*document.Document, *Report, error) {
	docs, report, err := readEntries(ctx, paths, options, options.Field != "")
	switch {
	case err != nil:
		return nil, report, err
	case len(docs) == 0 && len(report.NotTables) == 0:
		return nil, report, NoDocuments(paths)
	case options.Field != "" && !slices.ContainsFunc(docs, (*document.Document).HasRows):
		report.NotTables = nil
		return nil, report, noTableError{fmt.Errorf("no input has a field %q", options.Field)}
	}
	for _, d := range docs {
		if err := CheckRows(d, options); err != nil {
			return nil, report, fmt.Errorf("%s: %w", d.Name, err)
		}
	}
	hasRecords := func(d *document.Document) bool { return len(d.Blocks) > 0 }
	if len(options.Where) > 0 && !slices.ContainsFunc(docs, hasRecords) {
		// The error says for all the inputs what these notes say for each.
		report.Notes = slices.DeleteFunc(report.Notes, func(note Note) bool { return strings.Contains(note.Text, " records meets ") })
		return nil, report, fmt.Errorf("%w %s", ErrNoMatch, strings.Join(options.Where, " and "))
	}
	return docs, report, nil
}

// ReadAny is ReadAll for texts that are read beside the input, such as those
// already seen. They may be none, need not be tables, and are not filtered.
func ReadAny(ctx context.Context, paths []string, options document.Options) ([]*document.Document, *Report, error) {
	options.Where, options.Group = nil, ""
	return readEntries(ctx, paths, options, false)
}

// NoDocuments returns the error that matches ErrNoDocuments.
func NoDocuments(paths []string) error {
	return fmt.Errorf("%w in %s", ErrNoDocuments, strings.Join(paths, ", "))
}

// CheckRows refuses a document that options could not filter or group.
func CheckRows(d *document.Document, options document.Options) error {
	if d.HasRows() || len(options.Where) == 0 && options.Group == "" {
		return nil
	}
	return noTableError{errors.New("it has no columns to filter or group by")}
}

func readEntries(ctx context.Context, paths []string, options document.Options, tablesOnly bool) ([]*document.Document, *Report, error) {
	entries := List(paths)
	docs, errs := make([]*document.Document, len(entries)), make([]error, len(entries))
	parallel.For(len(entries), func(i int) { docs[i], errs[i] = entries[i].Read(ctx, options) })
	report := &Report{}
	if err := ctx.Err(); err != nil {
		return nil, report, err
	}
	for i, err := range errs {
		if err != nil && !entries[i].InFolder {
			return nil, report, err
		}
	}
	for i, entry := range entries {
		if tablesOnly && entry.isBesideTables(docs[i]) {
			report.NotTables = append(report.NotTables, entry.Name())
			docs[i] = nil
			continue
		}
		report.Add(entry, docs[i], errs[i])
	}
	docs = slices.DeleteFunc(docs, func(d *document.Document) bool { return d == nil })
	return document.InOrder(docs), report, nil
}
