package main

import (
	"github.com/spf13/cobra"

	"dppsum/internal/corpus"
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
	c.HasBudget = c.ScoringOnly || hasBudgetFlag(cmd)
	return c.Load(paths...)
}
