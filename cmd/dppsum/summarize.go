package main

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"dppsum/internal/document"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/report"
	"dppsum/internal/textproc"
)

type summarizeCommand struct {
	summaryFlags
	input       inputFlags
	seen        []string
	format      string
	each, batch bool
	model       func() (*model.Model, error)
}

func newSummarizeCommand() *cobra.Command {
	s := &summarizeCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "summarize [PATH...]",
		Short: "Summarize files, folders or standard input",
		Long: `Summarize files, folders or standard input. All of them form one cluster, and the
summary is made of their own sentences, one a line, within a hard limit.`,
		Example: `  dppsum summarize reports/
  cat article.txt | dppsum summarize --words 60
  dppsum summarize survey.csv --field comment --sentences 5
  dppsum summarize today/ --seen yesterday/ --query "cost of repairs"
  dppsum summarize papers/ --each --format json
  dppsum summarize --batch < clusters.jsonl`,
		RunE: s.run,
	}
	s.register(cmd)
	s.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&s.request.Query, "query", "", "focus the summary on this `text`")
	flags.StringArrayVar(&s.request.Require, "require", nil, "the summary must contain this `word` or phrase; may be repeated")
	flags.StringArrayVar(&s.seen, "seen", nil, "leave out what this file or folder (`path`) already tells; may be repeated")
	s.request.Order = infer.Reading
	choiceFlag(cmd, &s.request.Order, "order", "order of the sentences", infer.Reading, infer.Source, infer.Rank)
	choiceFlag(cmd, &s.format, "format", "format of the output", "text", "json", "html")
	flags.BoolVar(&s.each, "each", false, "give each file a summary of its own")
	flags.BoolVar(&s.batch, "batch", false, "read one cluster a line as JSON, and write one result a line")
	cmd.MarkFlagsMutuallyExclusive("each", "batch")
	for _, name := range []string{"lines", "field", "input-format"} {
		cmd.MarkFlagsMutuallyExclusive("batch", name)
	}
	return cmd
}

func (s *summarizeCommand) run(cmd *cobra.Command, paths []string) error {
	switch {
	case s.batch && s.format != "json" && cmd.Flags().Changed("format"):
		return usagef("--batch writes JSON, so it cannot take --format %s", s.format)
	case s.each && s.format == "html":
		return usagef("--format html writes one page for one summary; in place of --each, run it once for each file")
	case slices.ContainsFunc(s.request.Require, func(word string) bool { return strings.TrimSpace(word) == "" }):
		return usagef("--require needs a word")
	}
	s.request.Explain = s.batch || s.format != "text"
	// The model loads while the input is read and analysed.
	s.model = sync.OnceValues(func() (*model.Model, error) { return model.Load(s.modelPath) })
	go s.model() //nolint:errcheck // the error is met at the next call

	var seenFailed, failed bool
	var err error
	if len(s.seen) > 0 {
		if s.request.Seen, seenFailed, err = s.input.read(cmd, s.seen); err != nil {
			return err
		}
	}
	switch {
	case s.batch:
		failed, err = s.runBatch(cmd, paths)
	case s.each:
		failed, err = s.runEach(cmd, paths)
	default:
		failed, err = s.runCluster(cmd, paths)
	}
	if err == nil && (failed || seenFailed) {
		return errReported
	}
	return err
}

func (s *summarizeCommand) summarize(docs []*document.Document, request infer.Request) (*infer.Summary, error) {
	text := textproc.Analyze(docs, request.Text)
	m, err := s.model()
	if err != nil {
		return nil, err
	}
	return infer.Summarize(text, m, request)
}

func (s *summarizeCommand) runCluster(cmd *cobra.Command, paths []string) (failed bool, err error) {
	docs, failed, err := s.input.read(cmd, paths)
	if err != nil {
		return failed, err
	}
	summary, err := s.summarize(docs, s.request)
	if err != nil {
		return failed, aboutInput(docs, err)
	}
	for _, note := range summary.Notes {
		notef(cmd, "%s", note)
	}
	id := strings.Join(paths, " ")
	if len(paths) == 0 {
		id = docs[0].Name
	}
	return failed, s.write(cmd.OutOrStdout(), id, summary)
}

func (s *summarizeCommand) write(w io.Writer, id string, summary *infer.Summary) error {
	switch s.format {
	case "json":
		quoted, _ := json.Marshal(id) // a string always encodes
		return report.JSON(w, report.NewResult(quoted, summary))
	case "html":
		return report.SummaryHTML(w, summary)
	}
	return report.SummaryText(w, summary)
}
