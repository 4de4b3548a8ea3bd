package main

import (
	"io"

	"github.com/spf13/cobra"

	"dppsum/internal/modelfile"
	"dppsum/internal/source"
)

// checkOutput refuses, before any work, an -o that cannot be written, or that is
// one of the inputs or a file in one of their folders. A model in such a folder
// is no input, so a command may be run again.
func checkOutput(output string, inputs ...string) error {
	for _, input := range inputs {
		for _, entry := range source.List([]string{input}) {
			if modelfile.SameFile(entry.Path, output) && (!entry.InFolder || !modelfile.IsModel(output)) {
				return usagef("-o would overwrite the input %s", output)
			}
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
