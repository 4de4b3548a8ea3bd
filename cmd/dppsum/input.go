package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
)

// inputFlags are the flags of the commands that read documents.
type inputFlags struct{ options document.Options }

func (in *inputFlags) register(cmd *cobra.Command) {
	in.options.Format = document.Auto
	choiceFlag(cmd, &in.options.Format, "input-format", "format of the input", document.Formats()...)
	flags := cmd.Flags()
	flags.BoolVar(&in.options.Lines, "lines", false, "take each line as a short text of its own")
	flags.StringVar(&in.options.Field, "field", "", "read the column or key with this `name` from CSV, TSV, XLSX, JSON or JSON Lines")
	flags.Var(conditions{&in.options.Where}, "where", "keep only the records that meet this `condition`, such as 'stars<=2'; = != < <= > >=; may be repeated")
	flags.StringVar(&in.options.Group, "group", "", "split the records by the column or key with this `name`; topics splits dates by month")
	encodingFlag(cmd, &in.options.Encoding)
}

// conditions is the value of --where.
type conditions struct{ list *[]string }

func (c conditions) String() string { return strings.Join(*c.list, " ") }
func (c conditions) Type() string   { return "stringArray" }

func (c conditions) Set(text string) error {
	*c.list = append(*c.list, text)
	return document.CheckCondition(text)
}

// requireInput refuses to wait on a terminal, unless "-" asks for that.
func requireInput(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 && isTerminal(os.Stdin) {
		return usagef("no input: name a file, as in '%[1]s FILE', or pipe one in, as in 'cat FILE | %[1]s'", cmd.CommandPath())
	}
	return nil
}

// openArgument opens the one file in args, or standard input, and says what to call it.
func openArgument(cmd *cobra.Command, args []string) (io.ReadCloser, string, error) {
	if len(args) == 0 || args[0] == source.Stdin {
		return io.NopCloser(cmd.InOrStdin()), source.Entry{Path: source.Stdin}.Name(), requireInput(cmd, args)
	}
	file, err := os.Open(args[0])
	return file, args[0], err
}

// read reads all documents, in a stable order. A named file that cannot be read
// is the error. One inside a folder is reported and sets failed, and the command
// should return errReported after its output.
func (in *inputFlags) read(cmd *cobra.Command, paths []string) (docs []*document.Document, failed bool, err error) {
	if err := requireInput(cmd, paths); err != nil {
		return nil, false, err
	}
	read := source.ReadAll
	if !slices.Equal(paths, cmd.Flags().Args()) { // the paths of a flag such as --seen
		read = source.ReadAny
	}
	docs, report, err := read(cmd.Context(), paths, in.options)
	failed, err = tellReport(cmd, report, err)
	return docs, failed, err
}

// tellReport prints what could not be used of the input, and takes the error that came with the report.
func tellReport(cmd *cobra.Command, report *source.Report, err error) (failed bool, _ error) {
	for _, failure := range report.Failed {
		notef(cmd, "%v", failure)
	}
	for _, message := range report.Messages() {
		notef(cmd, "%s", message)
	}
	failed = len(report.Failed) > 0
	if failed && errors.Is(err, source.ErrNoDocuments) {
		return true, errReported
	}
	return failed, err
}

// readEach reads the documents one at a time, on all cores, and hands what work
// makes of each to emit, in order. An error from reading or from work is reported
// under the file's name and sets failed; one from emit ends the run.
func readEach[T any](cmd *cobra.Command, in *inputFlags, paths []string, work func(*document.Document) (T, error), emit func(T) error) (failed bool, err error) {
	if err := requireInput(cmd, paths); err != nil {
		return false, err
	}
	type outcome struct {
		entry  source.Entry
		doc    *document.Document
		result T
		err    error
	}
	var report source.Report
	for o := range parallel.Stream(slices.Values(source.List(paths)), func(entry source.Entry) outcome {
		o := outcome{entry: entry}
		o.doc, o.err = entry.Read(cmd.Context(), in.options)
		if o.err != nil {
			return o
		}
		o.err = source.CheckRows(o.doc, in.options)
		if o.err == nil {
			o.result, o.err = work(o.doc)
		}
		if o.err != nil {
			o.err = fmt.Errorf("%s: %w", o.doc.Name, o.err)
		}
		return o
	}) {
		if o.err != nil && !o.entry.PassedOver(o.err) {
			if o.doc != nil { // its notes may say why it has no summary
				report.Add(o.entry, o.doc, nil)
			}
			notef(cmd, "%v", o.err)
			failed = true
			continue
		}
		report.Add(o.entry, o.doc, o.err)
		if o.err == nil {
			if err := emit(o.result); err != nil {
				return failed, err
			}
		}
	}
	if report.Read == 0 && !failed {
		err = source.NoDocuments(paths)
	}
	_, err = tellReport(cmd, &report, err)
	return failed, err
}
