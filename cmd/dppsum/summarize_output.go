package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"dppsum"
	"dppsum/internal/report"
)

// result is a summary as a line of JSON.
type result struct {
	ID    any    `json:"id"`
	Query string `json:"query,omitempty"`
	*dppsum.Summary
	Error string `json:"error,omitempty"`
}

// summaryOutput writes summaries as they come. A page waits for them all.
type summaryOutput struct {
	cmd     *cobra.Command
	format  string
	sources bool
	written int
	page    []*dppsum.Summary
}

func (s *summarizeCommand) newOutput(cmd *cobra.Command) *summaryOutput {
	return &summaryOutput{cmd: cmd, format: s.format, sources: s.sources}
}

// add writes one summary. The label, if there is one, tells it from the others.
func (o *summaryOutput) add(id, label string, summary *dppsum.Summary) error {
	for _, note := range summary.Notes {
		if label != "" {
			note = label + ": " + note
		}
		notef(o.cmd, "%s", note)
	}
	switch o.format {
	case "json":
		return report.JSON(o.cmd.OutOrStdout(), result{ID: id, Summary: summary})
	case "html":
		o.page = append(o.page, summary)
		return nil
	}
	var text bytes.Buffer
	if o.written > 0 {
		text.WriteByte('\n')
	}
	if label != "" {
		fmt.Fprintf(&text, "==> %s <==\n", report.Printable(label))
	}
	if summary.Text != "" {
		fmt.Fprintln(&text, report.Printable(summary.Text))
	}
	o.written++
	_, err := text.WriteTo(o.cmd.OutOrStdout())
	return err
}

func (o *summaryOutput) finish() error {
	if len(o.page) == 0 {
		return nil
	}
	return dppsum.WriteHTML(o.cmd.OutOrStdout(), o.page, o.sources)
}
