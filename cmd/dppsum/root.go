package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by "make dist". Other builds take theirs from the Go tool.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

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
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	return root
}
