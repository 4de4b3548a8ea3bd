package main

import (
	"cmp"
	"fmt"
	"os"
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

type evalCommand struct {
	summaryFlags
	reader                       corpusFlags
	scoring                      scoringFlags
	models, summaries, baselines []string
	stemmer                      rouge.Stemmer
	format                       string
	perCluster                   bool
}

func newEvalCommand() *cobra.Command {
	e := &evalCommand{format: "text", stemmer: rouge.Perl}
	cmd := &cobra.Command{
		Use:   "eval CORPUS...",
		Short: "Score a model, baselines or any system's summaries with ROUGE",
		Long: `Score summaries against the references of a corpus with ROUGE-1, -2, -L, -Lsum and
-SU4, and for questions by the answers and evidence that they keep. A corpus is
a .jsonl file, a DUC or TAC folder, a folder of clusters that each have docs/ and
refs/, or a data set with --text-field and --summary-field. It sets the budget
and the scoring cut unless flags do.

Each model is scored, then each --summaries, then each baseline, and the first is
compared with the others. With --summaries, a model is scored only if --model
names one; "--model built-in" names the built-in one.`,
		Example: `  dppsum eval corpora/sample --baseline lead,oracle
  dppsum eval duc/2004 --model model.json --model built-in --wordnet /usr/share/wordnet
  dppsum eval duc/2004 --summaries ours/ --summaries theirs.jsonl --cut-bytes 665
  dppsum eval test.csv --text-field article --summary-field highlights --references best`,
		Args: cobra.MinimumNArgs(1),
		RunE: e.run,
	}
	e.registerRequest(cmd)
	e.reader.register(cmd)
	e.scoring.register(cmd, "")
	flags := cmd.Flags()
	flags.StringArrayVar(&e.models, "model", nil, "score this model `file` from 'dppsum train'; may be repeated (default: the built-in model)")
	flags.StringArrayVar(&e.summaries, "summaries", nil, "score the summaries at this `path`: a folder with a file for each cluster, the output of 'summarize --batch', a table, or a summary a line; may be repeated")
	flags.StringSliceVar(&e.baselines, "baseline", nil, "also score these `names`: "+strings.Join(eval.BaselineNames(), ", "))
	flags.IntVar(&e.scoring.cut.Bytes, "cut-bytes", 0, "score only the first `N` bytes of each text")
	flags.BoolVar(&e.perCluster, "per-cluster", false, "give each cluster's scores too")
	choiceFlag(cmd, &e.stemmer, "stemmer", "stem English words as this program does", rouge.Perl, rouge.NLTK, rouge.NoStemmer)
	choiceFlag(cmd, &e.format, "format", "format of the output", "text", "json")
	cmd.MarkFlagsMutuallyExclusive("cut-words", "cut-bytes")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("baseline", cobra.FixedCompletions(eval.BaselineNames(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

func (e *evalCommand) run(cmd *cobra.Command, paths []string) (err error) {
	for _, name := range e.baselines {
		if !slices.Contains(eval.BaselineNames(), name) {
			return usagef("no baseline is called %q: choose from %s", name, strings.Join(eval.BaselineNames(), ", "))
		}
	}
	experiment := eval.Experiment{Request: e.request, PerCluster: e.perCluster}
	experiment.Scoring, err = e.scoring.load(cmd)
	if err != nil {
		return err
	}
	experiment.Scoring.Stemmer = e.stemmer
	if e.models == nil && e.summaries == nil {
		e.models = []string{model.BuiltinName}
	}
	e.reader.ScoringOnly = e.models == nil && e.baselines == nil
	if e.reader.ScoringOnly && e.request.Budget.Unit != "" {
		return usagef("a budget does not apply to given summaries: shorten them with --cut-words or --cut-bytes")
	}
	models, err := e.loadModels()
	if err != nil {
		return err
	}
	e.reader.HasBudget = e.reader.ScoringOnly || models != nil && models[0].Model.Budget != nil
	clusters, err := e.reader.load(cmd, paths)
	if err != nil {
		return err
	}
	others, err := e.otherSystems(clusters)
	experiment.Systems = slices.Concat(models, others)
	if err != nil {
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

func (e *evalCommand) loadModels() (systems []eval.System, err error) {
	for _, path := range e.models {
		system := eval.System{Name: e.nameOf(cmp.Or(path, model.BuiltinName), "")}
		system.Model, err = model.Load(path)
		if err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	return systems, nil
}

// otherSystems returns the given summaries, and then the baselines.
func (e *evalCommand) otherSystems(clusters []*corpus.Cluster) (systems []eval.System, err error) {
	for _, path := range e.summaries {
		suffix := ""
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			suffix = string(filepath.Separator)
		}
		system := eval.System{Name: e.nameOf(path, suffix)}
		system.Summaries, err = e.reader.ReadSummaries(path, clusters)
		if err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	withoutQuery := slices.IndexFunc(clusters, func(c *corpus.Cluster) bool { return c.Query == "" })
	for _, name := range e.baselines {
		if (name == eval.BM25 || name == eval.BM25Paragraphs) && withoutQuery >= 0 {
			c := clusters[withoutQuery]
			return nil, fmt.Errorf("%s: cluster %s has no query, which the baseline %s needs", c.Corpus, c.ID, name)
		}
		systems = append(systems, eval.BaselineSystem(name))
	}
	return systems, nil
}

// nameOf calls a system by its file's name, or by its path and suffix if another has that name too.
func (e *evalCommand) nameOf(path, suffix string) string {
	name := filepath.Base(path)
	isNamesake := func(other string) bool { return other != path && filepath.Base(other) == name }
	if slices.Contains(e.baselines, name) || slices.ContainsFunc(slices.Concat(e.models, e.summaries), isNamesake) {
		return filepath.Clean(path) + suffix
	}
	return name
}
