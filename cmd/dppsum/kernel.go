package main

import "github.com/spf13/cobra"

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
