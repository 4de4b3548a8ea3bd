package main

import (
	"bufio"
	"math"

	"github.com/spf13/cobra"

	"dppsum/internal/rerank"
)

// feedFlags are the flags that rerank and rerank fit share.
type feedFlags struct {
	field    rerank.Field
	encoding string
	window   int
}

func (f *feedFlags) register(cmd *cobra.Command) {
	f.field = rerank.Auto
	choiceFlag(cmd, &f.field, "field", "key by which items are compared", rerank.Auto, rerank.Vector, rerank.Tags, rerank.Text)
	encodingFlag(cmd, &f.encoding)
	cmd.Flags().IntVar(&f.window, "window", rerank.DefaultWindow, "keep each run of `W` items diverse")
}

func newRerankCommand() *cobra.Command {
	var in feedFlags
	var opts rerank.Options
	var modelPath string
	cmd := &cobra.Command{
		Use:   "rerank [FILE]",
		Short: "Order a feed so that good items come first and similar ones stand apart",
		Long: `Reads JSON Lines items, each with a "score" (higher is better, on any scale) and
one of "text", "tags" or "vector", and prints the same lines in a new order.`,
		Example: `  dppsum rerank feed.jsonl
  cat passages.jsonl | dppsum rerank -k 8 --diversity 0.3
  dppsum rerank feed.jsonl --model feed-model.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case opts.Count < 0:
				return usagef("-k must not be negative")
			case in.window < 1:
				return usagef("--window must be at least 1")
			case !(opts.Diversity >= 0 && opts.Diversity <= 1):
				return usagef("--diversity must be from 0 to 1")
			}
			if !cmd.Flags().Changed("size") {
				opts.Count = math.MaxInt
			}
			if cmd.Flags().Changed("window") {
				opts.Window = in.window
			}
			if cmd.Flags().Changed("model") {
				if opts.Model, err = rerank.LoadModel(modelPath); err != nil {
					return err
				}
				if in.field == rerank.Auto {
					in.field = opts.Model.Field
				}
			}
			return rerankFeed(cmd, args, in, opts)
		},
	}
	in.register(cmd)
	cmd.Flags().IntVarP(&opts.Count, "size", "k", 0, "print only the first `N` items (default all)")
	cmd.Flags().Float64Var(&opts.Diversity, "diversity", rerank.DefaultDiversity, "`share` from 0, score order, to 1, diversity alone")
	cmd.Flags().StringVar(&modelPath, "model", "", "use the kernel, field and window that 'rerank fit' saved in `file`")
	cmd.AddCommand(newRerankFitCommand())
	return cmd
}

func rerankFeed(cmd *cobra.Command, args []string, in feedFlags, opts rerank.Options) error {
	file, name, err := openArgument(cmd, args)
	if err != nil {
		return err
	}
	defer file.Close()
	feed, lines, err := rerank.ReadFeed(name, file, in.encoding, in.field)
	if err != nil {
		return err
	}
	order, err := feed.Order(opts)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	for _, i := range order {
		_, _ = out.WriteString(lines[i]) // Flush returns the first error
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}
