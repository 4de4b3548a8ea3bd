package main

import (
	"io"

	"github.com/spf13/cobra"

	"dppsum/internal/modelfile"
)

// checkOutput refuses, before any work, an -o that is one of the inputs or cannot be written.
func checkOutput(output string, inputs ...string) error {
	for _, input := range inputs {
		if modelfile.SameFile(input, output) {
			return usagef("-o would overwrite the input %s", output)
		}
	}
	return modelfile.CheckWritable(output)
}

// reportWriter is standard output, unless what -o writes goes there.
func reportWriter(cmd *cobra.Command, output string) io.Writer {
	if modelfile.IsStdout(output) {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}
