package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"dppsum"
	"dppsum/internal/corpus"
	"dppsum/internal/document"
	"dppsum/internal/parallel"
	"dppsum/internal/report"
)

func (s *summarizeCommand) runEach(cmd *cobra.Command, paths []string) (failed bool, err error) {
	if _, err := s.model(); err != nil {
		return false, err
	}
	type named struct {
		name    string
		summary *dppsum.Summary
	}
	out := s.newOutput(cmd)
	return readEach(cmd, &s.input, paths, func(doc *dppsum.Document) (named, error) {
		summary, err := s.summarize(cmd.Context(), []*dppsum.Document{doc}, s.request)
		return named{doc.Name, summary}, err
	}, func(n named) error { return out.add(n.name, n.name, n.summary) })
}

func (s *summarizeCommand) runBatch(cmd *cobra.Command, paths []string) (failed bool, err error) {
	if _, err := s.model(); err != nil {
		return false, err
	}
	if len(paths) == 0 {
		return s.filter(cmd, nil, s.answerRecord)
	}
	for _, path := range paths {
		someFailed, err := s.filter(cmd, []string{path}, s.answerRecord)
		failed = failed || someFailed
		if err != nil {
			return failed, err
		}
	}
	return failed, nil
}

func (s *summarizeCommand) answerRecord(cmd *cobra.Command, line document.Line) (r result, err error) {
	cluster, err := corpus.ParseRecord(line.Bytes)
	if cluster.RawID != nil {
		r.ID = jsontext.Value(cluster.RawID)
	}
	if err == nil {
		r.Summary, err = s.summarize(cmd.Context(), cluster.Documents, s.request.For(cluster))
	}
	return r, err
}

// runQueries reads the documents once, and then answers a question a line.
func (s *summarizeCommand) runQueries(cmd *cobra.Command, paths []string) (failed bool, err error) {
	docs, failed, err := s.input.read(cmd, paths)
	if err != nil {
		return failed, err
	}
	index, err := s.index(cmd.Context(), docs, s.request)
	if err != nil {
		return failed, aboutInput(docs, err)
	}
	someFailed, err := s.filter(cmd, []string{s.queries}, func(cmd *cobra.Command, line document.Line) (r result, err error) {
		request := s.request
		request.Query = strings.TrimSpace(dppsum.FromText("", string(line.Bytes)).Text)
		r.ID, r.Query = line.Number, request.Query
		if request.Query == "" {
			r.Summary = &dppsum.Summary{Notes: []string{"the line has no question"}}
			return r, nil
		}
		r.Summary, err = s.ask(cmd.Context(), index, request)
		return r, err
	})
	return failed || someFailed, err
}

// filter answers the lines of one input on all cores, and writes each result as
// soon as it and those before it are done. A line's failure is only that line's.
func (s *summarizeCommand) filter(cmd *cobra.Command, args []string, answer func(*cobra.Command, document.Line) (result, error)) (failed bool, err error) {
	in, name, err := openArgument(cmd, args)
	if err != nil {
		return false, err
	}
	defer in.Close()
	type reply struct {
		bytes.Buffer
		fault, err error
	}
	lines := document.Lines
	if s.queries == "-" {
		lines = document.AllLines // the caller may be waiting for the reply to a blank line
	}
	for r := range parallel.Stream(lines(in, s.input.options.Encoding), func(line document.Line) *reply {
		r, answered, err := new(reply), result{}, line.Err
		if err == nil {
			answered, err = answer(cmd, line)
		}
		if err != nil {
			// The result leaves out the line number, so that it is the same however the input was split.
			r.fault, answered.Error = fmt.Errorf("%s: line %d: %w", name, line.Number, err), withHint(err).Error()
		}
		r.err = report.JSON(r, answered)
		return r
	}) {
		if r.fault != nil {
			notef(cmd, "%v", r.fault)
			failed = true
		}
		if r.err == nil {
			_, r.err = r.WriteTo(cmd.OutOrStdout())
		}
		if r.err != nil {
			return failed, r.err
		}
	}
	return failed, nil
}
