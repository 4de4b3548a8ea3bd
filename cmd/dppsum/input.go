package main

import (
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
	flags.StringVar(&in.options.Group, "group", "", "split the records by the column or key with this `name`")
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
	entries := source.List(paths)
	docs, errs := make([]*document.Document, len(entries)), make([]error, len(entries))
	parallel.For(len(entries), func(i int) { docs[i], errs[i] = entries[i].Read(in.options) })
	for i, err := range errs {
		if err != nil && !entries[i].InFolder {
			return nil, false, err
		}
	}
	faults := faultLog{cmd: cmd}
	for i, err := range errs {
		faults.add(entries[i], err)
		if err == nil {
			for _, note := range docs[i].Notes {
				notef(cmd, "%s: %s", docs[i].Name, note)
			}
		}
	}
	docs = slices.DeleteFunc(docs, func(d *document.Document) bool { return d == nil })
	err = faults.finish(paths)
	if !slices.Equal(paths, cmd.Flags().Args()) { // the paths of a flag such as --seen may hold nothing, or no table
		return docs, faults.failed, nil
	} else if err != nil {
		return nil, faults.failed, err
	}
	if field := in.options.Field; field != "" && !slices.ContainsFunc(docs, (*document.Document).HasRows) {
		return nil, faults.failed, fmt.Errorf("no input has a field %q: --field is for CSV, TSV, XLSX, JSON and JSON Lines", field)
	}
	return docs, faults.failed, nil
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
		result T
		err    error
	}
	faults := faultLog{cmd: cmd}
	for o := range parallel.Stream(slices.Values(source.List(paths)), func(entry source.Entry) outcome {
		d, err := entry.Read(in.options)
		if err != nil {
			return outcome{entry: entry, err: err}
		}
		result, err := work(d)
		if err != nil {
			err = fmt.Errorf("%s: %w", d.Name, err)
		}
		return outcome{entry, result, err}
	}) {
		if faults.add(o.entry, o.err); o.err == nil {
			if err := emit(o.result); err != nil {
				return faults.failed, err
			}
		}
	}
	return faults.failed, faults.finish(paths)
}

// faultLog reports each file that failed, and those passed over in one note.
type faultLog struct {
	cmd        *cobra.Command
	read       int
	failed     bool
	passedOver []string
}

func (f *faultLog) add(entry source.Entry, err error) {
	switch {
	case err == nil:
		f.read++
	case entry.PassedOver(err):
		f.passedOver = append(f.passedOver, entry.Name())
	default:
		notef(f.cmd, "%v", err)
		f.failed = true
	}
}

// finish returns an error if there was nothing to read.
func (f *faultLog) finish(paths []string) error {
	const named = 3
	switch n := len(f.passedOver); {
	case n == 1:
		notef(f.cmd, "passed over 1 unsupported file: %s", f.passedOver[0])
	case n > named:
		notef(f.cmd, "passed over %d unsupported files: %s and %d more", n, strings.Join(f.passedOver[:named], ", "), n-named)
	case n > 1:
		notef(f.cmd, "passed over %d unsupported files: %s", n, strings.Join(f.passedOver, ", "))
	}
	switch {
	case f.read > 0:
		return nil
	case f.failed:
		return errReported
	}
	return fmt.Errorf("no text: found no documents in %s", strings.Join(paths, ", "))
}
