package main

import (
	"bufio"
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
	"dppsum/internal/matrixfile"
	"dppsum/internal/modelfile"
	"dppsum/internal/report"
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
			if in.names.wanted && isNPY(output) {
				if err := checkOutput(namesPath(output), args[0], namesPath(args[0])); err != nil {
					return err
				}
			}
			if !cmd.Flags().Changed("to") && in.form == dpp.Marginal {
				to = dpp.Likelihood
			}
			var labels []string
			m, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (linalg.Matrix, error) {
				labels = in.names.of(p.Free())
				return p.Matrix(to)
			})
			if err != nil {
				return err
			}
			return writeMatrix(cmd, m, labels, output)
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

func isNPY(path string) bool { return strings.EqualFold(filepath.Ext(path), ".npy") }

// writeMatrix writes m in the format that the path's extension names, and
// otherwise with spaces. The labels of a .npy file go to a file beside it.
func writeMatrix(cmd *cobra.Command, m linalg.Matrix, labels []string, path string) error {
	write := func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".npy":
			return matrixfile.WriteNPY(w, m)
		case ".csv":
			return matrixfile.WriteTable(w, m, labels, ',')
		case ".tsv":
			return matrixfile.WriteTable(w, m, labels, '\t')
		}
		return matrixfile.WriteTable(w, m, labels, ' ')
	}
	if path == "-" {
		labels = slices.Clone(labels)
		for i, label := range labels {
			labels[i] = report.Printable(label)
		}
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
	if err := modelfile.WriteBytes(path, file.Bytes()); err != nil || labels == nil || !isNPY(path) {
		return err
	}
	notef(cmd, "the items' names are in %s", namesPath(path))
	return modelfile.WriteBytes(namesPath(path), []byte(strings.Join(labels, "\n")+"\n"))
}
