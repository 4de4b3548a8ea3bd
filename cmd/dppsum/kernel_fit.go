package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/dpp/learn"
	"dppsum/internal/itemset"
	"dppsum/internal/linalg"
	"dppsum/internal/matrixfile"
	"dppsum/internal/source"
)

type kernelFit struct {
	learn.Options
	form           dpp.Form
	points, output string
	encoding       string
	names          bool
}

func newKernelFitCommand() *cobra.Command {
	f := kernelFit{Options: learn.Options{Method: learn.LBFGS, Empties: learn.GuessEmpties, Progress: progress}, form: dpp.Likelihood}
	cmd := &cobra.Command{
		Use:   "fit SUBSETS",
		Short: "Learn a kernel from observed subsets",
		Long: `Reads a subset a line, as the items' numbers or names, and writes the kernel that
they came from. It reports the log-likelihood of held-out subsets beside that of
independent items: on standard output with -o, otherwise on standard error.`,
		Example: `  dppsum kernel fit baskets.txt -o L.npy
  dppsum kernel fit films.csv --rank 10 -o L.npy
  dppsum kernel fit plots.txt --method gaussian --points sites.csv -o L.npy`,
		Args: fileArguments(1, "no subsets: name a file with a subset on each line"),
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
	choiceFlag(cmd, &f.Method, "method", "what to learn", learn.LBFGS, learn.Picard, learn.EM, learn.Gaussian, learn.GaussianQuality, learn.Polynomial)
	cmd.Flag("method").DefValue = "lbfgs, but gaussian with --points"
	choiceFlag(cmd, &f.form, "as", "form of the matrix to write", dpp.Likelihood, dpp.Marginal, dpp.Features, dpp.LowRank)
	cmd.Flag("as").DefValue = fmt.Sprintf("likelihood, but low-rank above %d items", learn.MaxFullItems)
	choiceFlag(cmd, &f.Empties, "empty", "whether empty subsets were recorded, or the fit is given a non-empty one", learn.GuessEmpties, learn.KeepEmpties, learn.DropEmpties)
	flags.IntVar(&f.Rank, "rank", 0, "learn a diagonal plus a kernel of rank `R`, in time linear in the items (default a full kernel)")
	flags.BoolVar(&f.names, "names", false, "take the items as names even if they are numbers, such as product codes")
	matrixOutputFlag(cmd, &f.output)
	flags.IntVar(&f.Items, "items", 0, "there are `N` items (default one more than the highest number)")
	flags.IntVar(&f.Steps, "steps", 1000, "stop lbfgs, picard or em after `N` steps")
	flags.BoolVar(&f.NoShrink, "no-shrink", false, "do not shrink the kernel toward independent items")
	flags.StringVar(&f.points, "points", "", "matrix `file` with a row of coordinates for each item")
	flags.IntVar(&f.Degree, "degree", 0, "degree `D` of the polynomial (default the likeliest)")
	flags.IntVarP(&f.Draws, "count", "n", 1000, "take the intervals from `N` Metropolis draws; 0 for none")
	flags.Uint64Var(&f.Seed, "seed", 1, "seed of the held-out split and of the draws")
	encodingFlag(cmd, &f.encoding)
	return cmd
}

func (f *kernelFit) checkUsage() error {
	parametric := f.Method.NeedsPoints()
	switch {
	case f.Rank < 0 || f.Rank > learn.MaxRank:
		return usagef("--rank must be from 1 to %d", learn.MaxRank)
	case f.Rank > 0 && f.Method != learn.LBFGS:
		return usagef("--rank needs --method lbfgs, and no --points")
	case f.Rank == 0 && f.form == dpp.LowRank:
		return usagef("--as low-rank needs --rank")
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
	if err := cmp.Or(checkStdinOnce(path, f.points), checkMatrixOutput(f.output, false, path, f.points)); err != nil {
		return err
	}
	var points matrixfile.Dense
	if f.points != "" {
		points, err = readMatrix(cmd, f.points, matrixfile.Options{Encoding: f.encoding})
		if err != nil {
			return err
		}
		f.Points = points.Matrix
	}
	subsets, err := source.Parse(path, f.encoding, func(text string) (itemset.Subsets, error) { return f.parse(text, points.Labels) })
	if err != nil {
		return err
	}
	if subsets.Note != "" {
		notef(cmd, "%s: %s", source.Entry{Path: path}.Name(), subsets.Note)
	}
	if err := checkMatrixOutput(f.output, subsets.Names != nil, path, f.points); err != nil {
		return err
	}
	result, err := f.fit(subsets)
	if err != nil {
		return fmt.Errorf("%s: %w", source.Entry{Path: path}.Name(), err)
	}
	if !cmd.Flags().Changed("as") && result.Kernel.Rows > learn.MaxFullItems {
		f.form = dpp.LowRank
		notef(cmd, "the kernel is written as its diagonal part and its factor; read it with --as low-rank")
	}
	kernel, err := inForm(result, f.form)
	if err != nil {
		return err
	}
	if err := writeMatrix(cmd, kernel, subsets.Names, f.output); err != nil {
		return err
	}
	return result.WriteReport(reportWriter(cmd, f.output))
}

// parse reads the subsets. With --points, their names are the labels of the points.
func (f *kernelFit) parse(text string, labels []string) (itemset.Subsets, error) {
	subsets, err := itemset.ParseSubsets(text, f.names)
	switch {
	case errors.Is(err, itemset.ErrNotNumbers):
		return subsets, fmt.Errorf("%w; if they are names or codes, use --names", err)
	case err != nil || subsets.Names == nil:
		return subsets, err
	case f.Items != 0:
		return subsets, errors.New("the items have names, so leave out --items")
	case f.points == "":
		return subsets, nil
	case labels == nil:
		return subsets, fmt.Errorf("the items have names, so %s needs them in its first column", f.points)
	}
	return subsets.NumberedAs(labels)
}

func (f *kernelFit) fit(subsets itemset.Subsets) (*learn.Result, error) {
	defer progress("")
	result, err := learn.Fit(subsets.Sets, f.Options)
	switch {
	case !errors.Is(err, learn.ErrTooManyItems) || f.points != "":
		return result, err
	case subsets.Names == nil:
		return nil, fmt.Errorf("%w; use --rank, or --names if the numbers are codes with gaps", err)
	}
	return nil, fmt.Errorf("%w; use --rank", err)
}

func inForm(result *learn.Result, form dpp.Form) (linalg.Matrix, error) {
	if form == result.Form {
		return result.Kernel, nil
	}
	p, err := dpp.New(result.Kernel.Clone(), result.Form)
	if err != nil {
		return linalg.Matrix{}, err
	}
	return p.Matrix(form)
}
