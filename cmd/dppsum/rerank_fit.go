package main

import (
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
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if opts.Window = in.window; in.window < 1 || in.window > rerank.MaxWindow {
				return usagef("--window must be from 1 to %d", rerank.MaxWindow)
			}
			defer noteInterrupt(cmd)()
			if err := checkOutput(output, args[0]); err != nil {
				return err
			}
			file, name, err := openArgument(cmd, args)
			if err != nil {
				return err
			}
			defer file.Close()
			sessions, err := rerank.ReadLog(name, file, in.encoding, in.field)
			if err != nil {
				return err
			}
			model, err := rerank.Fit(sessions, opts)
			progress("")
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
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
