package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/model"
	"dppsum/internal/report"
	"dppsum/internal/rouge"
)

// builtinName is what eval calls the built-in model, in --model and in its tables.
const builtinName = "built-in"

type evalCommand struct {
	summaryFlags
	reader          corpus.Options
	folders         []string
	baselines       []string
	wordnet, format string
	cut             eval.Cut
	perCluster      bool
}

func newEvalCommand() *cobra.Command {
	e := &evalCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "eval CORPUS...",
		Short: "Score a model, baselines or any system's summaries with ROUGE",
		Long: `Score summaries against the references of a corpus with ROUGE-1, -2, -L and -SU4.
A corpus is a .jsonl file, a DUC or TAC folder, or a folder of clusters that each
have docs/ and refs/. It sets the budget and the scoring cut unless flags do.

The model is scored, then each --summaries folder, then each baseline, and the
first is compared with the others. With --summaries, a model is scored only if
--model names one; "--model built-in" names the built-in one.`,
		Example: `  dppsum eval corpora/sample --baseline lead,oracle
  dppsum eval duc/2004 --model model.json --wordnet /usr/share/wordnet
  dppsum eval duc/2004 --summaries ours/ --summaries theirs/ --cut-bytes 665
  dppsum eval reviews.jsonl --per-cluster --format json`,
		Args: cobra.MinimumNArgs(1),
		RunE: e.run,
	}
	e.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&e.folders, "summaries", nil, "score the files in this `folder`, each named for its cluster; may be repeated")
	flags.StringSliceVar(&e.baselines, "baseline", nil, "also score these `names`: "+strings.Join(baselineNames(), ", "))
	flags.StringVar(&e.wordnet, "wordnet", "", "`folder` of WordNet's irregular forms (*.exc), as published scores use")
	flags.IntVar(&e.cut.Words, "cut-words", 0, "score only the first `N` words of each text; 0 scores all (default: the corpus's)")
	flags.IntVar(&e.cut.Bytes, "cut-bytes", 0, "score only the first `N` bytes of each text")
	flags.BoolVar(&e.perCluster, "per-cluster", false, "give each cluster's scores too")
	encodingFlag(cmd, &e.reader.Encoding)
	choiceFlag(cmd, &e.format, "format", "format of the output", "text", "json")
	cmd.MarkFlagsMutuallyExclusive("cut-words", "cut-bytes")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("baseline", cobra.FixedCompletions(baselineNames(), cobra.ShellCompDirectiveNoFileComp)))
	cobra.CheckErr(cmd.MarkFlagDirname("summaries"))
	cobra.CheckErr(cmd.MarkFlagDirname("wordnet"))
	return cmd
}

func baselineNames() (names []string) {
	for _, baseline := range eval.Baselines() {
		names = append(names, string(baseline))
	}
	return names
}

func (e *evalCommand) run(cmd *cobra.Command, paths []string) (err error) {
	for _, name := range e.baselines {
		if !slices.Contains(baselineNames(), name) {
			return usagef("no baseline is called %q: choose from %s", name, strings.Join(baselineNames(), ", "))
		}
	}
	if min(e.cut.Words, e.cut.Bytes) < 0 {
		return usagef("a scoring cut cannot be negative")
	}
	experiment := eval.Experiment{Request: e.request, PerCluster: e.perCluster}
	if cmd.Flags().Changed("cut-words") || cmd.Flags().Changed("cut-bytes") {
		experiment.Scoring.Cut = &e.cut
	}
	if experiment.Scoring.Irregular, err = rouge.LoadIrregular(e.wordnet); err != nil {
		return err
	}
	if e.modelPath == "" && e.folders == nil {
		e.modelPath = builtinName
	}
	e.reader.ScoringOnly = e.modelPath == "" && e.baselines == nil
	if e.reader.ScoringOnly && e.request.Budget.Unit != "" {
		return usagef("a budget does not apply to given summaries: shorten them with --cut-words or --cut-bytes")
	}
	clusters, err := e.reader.Load(paths...)
	if err != nil {
		return err
	}
	if experiment.Systems, err = e.systems(clusters); err != nil {
		return err
	}
	results, err := experiment.Run(clusters)
	if err != nil {
		return err
	}
	if e.format == "json" {
		return report.JSON(cmd.OutOrStdout(), results)
	}
	return report.EvalText(cmd.OutOrStdout(), results)
}

func (e *evalCommand) systems(clusters []*corpus.Cluster) (systems []eval.System, err error) {
	if e.modelPath != "" {
		system := eval.System{Name: filepath.Base(e.modelPath)}
		if e.modelPath == builtinName {
			system.Model, err = model.Builtin()
		} else {
			system.Model, err = model.Load(e.modelPath)
		}
		if err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	for _, folder := range e.folders {
		system := eval.System{Name: filepath.Base(folder)}
		if slices.Contains(e.baselines, system.Name) || slices.ContainsFunc(e.folders, func(f string) bool { return f != folder && filepath.Base(f) == system.Name }) {
			system.Name = filepath.Clean(folder) + string(filepath.Separator)
		}
		if system.Summaries, err = e.reader.ReadSummaries(folder, clusters); err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	for _, name := range e.baselines {
		systems = append(systems, eval.System{Name: name, Baseline: eval.Baseline(name)})
	}
	return systems, nil
}
