package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/features"
	"dppsum/internal/model"
	"dppsum/internal/modelfile"
	"dppsum/internal/report"
	"dppsum/internal/train"
)

type trainCommand struct {
	options      train.Options
	output, init string
	folds        int
	scoring      scoringFlags
	reader       corpusFlags
}

func newTrainCommand() *cobra.Command {
	t := &trainCommand{options: train.Options{Recipe: model.Full, Optimizer: train.Newton, Progress: progress}}
	cmd := &cobra.Command{
		Use:   "train CORPUS... -o MODEL",
		Short: "Learn a model from clusters with reference summaries",
		Long: `Learn a model from clusters with reference summaries. A CORPUS is a .jsonl file, a DUC or
TAC folder as NIST ships it, a folder of clusters, each with docs/ and refs/, or a data set
with --text-field and --summary-field. Records with a query and "evidence" or "answers"
teach it to answer questions.

The full recipe starts from the built-in model, and held-out clusters choose how near it stays.
The model remembers the budget that it was trained for.`,
		Example: `  dppsum train corpora/sample -o model.json
  dppsum train tickets.csv --text-field body --summary-field title -o model.json --folds 5
  dppsum train duc2003/ -o paper.json --recipe paper --optimizer gradient`,
		Args: cobra.MinimumNArgs(1),
		RunE: t.run,
	}
	budgetFlags(cmd, &t.options.Budget)
	textFlags(cmd, &t.options.Text)
	similarityFlag(cmd, &t.options.Similarity)
	choiceFlag(cmd, &t.options.Recipe, "recipe", "set of features", model.Full, model.Paper)
	choiceFlag(cmd, &t.options.Optimizer, "optimizer", "how the likelihood is climbed", train.Newton, train.LBFGS, train.Gradient)
	flags := cmd.Flags()
	flags.StringVarP(&t.output, "output", "o", "", "write the model to this `file`")
	flags.StringVar(&t.init, "init", "", "`model` to start from and shrink toward: a file, built-in or none (default: built-in for the full recipe)")
	flags.IntVar(&t.folds, "folds", 0, "cross-validate in `K` folds, and print held-out scores")
	t.scoring.register(cmd, "for --folds, ")
	t.reader.register(cmd)
	flags.Uint64Var(&t.options.Seed, "seed", 1, "seed of the random draws")
	flags.StringSliceVar(&t.options.Without, "without", nil, "leave out these `features` or groups: "+strings.Join(features.Groups(), ", "))
	flags.StringArrayVar(&t.options.NoLexicon, "no-lexicon", nil, "learn nothing about single words from this `corpus`; may be repeated")
	cmd.MarkFlagsOneRequired("output", "folds")
	return cmd
}

func (t *trainCommand) run(cmd *cobra.Command, paths []string) error {
	defer progress("")
	defer noteInterrupt(cmd)()
	scoring, err := t.scoring.load(cmd)
	if err != nil {
		return err
	}
	if err := t.checkFlags(cmd, paths); err != nil {
		return err
	}
	clusters, err := t.reader.load(cmd, paths)
	if err != nil {
		return err
	}
	if t.output != "" {
		if err := checkOutput(t.output, corpus.NamedPaths(clusters)...); err != nil {
			return err
		}
	}
	if t.folds > 0 {
		if err := t.crossValidate(cmd, clusters, scoring); err != nil || t.output == "" {
			return err
		}
	}
	m, err := train.Train(clusters, t.options)
	if err != nil {
		return err
	}
	if err := modelfile.Write(t.output, m); err != nil {
		return err
	}
	progress("")
	notef(cmd, "wrote %s: %d clusters, %d iterations, log-likelihood %.4f per cluster", t.output, len(clusters), m.Training.Iterations, m.Training.LogLikelihood)
	return nil
}

// checkFlags also loads the model to start from, so that a mistake shows before the long work begins.
func (t *trainCommand) checkFlags(cmd *cobra.Command, paths []string) (err error) {
	if cmd.Flags().Changed("folds") && t.folds < 2 {
		return usagef("--folds must be at least 2")
	}
	if _, err := features.Expand(t.options.Without); err != nil {
		return usagef("--without: %v", err)
	}
	for i, path := range t.options.NoLexicon {
		if !slices.ContainsFunc(paths, func(corpus string) bool { return filepath.Base(corpus) == filepath.Base(path) }) {
			return usagef("--no-lexicon %s is not among the corpora", path)
		}
		t.options.NoLexicon[i] = filepath.Base(path)
	}
	switch {
	case t.init == "none", t.init == "" && (t.options.Recipe == model.Paper || len(t.options.Without) > 0):
	case len(t.options.Without) > 0:
		return usagef("--without trains from nothing, so it cannot take --init %s", t.init)
	case t.init == model.BuiltinName, t.init == "":
		t.options.InitName = model.BuiltinName
		t.options.Init, err = model.LoadWhole(model.BuiltinName)
	default:
		paths = append(slices.Clone(paths), t.init)
		t.options.InitName = filepath.Base(t.init)
		t.options.Init, err = model.Load(t.init)
		if err == nil && !cmd.Flags().Changed("recipe") {
			t.options.Recipe = t.options.Init.Recipe
		}
	}
	if err != nil || !cmd.Flags().Changed("output") {
		return err
	}
	if t.scoring.wordnet != "" {
		paths = append(slices.Clone(paths), t.scoring.wordnet)
	}
	return checkOutput(t.output, paths...)
}

func (t *trainCommand) crossValidate(cmd *cobra.Command, clusters []*corpus.Cluster, scoring eval.Scoring) error {
	results, err := train.CrossValidate(clusters, t.folds, t.options, scoring)
	if err != nil {
		return err
	}
	progress("")
	return report.Folds(reportWriter(cmd, t.output), t.folds, results)
}
