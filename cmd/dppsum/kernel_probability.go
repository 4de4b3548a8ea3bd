package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/itemset"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
)

func newKernelMarginalsCommand() *cobra.Command {
	var in processFlags
	cmd := &cobra.Command{
		Use:   "marginals FILE",
		Short: "Print each item's probability of being in a subset",
		Example: `  dppsum kernel marginals L.npy
  dppsum kernel marginals L.npy -k 10 --include 0,4`,
		Args: fileArguments(1, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) error {
			marginals, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) ([]float64, error) { return p.Marginals(int(in.size)) })
			if err != nil {
				return err
			}
			return printNumbers(cmd, marginals, in.names.list())
		},
	}
	in.register(cmd, "among subsets of exactly this many items (default any size)")
	return cmd
}

func newKernelInfoCommand() *cobra.Command {
	var in processFlags
	cmd := &cobra.Command{
		Use:     "info FILE",
		Short:   "Check a kernel and print its rank and expected subset size",
		Example: `  dppsum kernel info L.npy`,
		Args:    fileArguments(1, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) error {
			info, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (dpp.Info, error) { return p.Info(), nil })
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "items %d\nrank %d\nexpected_size %s\n", info.Items, info.Rank, appendNumber(nil, info.ExpectedSize))
			}
			return err
		},
	}
	in.register(cmd, "")
	return cmd
}

func newKernelLogProbCommand() *cobra.Command {
	var in processFlags
	var lists []string
	cmd := &cobra.Command{
		Use:   "logprob FILE [SUBSETS]",
		Short: "Print the log-probability of subsets",
		Long: `Reads a subset a line, as 'kernel sample' prints them, from SUBSETS or standard
input, and prints the natural logarithm of each one's probability, or -Inf.`,
		Example: `  dppsum kernel logprob L.npy --subset 0,3,7
  dppsum kernel sample L.npy -k 5 -n 10 | dppsum kernel logprob L.npy -k 5`,
		Args: fileArguments(2, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := slices.Concat(args, []string{source.Stdin})[1]
			switch {
			case len(lists) > 0 && len(args) > 1:
				return usagef("give either --subset or a file of subsets")
			case len(lists) == 0 && path == source.Stdin && (args[0] == source.Stdin || len(args) == 1 && isTerminal(os.Stdin)):
				return usagef("no subsets: give --subset, or a file of them after the matrix")
			}
			logProb, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (func([]int) (float64, error), error) {
				return p.LogProb(int(in.size))
			})
			if err != nil {
				return err
			}
			var values []float64
			if len(lists) > 0 {
				values, err = scoreLists(lists, &in.names, logProb)
			} else {
				values, err = source.Parse(path, in.encoding, func(text string) ([]float64, error) { return scoreLines(text, &in.names, logProb) })
			}
			if err != nil {
				return err
			}
			return printNumbers(cmd, values, nil)
		},
	}
	in.register(cmd, "among subsets of exactly this many items (default any size)")
	cmd.Flags().StringArrayVar(&lists, "subset", nil, "score these `items`, such as 0,3,7; may be repeated")
	return cmd
}

func scoreLists(lists []string, names *itemNames, logProb func([]int) (float64, error)) ([]float64, error) {
	return parallel.Map(lists, func(list string) (float64, error) {
		set, err := names.parseSet(list)
		if err != nil {
			return 0, fmt.Errorf("--subset: %w", err)
		}
		return logProb(set)
	})
}

func scoreLines(text string, names *itemNames, logProb func([]int) (float64, error)) ([]float64, error) {
	sets, err := itemset.ParseSets(text, names.parseSet)
	if err != nil {
		return nil, err
	}
	if len(sets) == 0 {
		return nil, errors.New("holds no subsets; the empty set is an empty line")
	}
	values, errs := make([]float64, len(sets)), make([]error, len(sets))
	parallel.For(len(sets), func(i int) { values[i], errs[i] = logProb(sets[i]) })
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return values, nil
}
