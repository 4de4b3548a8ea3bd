package main

import (
	"slices"

	"github.com/spf13/cobra"

	"dppsum/internal/source"
)

func newKernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel",
		Short: "Sample, score and transform a DPP given as a matrix",
		Long: `Works on a determinantal point process given as a .npy, CSV, TSV or space-separated
file: a likelihood kernel, a marginal kernel, or a row of features for each item.`,
		Example: `  dppsum kernel sample L.npy -k 10 -n 100
  dppsum kernel map embeddings.npy --as features -k 50`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("name a subcommand, such as sample or map") },
	}
	cmd.AddCommand(
		newKernelSampleCommand(),
		newKernelMapCommand(),
		newKernelMarginalsCommand(),
		newKernelLogProbCommand(),
		newKernelInfoCommand(),
		newKernelConvertCommand(),
		newKernelFitCommand(),
	)
	return cmd
}

// fileArguments accepts from one file to most of them. missing is the error for none.
func fileArguments(most int, missing string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("%s, or - for standard input", missing)
		}
		return cobra.MaximumNArgs(most)(cmd, args)
	}
}

const noMatrix = "no matrix: name a .npy, CSV, TSV or space-separated file"

// checkStdinOnce refuses to read standard input for two of the paths.
func checkStdinOnce(paths ...string) error {
	first := slices.Index(paths, source.Stdin)
	if first >= 0 && slices.Contains(paths[first+1:], source.Stdin) {
		return usagef("standard input can be read only once; name a file for the rest")
	}
	return nil
}
