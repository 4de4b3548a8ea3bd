package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/parallel"
)

func newKernelSampleCommand() *cobra.Command {
	var in processFlags
	var count int
	how := dpp.Sampling{Method: dpp.Auto}
	cmd := &cobra.Command{
		Use:   "sample FILE",
		Short: "Draw random diverse subsets",
		Long: `Prints a subset a line, as item numbers counted from 0. An empty line is the empty
set. Every method but mcmc is exact.`,
		Example: `  dppsum kernel sample L.npy -k 10 -n 100
  dppsum kernel sample embeddings.npy --as features -k 20 --seed 7
  dppsum kernel sample K.csv --as marginal --include 3 --exclude 10-19`,
		Args: fileArguments(1, noMatrix),
		RunE: func(cmd *cobra.Command, args []string) error {
			steps := cmd.Flags().Changed("steps")
			switch {
			case count < 0:
				return usagef("-n must not be negative")
			case steps && how.Method != dpp.MCMC:
				return usagef("--steps needs --method mcmc")
			case steps && how.Steps < 1:
				return usagef("--steps must be at least 1")
			}
			sampler, err := withProcess(cmd, &in, args[0], func(p *dpp.Process) (dpp.Sampler, error) {
				how.Size, how.Count = int(in.size), p.PlannedCount(count)
				return p.Sampler(how)
			})
			if err != nil {
				return err
			}
			return printSamples(cmd, &in, sampler, count)
		},
	}
	in.register(cmd, "draw subsets of exactly this many items (default any size)")
	choiceFlag(cmd, &how.Method, "method", "sampler", dpp.Auto, dpp.Cholesky, dpp.Spectral, dpp.Intermediate, dpp.MCMC)
	cmd.Flags().IntVarP(&count, "count", "n", 1, "draw `N` subsets")
	cmd.Flags().IntVar(&how.Steps, "steps", 0, "run mcmc for `N` steps for each subset (default from a trial run)")
	return cmd
}

// printSamples gives each subset its own source, so the cores can share them in any way.
func printSamples(cmd *cobra.Command, in *processFlags, sampler dpp.Sampler, count int) error {
	for done := 0; done < count; {
		// Batches start small, so that the first lines come soon.
		lines := make([][]byte, min(count-done, done+16, 4096))
		parallel.For(len(lines), func(i int) { lines[i] = in.names.line(sampler.Sample(in.stream(1 + done + i))) })
		if _, err := cmd.OutOrStdout().Write(bytes.Join(lines, nil)); err != nil {
			return err
		}
		done += len(lines)
	}
	return nil
}
