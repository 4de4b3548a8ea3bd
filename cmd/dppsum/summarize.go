package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"dppsum"
	"dppsum/internal/infer"
)

type summarizeCommand struct {
	summaryFlags
	input                inputFlags
	seenPaths            []string
	format, queries      string
	each, batch, sources bool

	model func() (*dppsum.Model, error)
	seen  *dppsum.Seen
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
  dppsum summarize docs/ --query "How do I set a timeout?" --tokens 300 --cite
  dppsum summarize survey.csv --field comment --sentences 5 --cite
  dppsum summarize today/ --seen yesterday/ --query "cost of repairs"
  dppsum summarize papers/ --each --format json
  dppsum summarize --batch < clusters.jsonl`,
		RunE: s.run,
	}
	s.register(cmd)
	s.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&s.request.Query, "query", "", "print only what bears on this question or topic (`text`)")
	flags.StringVar(&s.queries, "queries", "", "answer each line of this `file`, or of standard input for -, with one line of JSON")
	flags.BoolVar(&s.request.Cite, "cite", false, "print where each passage is from; for records, how many say it")
	flags.BoolVar(&s.sources, "sources", false, "with --format html, put the source texts in the page")
	flags.StringArrayVar(&s.request.Require, "require", nil, "the summary must contain this `word` or phrase; may be repeated")
	flags.StringArrayVar(&s.seenPaths, "seen", nil, "leave out what this file or folder (`path`) already tells; may be repeated")
	s.request.Order = infer.Reading
	choiceFlag(cmd, &s.request.Order, "order", "order of the sentences", infer.Reading, infer.Source, infer.Rank)
	choiceFlag(cmd, &s.format, "format", "format of the output", "text", "json", "html")
	flags.BoolVar(&s.each, "each", false, "give each file a summary of its own")
	flags.BoolVar(&s.batch, "batch", false, "read one cluster a line as JSON, and write one result a line")
	cmd.MarkFlagsMutuallyExclusive("each", "batch", "queries", "group")
	cmd.MarkFlagsMutuallyExclusive("query", "queries")
	for _, name := range []string{"lines", "field", "input-format", "where"} {
		cmd.MarkFlagsMutuallyExclusive("batch", name)
	}
	return cmd
}

func (s *summarizeCommand) checkUsage(cmd *cobra.Command, paths []string) error {
	otherFormat := s.format != "json" && cmd.Flags().Changed("format")
	switch {
	case s.batch && otherFormat:
		return usagef("--batch writes JSON, so it cannot take --format %s", s.format)
	case s.queries != "" && otherFormat:
		return usagef("--queries writes JSON, so it cannot take --format %s", s.format)
	case s.queries == "-" && (len(paths) == 0 || slices.Contains(paths, "-")):
		return usagef("--queries - reads the questions from standard input, so name the documents as files")
	case s.each && s.format == "html":
		return usagef("--format html writes one page for one summary; in place of --each, run it once for each file")
	case s.sources && s.format != "html":
		return usagef("--sources is for --format html")
	case slices.ContainsFunc(s.request.Require, func(word string) bool { return strings.TrimSpace(word) == "" }):
		return usagef("--require needs a word")
	}
	return nil
}

func (s *summarizeCommand) run(cmd *cobra.Command, paths []string) error {
	if err := s.checkUsage(cmd, paths); err != nil {
		return err
	}
	s.request.Explain = s.batch || s.queries != "" || s.format != "text"
	// The model loads while the input is read.
	s.model = sync.OnceValues(func() (*dppsum.Model, error) { return dppsum.LoadModel(s.modelPath) })
	go s.model() //nolint:errcheck // the error is met at the next call

	seenFailed := false
	if len(s.seenPaths) > 0 {
		docs, failed, err := s.input.read(cmd, s.seenPaths)
		if err != nil {
			return err
		}
		s.seen, seenFailed = dppsum.NewSeen(docs), failed
	}
	run := s.runCluster
	switch {
	case s.batch:
		run = s.runBatch
	case s.each:
		run = s.runEach
	case s.queries != "":
		run = s.runQueries
	}
	failed, err := run(cmd, paths)
	if err == nil && (failed || seenFailed) {
		return errReported
	}
	return err
}

func (s *summarizeCommand) index(ctx context.Context, docs []*dppsum.Document, r infer.Request) (_ *dppsum.Index, err error) {
	options := dppsum.IndexOptions{Language: r.Text.Language, Splitter: string(r.Text.Splitter)}
	if s.modelPath != "" { // NewIndex waits for the built-in model only after its own work
		options.Model, err = s.model()
		if err != nil {
			return nil, err
		}
	}
	return dppsum.NewIndex(ctx, docs, options)
}

// ask puts the flags, which eval shares, to an index.
func (s *summarizeCommand) ask(ctx context.Context, index *dppsum.Index, r infer.Request) (*dppsum.Summary, error) {
	return index.Summarize(ctx, dppsum.Request{
		Budget: r.Budget, Query: r.Query, Require: r.Require, Seen: s.seen, Cite: r.Cite, Explain: r.Explain,
		Order: string(r.Order), Decoder: string(r.Decoder), Seed: r.Seed, Similarity: r.Similarity,
	})
}

func (s *summarizeCommand) summarize(ctx context.Context, docs []*dppsum.Document, r infer.Request) (*dppsum.Summary, error) {
	index, err := s.index(ctx, docs, r)
	if err != nil {
		return nil, err
	}
	return s.ask(ctx, index, r)
}

// runCluster makes one summary of all the input, or one for each group of its records.
func (s *summarizeCommand) runCluster(cmd *cobra.Command, paths []string) (failed bool, err error) {
	docs, failed, err := s.input.read(cmd, paths)
	if err != nil {
		return failed, err
	}
	groups, grouped := []dppsum.Group{{Documents: docs}}, s.input.options.Group != ""
	if grouped {
		groups = dppsum.Groups(docs)
	}
	out, id := s.newOutput(cmd), idOf(paths, docs)
	for _, group := range groups {
		summary, err := s.summarize(cmd.Context(), group.Documents, s.request)
		label := ""
		switch {
		case grouped && err != nil:
			notef(cmd, "%s: %v", groupLabel(group), err)
			failed = true
			continue
		case grouped:
			label = groupLabel(group)
			summary.Group = label
		case err != nil:
			return failed, aboutInput(docs, err)
		}
		if err := out.add(id, label, summary); err != nil {
			return failed, err
		}
	}
	if len(groups) == 0 {
		return failed, aboutInput(docs, dppsum.ErrNoText)
	}
	return failed, out.finish()
}

func groupLabel(group dppsum.Group) string {
	if group.Value == "" {
		return "(blank)"
	}
	return group.Value
}

func idOf(paths []string, docs []*dppsum.Document) string {
	if len(paths) == 0 {
		return docs[0].Name
	}
	return strings.Join(paths, " ")
}

// aboutInput names the file that has no text, when there is just one.
func aboutInput(docs []*dppsum.Document, err error) error {
	if len(docs) == 1 && errors.Is(err, dppsum.ErrNoText) {
		return fmt.Errorf("%s: %w", docs[0].Name, err)
	}
	return err
}
