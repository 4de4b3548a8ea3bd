package main

import (
	"errors"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/linalg"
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
		Args: fileArguments(1, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkMatrixOutput(output, in.names.wanted, args[0], namesPath(args[0])); err != nil {
				return err
			}
			if !cmd.Flags().Changed("to") && in.form == dpp.Marginal {
				to = dpp.Likelihood
			}
			var labels []string
			m, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (linalg.Matrix, error) {
				if len(p.Free()) == 0 {
					return linalg.Matrix{}, errors.New("no item is left free, so there is no matrix to write")
				}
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
