package main

import (
	"io"
	"iter"

	"github.com/spf13/cobra"

	"dppsum/internal/report"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
	"dppsum/internal/themes"
)

// readQueries returns nil if there is nothing to search for.
func (t *topicsCommand) readQueries() ([]string, error) {
	switch {
	case t.queries != "":
		return source.Parse(t.queries, t.input.options.Encoding, themes.ParseLines)
	case t.query != "":
		return []string{t.query}, nil
	}
	return nil, nil
}

func (t *topicsCommand) search(cmd *cobra.Command, text *textproc.Text, queries []string) error {
	options := t.options
	if t.output != "" {
		result, err := t.find(cmd, text)
		if err != nil {
			return err
		}
		options.Saved, options.By = result.Saved(), result.Unit
		if err := options.Saved.Write(t.output); err != nil {
			return err
		}
	}
	index, err := themes.NewIndex(text, options)
	progress("")
	if err != nil {
		return err
	}
	answers := func(yield func(themes.Answer) bool) {
		for answer := range index.Search(queries, t.options.Words) {
			if len(answer.Matches) == 0 {
				notef(cmd, "no match for %q: the documents and the themes have none of its words, stop words aside", answer.Query)
			}
			if !yield(answer) {
				return
			}
		}
	}
	format := t.format
	if t.queries != "" && format == "text" {
		format = "json"
	}
	write := map[string]func(io.Writer, iter.Seq[themes.Answer]) error{
		"text": report.TopicMatchesText, "json": report.TopicMatchesJSON, "csv": report.TopicMatchesCSV,
	}[format]
	return write(reportWriter(cmd, t.output), answers)
}
