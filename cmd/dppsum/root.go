package main

import "github.com/spf13/cobra"

// commands holds the constructor of each top-level command; a command's file adds its own.
var commands []func() *cobra.Command

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "dppsum",
		Short: "Extractive summaries and diverse subsets with determinantal point processes",
		Example: `  dppsum summarize reports/
  cat article.txt | dppsum summarize --words 60
  dppsum train corpus.jsonl -o model.json
  dppsum topics notes/ -k 8`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}
