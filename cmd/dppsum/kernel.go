package main

import "github.com/spf13/cobra"

func init() { commands = append(commands, newKernelCommand) }

func newKernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel",
		Short: "Sample, score and transform a DPP given as a matrix",
	}
	cmd.AddCommand(
	// One subcommand a line.
	)
	return cmd
}
