package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/matrixfile"
	"dppsum/internal/report"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
	"dppsum/internal/themes"
	"dppsum/internal/topics"
)

type topicsCommand struct {
	input         inputFlags
	text          textproc.Options
	options       themes.Options
	format, query string
	// The files that flags name.
	matrix, vocabulary, stopWords, queries, model, output string
}

func newTopicsCommand() *cobra.Command {
	t := &topicsCommand{format: "text", options: themes.Options{Method: themes.DefaultMethod, By: themes.Auto}}
	cmd := &cobra.Command{
		Use:   "topics [PATH...]",
		Short: "Find the themes of a pile of documents, and search by them",
		Long: `Find the themes of files, folders or standard input. Each comes with its share,
its top words, a sentence that stands for it and its main documents.

Each file, or with --lines or --field each record, is a document. When there are
too few files for the themes sought, they are cut into passages.

A query lists the documents that are nearest to it in the themes' space. Its
defaults are --method lsi and up to 200 themes.`,
		Example: `  dppsum topics notes/ -k 8
  dppsum topics tickets.csv --field body --group date --format html > themes.html
  dppsum topics tickets.csv --field body -o themes.json
  dppsum topics new.csv --field body --model themes.json --format csv
  dppsum topics papers/ --query "heat in slabs"
  dppsum topics --matrix tfidf.mtx --method nmf -k 20 --format json`,
		PreRunE: t.check,
		RunE:    t.run,
	}
	t.input.register(cmd)
	textFlags(cmd, &t.text)
	choiceFlag(cmd, &t.options.Method, "method", "factorization", topics.Methods()...)
	choiceFlag(cmd, &t.options.By, "by", "what is grouped into themes", themes.Auto, themes.Document, themes.Passage)
	choiceFlag(cmd, &t.format, "format", "format of the output", "text", "json", "csv", "html")
	flags := cmd.Flags()
	flags.IntVarP(&t.options.K, "themes", "k", 0, "find `N` themes (default 10, fewer for a small input)")
	flags.IntVar(&t.options.Words, "top", themes.DefaultWords, "list `N` words for each theme, or N matches for each query")
	flags.Float64Var(&t.options.Lambda, "lambda", 0, "`weight` of the penalty in nuclear, poisson, bernoulli, sparse and stc (default: from the data)")
	flags.Uint64Var(&t.options.Seed, "seed", 1, "seed of the random draws")
	flags.StringVar(&t.stopWords, "stop-words", "", "leave out the words in this `file`, in all their forms")
	flags.StringVarP(&t.output, "output", "o", "", "save the themes in this `file`")
	flags.StringVar(&t.model, "model", "", "give the documents the themes saved in this `file`, and find no new ones")
	flags.StringVar(&t.query, "query", "", "list the documents that are nearest to this `text`")
	flags.StringVar(&t.queries, "queries", "", "`file` with a query on each line; prints a line of JSON for each")
	flags.StringVar(&t.matrix, "matrix", "", "factorize this Matrix Market `file`, a row per document, in place of text")
	flags.StringVar(&t.vocabulary, "vocabulary", "", "`file` that names the columns of --matrix, one a line")
	return cmd
}

func (t *topicsCommand) run(cmd *cobra.Command, paths []string) error {
	if err := t.prepare(cmd, paths); err != nil {
		return err
	}
	queries, err := t.readQueries()
	if err != nil {
		return err
	}
	var text *textproc.Text
	failed := false
	if t.matrix == "" {
		text, failed, err = t.readText(cmd, paths)
		if err != nil {
			return err
		}
	}
	if queries != nil {
		err = t.search(cmd, text, queries)
	} else {
		err = t.describe(cmd, text)
	}
	if err == nil && failed {
		return errReported
	}
	return err
}

// prepare checks -o and reads the small files, so that a mistake there costs no wait.
func (t *topicsCommand) prepare(cmd *cobra.Command, paths []string) (err error) {
	t.options.Progress = func(step int, objective float64) {
		progress(fmt.Sprintf("%s: step %d, objective %.7g", t.options.Method, step, objective))
	}
	if t.output != "" {
		if err := checkOutput(t.output, t.inputPaths(paths)...); err != nil {
			return err
		}
	}
	if slices.Contains([]string{".csv", ".htm", ".html"}, strings.ToLower(filepath.Ext(t.output))) {
		return usagef("-o saves the themes as JSON, for --model; a table or a page goes to standard output, so save it with >")
	}
	if t.stopWords != "" {
		t.options.StopWords, err = source.Parse(t.stopWords, t.input.options.Encoding, func(text string) (string, error) { return text, nil })
	}
	if t.model != "" {
		t.options.Saved, err = themes.Load(t.model)
	}
	if t.options.Saved != nil {
		t.text.Language = t.options.Saved.Language()
	}
	t.options.ForSearch = t.query != "" || t.queries != ""
	if t.options.ForSearch && !cmd.Flags().Changed("method") {
		t.options.Method = themes.SearchMethod
	}
	return err
}

// inputPaths lists all that the command reads.
func (t *topicsCommand) inputPaths(paths []string) []string {
	if t.matrix == "" && len(paths) == 0 {
		paths = []string{source.Stdin}
	}
	all := append([]string{t.matrix, t.vocabulary, t.stopWords, t.queries}, paths...)
	return slices.DeleteFunc(all, func(path string) bool { return path == "" })
}

func (t *topicsCommand) readText(cmd *cobra.Command, paths []string) (text *textproc.Text, failed bool, err error) {
	docs, failed, err := t.input.read(cmd, paths)
	if err != nil {
		return nil, failed, err
	}
	text, err = textproc.AnalyzeContext(cmd.Context(), docs, t.text)
	return text, failed, err
}

// describe writes the themes of text, or of --matrix if that is nil.
func (t *topicsCommand) describe(cmd *cobra.Command, text *textproc.Text) error {
	result, err := t.find(cmd, text)
	if err != nil {
		return err
	}
	if t.input.options.Group != "" {
		if err := result.GroupBy(t.input.options.Group); err != nil {
			return err
		}
	}
	if t.output != "" {
		if err := result.Saved().Write(t.output); err != nil {
			return err
		}
	}
	write := map[string]func(io.Writer, *themes.Result) error{
		"text": report.TopicsText, "json": report.TopicsJSON, "csv": report.TopicsCSV, "html": report.TopicsHTML,
	}[t.format]
	return write(reportWriter(cmd, t.output), result)
}

func (t *topicsCommand) find(cmd *cobra.Command, text *textproc.Text) (result *themes.Result, err error) {
	if text != nil {
		result, err = themes.Find(text, t.options)
	} else {
		result, err = t.findInMatrix()
	}
	progress("")
	if err != nil {
		return nil, err
	}
	found := len(result.Themes)
	switch {
	case result.Applied && result.WithoutTheme() > 0:
		notef(cmd, "no theme of the model fits %d of the %d %ss", result.WithoutTheme(), result.Rows(), result.Unit)
	case found < t.options.K:
		notef(cmd, "found %d of the %d themes asked for: the input's rank, or the method's penalty, allows no more", found, t.options.K)
	case !result.Applied && t.options.K == 0 && found == topics.MaxTopics:
		notef(cmd, "stopped at the limit of %d themes; a larger --lambda finds fewer", found)
	}
	return result, nil
}

func (t *topicsCommand) findInMatrix() (result *themes.Result, err error) {
	var vocabulary []string
	if t.vocabulary != "" {
		vocabulary, err = source.Parse(t.vocabulary, t.input.options.Encoding, themes.ParseLines)
		if err != nil {
			return nil, err
		}
	}
	return source.Parse(t.matrix, t.input.options.Encoding, func(text string) (*themes.Result, error) {
		x, err := matrixfile.ParseMatrixMarket(text)
		if err != nil {
			return nil, err
		}
		return themes.OfMatrix(x, vocabulary, t.options)
	})
}
