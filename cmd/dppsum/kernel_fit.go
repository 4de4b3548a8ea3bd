package main

import (
	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/dpp/learn"
	"dppsum/internal/matrixfile"
	"dppsum/internal/source"
)

type kernelFit struct {
	learn.Options
	form           dpp.Form
	points, output string
}

func newKernelFitCommand() *cobra.Command {
	f := kernelFit{Options: learn.Options{Method: learn.Picard, Progress: progress}, form: dpp.Likelihood}
	cmd := &cobra.Command{
		Use:   "fit SUBSETS",
		Short: "Learn a kernel from observed subsets",
		Long: `Reads a subset a line, as 'kernel sample' prints them, and writes the kernel that
they came from. It reports the log-likelihood of held-out subsets beside that of
independent items: on standard output with -o, otherwise on standard error.`,
		Example: `  dppsum kernel fit baskets.txt -o L.npy
  dppsum kernel fit baskets.txt --method em --items 80 > L.txt
  dppsum kernel fit plots.txt --method gaussian --points sites.csv -o L.npy`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.points != "" && !cmd.Flags().Changed("method") {
				f.Method = learn.Gaussian
			}
			if err := f.checkUsage(); err != nil {
				return err
			}
			return f.run(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	choiceFlag(cmd, &f.Method, "method", "what to learn", learn.Picard, learn.EM, learn.Gaussian, learn.GaussianQuality, learn.Polynomial)
	cmd.Flag("method").DefValue = "picard, but gaussian with --points"
	choiceFlag(cmd, &f.form, "as", "form of the matrix to write", dpp.Likelihood, dpp.Marginal, dpp.Features)
	matrixOutputFlag(cmd, &f.output)
	flags.IntVar(&f.Items, "items", 0, "there are `N` items (default one more than the highest number)")
	flags.IntVar(&f.Steps, "steps", 1000, "stop picard or em after `N` steps")
	flags.BoolVar(&f.NoShrink, "no-shrink", false, "do not shrink a full kernel toward independent items")
	flags.StringVar(&f.points, "points", "", "matrix `file` with a row of coordinates for each item")
	flags.IntVar(&f.Degree, "degree", 0, "degree `D` of the polynomial (default the likeliest)")
	flags.IntVarP(&f.Draws, "count", "n", 1000, "take the intervals from `N` Metropolis draws; 0 for none")
	flags.Uint64Var(&f.Seed, "seed", 1, "seed of the held-out split and of the draws")
	return cmd
}

func (f *kernelFit) checkUsage() error {
	switch parametric := f.Method.NeedsPoints(); {
	case parametric && f.points == "":
		return usagef("--method %s needs --points, a matrix with a row of coordinates for each item", f.Method)
	case !parametric && f.points != "":
		return usagef("--method %s learns every entry and reads no --points", f.Method)
	case parametric && f.Items != 0:
		return usagef("the rows of --points are the items; leave out --items")
	case f.Degree != 0 && f.Method != learn.Polynomial:
		return usagef("--degree needs --method polynomial")
	case f.Degree < 0 || f.Degree > learn.MaxDegree:
		return usagef("--degree must be from 1 to %d", learn.MaxDegree)
	case f.Items < 0 || f.Draws < 0 || f.Steps < 1:
		return usagef("--items and -n must not be negative, and --steps must be at least 1")
	}
	return nil
}

func (f *kernelFit) run(cmd *cobra.Command, path string) (err error) {
	defer noteInterrupt(cmd)()
	if err := checkOutput(f.output, path, f.points); err != nil {
		return err
	}
	if f.points != "" {
		if f.Points, err = readMatrix(cmd, f.points, matrixfile.Options{}); err != nil {
			return err
		}
	}
	result, err := source.Parse(path, "", func(text string) (*learn.Result, error) {
		subsets, err := learn.ParseSubsets(text)
		if err != nil {
			return nil, err
		}
		defer progress("")
		return learn.Fit(subsets, f.Options)
	})
	if err != nil {
		return err
	}
	kernel := result.Kernel
	if f.form != dpp.Likelihood {
		p, err := dpp.New(kernel.Clone(), dpp.Likelihood)
		if err == nil {
			kernel, err = p.Matrix(f.form)
		}
		if err != nil {
			return err
		}
	}
	if err := writeMatrix(cmd, kernel, f.output); err != nil {
		return err
	}
	return result.WriteReport(reportWriter(cmd, f.output))
}
