package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/linalg"
	"dppsum/internal/report"
	"dppsum/internal/source"
	"dppsum/internal/textproc"
	"dppsum/internal/themes"
	"dppsum/internal/topics"
)

type topicsCommand struct {
	input                      inputFlags
	text                       textproc.Options
	options                    themes.Options
	matrix, vocabulary, format string
}

func newTopicsCommand() *cobra.Command {
	t := &topicsCommand{format: "text", options: themes.Options{Method: themes.DefaultMethod, By: themes.Auto}}
	cmd := &cobra.Command{
		Use:   "topics [PATH...]",
		Short: "Find the themes of a pile of documents",
		Long: `Find the themes of files, folders or standard input. Each comes with its share,
its top words, a sentence that stands for it and its main documents.

Each file, or with --lines or --field each record, is a document. When there are
too few for the themes sought, they are cut into passages.`,
		Example: `  dppsum topics notes/ -k 8
  dppsum topics tickets.csv --field body --format html > themes.html
  dppsum topics book.txt --method lda
  dppsum topics --matrix tfidf.mtx --method nmf -k 20 --format json`,
		PreRunE: t.check,
		RunE:    t.run,
	}
	t.input.register(cmd)
	textFlags(cmd, &t.text)
	choiceFlag(cmd, &t.options.Method, "method", "factorization", topics.Methods()...)
	choiceFlag(cmd, &t.options.By, "by", "what is grouped into themes", themes.Auto, themes.Document, themes.Passage)
	choiceFlag(cmd, &t.format, "format", "format of the output", "text", "json", "html")
	flags := cmd.Flags()
	flags.IntVarP(&t.options.K, "themes", "k", 0, "find `N` themes (default 10, fewer for a small input)")
	flags.IntVar(&t.options.Words, "top", themes.DefaultWords, "list `N` words for each theme")
	flags.Float64Var(&t.options.Lambda, "lambda", 0, "`weight` of the penalty in nuclear, poisson, sparse and stc (default: from the data)")
	flags.Uint64Var(&t.options.Seed, "seed", 1, "seed of the random draws")
	flags.StringVar(&t.matrix, "matrix", "", "factorize this Matrix Market `file`, a row per document, in place of text")
	flags.StringVar(&t.vocabulary, "vocabulary", "", "`file` that names the columns of --matrix, one a line")
	return cmd
}

func (t *topicsCommand) check(cmd *cobra.Command, paths []string) error {
	given, o := cmd.Flags().Changed, t.options
	switch {
	case given("themes") && (o.K < 1 || o.K > topics.MaxTopics):
		return usagef("-k must be from 1 to %d", topics.MaxTopics)
	case o.Words < 1:
		return usagef("--top must be at least 1")
	case given("lambda") && (!(o.Lambda > 0) || math.IsInf(o.Lambda, 0)):
		return usagef("--lambda must be a number above 0")
	case given("lambda") && !topics.Penalized(o.Method):
		return usagef("%s has no penalty for --lambda to weigh", o.Method)
	case t.matrix == "" && t.vocabulary != "":
		return usagef("--vocabulary needs --matrix")
	case t.matrix != "" && len(paths) > 0:
		return usagef("give --matrix or paths, not both")
	}
	for _, path := range paths {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".mtx") {
			return usagef("%s is a matrix; give it as --matrix %[1]s", path)
		}
	}
	for _, name := range []string{"by", "lines", "field", "input-format", "lang", "splitter"} {
		if t.matrix != "" && given(name) {
			return usagef("--%s is for text, not for --matrix", name)
		}
	}
	return nil
}

func (t *topicsCommand) run(cmd *cobra.Command, paths []string) error {
	t.options.Progress = func(step int, objective float64) {
		progress(fmt.Sprintf("%s: step %d, objective %.7g", t.options.Method, step, objective))
	}
	result, failed, err := t.find(cmd, paths)
	progress("")
	if err != nil {
		return err
	}
	if found := len(result.Themes); found < t.options.K {
		notef(cmd, "found %d of the %d themes asked for: the input's rank, or the method's penalty, allows no more", found, t.options.K)
	} else if t.options.K == 0 && found == topics.MaxTopics {
		notef(cmd, "stopped at the limit of %d themes; a larger --lambda finds fewer", found)
	}
	write := map[string]func(io.Writer, *themes.Result) error{"text": report.TopicsText, "json": report.TopicsJSON, "html": report.TopicsHTML}[t.format]
	if err = write(cmd.OutOrStdout(), result); err == nil && failed {
		return errReported
	}
	return err
}

func (t *topicsCommand) find(cmd *cobra.Command, paths []string) (result *themes.Result, failed bool, err error) {
	if t.matrix != "" {
		result, err = t.findInMatrix()
		return result, false, err
	}
	docs, failed, err := t.input.read(cmd, paths)
	if err == nil {
		result, err = themes.Find(textproc.Analyze(docs, t.text), t.options)
	}
	return result, failed, err
}

func (t *topicsCommand) findInMatrix() (result *themes.Result, err error) {
	var vocabulary []string
	if t.vocabulary != "" {
		if vocabulary, err = source.Parse(t.vocabulary, t.input.options.Encoding, themes.ParseVocabulary); err != nil {
			return nil, err
		}
	}
	return source.Parse(t.matrix, t.input.options.Encoding, func(text string) (*themes.Result, error) {
		x, err := linalg.ParseMatrixMarket(text)
		if err != nil {
			return nil, err
		}
		return themes.OfMatrix(x, vocabulary, t.options)
	})
}
