package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/matrixfile"
)

func newKernelMapCommand() *cobra.Command {
	var in processFlags
	var limits dpp.Limits
	var costsPath string
	cmd := &cobra.Command{
		Use:   "map FILE",
		Short: "Pick one good and diverse subset greedily",
		Long: `Prints the items in the order they were picked. With neither -k nor --budget it
stops when no item makes the subset likelier.`,
		Example: `  dppsum kernel map embeddings.npy --as features -k 50
  dppsum kernel map L.csv --costs tokens.txt --budget 2000`,
		Args: fileArguments(1, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if !(limits.Budget >= 0) {
				return usagef("--budget must not be negative")
			}
			if err := checkStdinOnce(args[0], costsPath); err != nil {
				return err
			}
			limits.Size = int(in.size)
			var costs matrixfile.Dense
			if cmd.Flags().Changed("costs") {
				costs, err = readCosts(cmd, costsPath, in.encoding)
				if err != nil {
					return err
				}
			}
			set, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (_ []int, err error) {
				limits.Costs, err = in.names.inItemOrder(costs)
				if err != nil {
					return nil, fmt.Errorf("--costs: %w", err)
				}
				return p.MAP(limits)
			})
			switch {
			case err != nil:
				return err
			case len(set) > 0 || limits.Size == 0:
			case limits.Costs != nil:
				notef(cmd, "no item of positive probability fits the budget")
			default:
				notef(cmd, "no single item is likelier than the empty set; give a size with -k")
			}
			_, err = cmd.OutOrStdout().Write(in.names.line(set))
			return err
		},
	}
	in.register(cmd, "pick this many items, or with --budget at most this many")
	cmd.Flags().StringVar(&costsPath, "costs", "", "read a positive cost for each item from `file`")
	cmd.Flags().Float64Var(&limits.Budget, "budget", 0, "let the items cost at most `B` in all")
	cmd.MarkFlagsRequiredTogether("costs", "budget")
	return cmd
}

func readCosts(cmd *cobra.Command, path, encoding string) (matrixfile.Dense, error) {
	m, err := readMatrix(cmd, path, matrixfile.Options{Encoding: encoding})
	if err == nil && m.Rows > 1 && m.Cols > 1 {
		err = fmt.Errorf("%s: costs are one row or one column, and this is %d × %d", path, m.Rows, m.Cols)
	}
	return m, err
}
