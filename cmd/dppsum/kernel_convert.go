package main

import (
	"bufio"
	"bytes"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
	"dppsum/internal/matrixfile"
	"dppsum/internal/modelfile"
)

func newKernelConvertCommand() *cobra.Command {
	var in processFlags
	var output string
	to := dpp.Marginal
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Write a process as a likelihood kernel, a marginal kernel or features",
		Long: `Writes the matrix after any complement, scaling, restriction and conditioning.
Its rows are the items that are still free, in ascending order.`,
		Example: `  dppsum kernel convert L.npy --to marginal -o K.npy
  dppsum kernel convert K.csv --as marginal --include 2 --to likelihood`,
		Args: matrixArgument(0),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkOutput(output, args[0]); err != nil {
				return err
			}
			if !cmd.Flags().Changed("to") && in.form == dpp.Marginal {
				to = dpp.Likelihood
			}
			m, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (linalg.Matrix, error) { return p.Matrix(to) })
			if err != nil {
				return err
			}
			return writeMatrix(cmd, m, output)
		},
	}
	in.register(cmd, "")
	choiceFlag(cmd, &to, "to", "form of the matrix to write", dpp.Marginal, dpp.Likelihood, dpp.Features)
	cmd.Flag("to").DefValue = "marginal, but likelihood with --as marginal"
	matrixOutputFlag(cmd, &output)
	return cmd
}

func matrixOutputFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "output", "o", "-", "write to `file`, in the format of its extension: .npy, .csv, .tsv; - is standard output")
}

// writeMatrix writes m in the format that the path's extension names, and
// otherwise with spaces.
func writeMatrix(cmd *cobra.Command, m linalg.Matrix, path string) error {
	write := func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".npy":
			return matrixfile.WriteNPY(w, m)
		case ".csv":
			return matrixfile.WriteTable(w, m, nil, ',')
		case ".tsv":
			return matrixfile.WriteTable(w, m, nil, '\t')
		}
		return matrixfile.WriteTable(w, m, nil, ' ')
	}
	if path == "-" {
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
		if err := write(out); err != nil {
			return err
		}
		return out.Flush()
	}
	file := bytes.NewBuffer(make([]byte, 0, 8*m.Rows*m.Cols+128))
	if err := write(file); err != nil {
		return err
	}
	return modelfile.WriteBytes(path, file.Bytes())
}
