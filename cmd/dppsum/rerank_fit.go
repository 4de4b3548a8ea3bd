package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"dppsum/internal/modelfile"
	"dppsum/internal/rerank"
)

func newRerankFitCommand() *cobra.Command {
	var in feedFlags
	var output string
	opts := rerank.FitOptions{Method: rerank.Grid, Progress: progress}
	cmd := &cobra.Command{
		Use:   "fit LOG -o MODEL",
		Short: "Learn how to order feeds from a log of clicks",
		Long: `Each line of the log is a feed that was shown:

  {"items": [{"score": 0.9, "tags": ["jazz"], "clicked": true}, {"score": 0.7, "tags": ["folk"]}]}

A fifth of the feeds is held out, and the gain over score order on them is printed.`,
		Example: `  dppsum rerank fit clicks.jsonl -o feed-model.json
  dppsum rerank fit clicks.jsonl --method deep -o feed-model.json`,
		Args: fileArguments(1, "no log: name a file with a feed on each line"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Window = in.window
			if in.window < 1 || in.window > rerank.MaxWindow {
				return usagef("--window must be from 1 to %d", rerank.MaxWindow)
			}
			defer noteInterrupt(cmd)()
			if err := checkOutput(output, args[0]); err != nil {
				return err
			}
			var model *rerank.Model
			err := in.read(cmd, args, func(log rerank.Input) (err error) {
				model, err = fitLog(log, opts)
				return err
			})
			if err != nil {
				return err
			}
			if err := modelfile.Write(output, model); err != nil {
				return err
			}
			return model.WriteReport(reportWriter(cmd, output))
		},
	}
	in.register(cmd)
	choiceFlag(cmd, &opts.Method, "method", "what to learn", rerank.Grid, rerank.Gramian)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the model to `file`")
	cmd.Flags().Uint64Var(&opts.Seed, "seed", 1, "seed of the held-out split and of the starting weights")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func fitLog(log rerank.Input, opts rerank.FitOptions) (*rerank.Model, error) {
	sessions, err := rerank.ReadLog(log)
	if errors.Is(err, rerank.ErrMixedFields) {
		return nil, fmt.Errorf("%w; choose with --field", err)
	}
	if err != nil {
		return nil, err
	}
	defer progress("")
	model, err := rerank.Fit(sessions, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", log.Name, err)
	}
	return model, nil
}
