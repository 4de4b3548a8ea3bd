package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/parallel"
	"dppsum/internal/report"
)

// aboutInput names the file that has no text, when there is just one.
func aboutInput(docs []*document.Document, err error) error {
	if len(docs) == 1 && errors.Is(err, infer.ErrNoText) {
		return fmt.Errorf("%s: %w", docs[0].Name, err)
	}
	return err
}

func (s *summarizeCommand) runEach(cmd *cobra.Command, paths []string) (failed bool, err error) {
	if _, err := s.model(); err != nil {
		return false, err
	}
	out, gap := cmd.OutOrStdout(), ""
	return readEach(cmd, &s.input, paths, func(doc *document.Document) (*infer.Summary, error) {
		return s.summarize([]*document.Document{doc}, s.request)
	}, func(summary *infer.Summary) error {
		name := summary.Text.Documents[0].Name
		for _, note := range summary.Notes {
			notef(cmd, "%s: %s", name, note)
		}
		var labelled bytes.Buffer
		if s.format == "text" {
			fmt.Fprintf(&labelled, "%s==> %s <==\n", gap, report.Printable(name))
			gap = "\n"
		}
		if err := s.write(&labelled, name, summary); err != nil {
			return err
		}
		_, err := labelled.WriteTo(out)
		return err
	})
}

func (s *summarizeCommand) runBatch(cmd *cobra.Command, paths []string) (failed bool, err error) {
	if _, err := s.model(); err != nil {
		return false, err
	}
	if len(paths) == 0 {
		return s.filter(cmd, nil)
	}
	for _, path := range paths {
		someFailed, err := s.filter(cmd, []string{path})
		if failed = failed || someFailed; err != nil {
			return failed, err
		}
	}
	return failed, nil
}

// filter answers each line of one input as soon as it and those before it are done.
func (s *summarizeCommand) filter(cmd *cobra.Command, args []string) (failed bool, err error) {
	in, name, err := openArgument(cmd, args)
	if err != nil {
		return false, err
	}
	defer in.Close()
	type answer struct {
		bytes.Buffer
		fault, err error
	}
	for a := range parallel.Stream(document.Lines(in, s.input.options.Encoding), func(line document.Line) *answer {
		a := new(answer)
		cluster, summary, err := s.summarizeRecord(line)
		if err != nil {
			// The result leaves out the line number, so that it is the same however the input was split.
			a.fault, a.err = fmt.Errorf("%s: line %d: %w", name, line.Number, err), report.JSON(a, report.Failure{ID: cluster.RawID, Error: err.Error()})
		} else {
			a.err = report.JSON(a, report.NewResult(cluster.RawID, summary))
		}
		return a
	}) {
		if a.fault != nil {
			notef(cmd, "%v", a.fault)
			failed = true
		}
		if a.err == nil {
			_, a.err = a.WriteTo(cmd.OutOrStdout())
		}
		if a.err != nil {
			return failed, a.err
		}
	}
	return failed, nil
}

func (s *summarizeCommand) summarizeRecord(line document.Line) (*corpus.Cluster, *infer.Summary, error) {
	if line.Err != nil {
		return new(corpus.Cluster), nil, line.Err
	}
	cluster, err := corpus.ParseRecord(line.Bytes)
	if err != nil {
		return cluster, nil, err
	}
	summary, err := s.summarize(cluster.Documents, s.request.For(cluster))
	return cluster, summary, err
}
