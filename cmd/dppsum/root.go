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
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// newRootCommand makes at least the commands that args need.
func newRootCommand(args ...string) *cobra.Command {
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
	root.AddCommand(newSummarizeCommand())
	if len(args) > 0 && args[0] == "summarize" {
		return root // the flags of the others would add to the time of one article
	}
	root.AddCommand(
		newTrainCommand(),
		newEvalCommand(),
		newInspectCommand(),
		newRerankCommand(),
		newKernelCommand(),
		newTopicsCommand(),
	)
	addManCommand(root)
	return root
}
