package main

import (
	"github.com/spf13/cobra"

	"dppsum/internal/corpus"
	"dppsum/internal/eval"
	"dppsum/internal/rouge"
)

// corpusFlags are the flags of the commands that read corpora.
type corpusFlags struct{ corpus.Options }

func (c *corpusFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&c.TextFields, "text-field", nil, "in a table or JSON, the column or key with this `name` holds the texts; may be repeated")
	flags.StringArrayVar(&c.SummaryFields, "summary-field", nil, "the column or key with this `name` holds the reference summaries; may be repeated")
	encodingFlag(cmd, &c.Encoding)
	c.Note = func(text string) { notef(cmd, "%s", text) }
}

// load reads the corpora, and says on standard error what it skipped or assumed.
func (c *corpusFlags) load(cmd *cobra.Command, paths []string) ([]*corpus.Cluster, error) {
	c.HasBudget = c.HasBudget || hasBudgetFlag(cmd)
	return c.Load(paths...)
}

// scoringFlags are the flags of the commands that score summaries with ROUGE.
type scoringFlags struct {
	wordnet, references string
	cut                 eval.Cut
}

// register adds the flags. Their help starts with prefix.
func (s *scoringFlags) register(cmd *cobra.Command, prefix string) {
	s.references = "pooled"
	cmd.Flags().StringVar(&s.wordnet, "wordnet", "", prefix+"`folder` of WordNet's irregular forms (*.exc), as published scores use")
	cmd.Flags().IntVar(&s.cut.Words, "cut-words", 0, prefix+"score only the first `N` words of each text; 0 scores all (default: the corpus's)")
	choiceFlag(cmd, &s.references, "references", prefix+"count all of a cluster's references together, or the one that scores best", "pooled", "best")
	cobra.CheckErr(cmd.MarkFlagDirname("wordnet"))
}

func (s *scoringFlags) load(cmd *cobra.Command) (scoring eval.Scoring, err error) {
	if min(s.cut.Words, s.cut.Bytes) < 0 {
		return scoring, usagef("a scoring cut cannot be negative")
	}
	if cmd.Flags().Changed("cut-words") || cmd.Flags().Changed("cut-bytes") {
		scoring.Cut = &s.cut
	}
	scoring.Best = s.references == "best"
	scoring.Irregular, err = rouge.LoadIrregular(s.wordnet)
	return scoring, err
}
