package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"dppsum/internal/rerank"
	"dppsum/internal/source"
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

// read opens the one file in args, or standard input, for use.
func (f *feedFlags) read(cmd *cobra.Command, args []string, use func(rerank.Input) error) error {
	file, name, err := openArgument(cmd, args)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(rerank.Input{Reader: file, Name: name, Encoding: f.encoding, Field: f.field})
}

type rerankCommand struct {
	feedFlags
	opts      rerank.Options
	modelPath string
	seenPaths []string
	batch     bool
}

func newRerankCommand() *cobra.Command {
	var r rerankCommand
	cmd := &cobra.Command{
		Use:   "rerank [FILE]",
		Short: "Order a feed so that good items come first and similar ones stand apart",
		Long: `Reads JSON Lines items, each with a "score" (higher is better, on any scale) and
one of "text", "tags" or "vector", and prints the same lines in a new order.`,
		Example: `  dppsum rerank feed.jsonl
  cat passages.jsonl | dppsum rerank -k 8 --diversity 0.7
  dppsum rerank feed.jsonl -k 10 --seen first-page.jsonl
  dppsum rerank --batch feeds.jsonl --model feed-model.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: r.run,
	}
	r.register(cmd)
	flags := cmd.Flags()
	flags.IntVarP(&r.opts.Count, "size", "k", 0, "print only the first `N` items (default all)")
	flags.Float64Var(&r.opts.Diversity, "diversity", rerank.DefaultDiversity, "`share` from 0, score order, to 1, diversity alone")
	flags.StringVar(&r.modelPath, "model", "", "use the kernel, field and window that 'rerank fit' saved in `file`")
	flags.StringArrayVar(&r.seenPaths, "seen", nil, "leave out the items or ids in `file`, and move items like them down; may be repeated")
	flags.BoolVar(&r.batch, "batch", false, `order a whole feed on each line: {"items": [...]}`)
	cmd.AddCommand(newRerankFitCommand())
	return cmd
}

func (r *rerankCommand) run(cmd *cobra.Command, args []string) error {
	switch {
	case r.opts.Count < 0:
		return usagef("-k must not be negative")
	case r.window < 1:
		return usagef("--window must be at least 1")
	case !(r.opts.Diversity >= 0 && r.opts.Diversity <= 1):
		return usagef("--diversity must be from 0 to 1")
	case slices.Contains(r.seenPaths, source.Stdin) && (len(args) == 0 || args[0] == source.Stdin):
		return usagef("the feed and --seen cannot both be standard input")
	}
	if err := r.settleOptions(cmd); err != nil {
		return err
	}
	var seen rerank.Seen
	for _, path := range r.seenPaths {
		err := r.read(cmd, []string{path}, func(in rerank.Input) error {
			more, err := rerank.ReadSeen(in)
			seen = append(seen, more...)
			return err
		})
		if err != nil {
			return err
		}
	}
	return r.read(cmd, args, func(in rerank.Input) error {
		if r.batch {
			return rerankBatch(cmd, in, seen, r.opts)
		}
		return rerankFeed(cmd, in, seen, r.opts)
	})
}

// settleOptions fills in what the flags left to the defaults or to the model.
func (r *rerankCommand) settleOptions(cmd *cobra.Command) (err error) {
	if !cmd.Flags().Changed("size") {
		r.opts.Count = math.MaxInt
	}
	if cmd.Flags().Changed("window") {
		r.opts.Window = r.window
	}
	if !cmd.Flags().Changed("model") {
		return nil
	}
	r.opts.Model, err = rerank.LoadModel(r.modelPath)
	if err == nil && r.field == rerank.Auto {
		r.field = r.opts.Model.Field
	}
	return err
}

func rerankFeed(cmd *cobra.Command, in rerank.Input, seen rerank.Seen, opts rerank.Options) error {
	feed, lines, err := rerank.ReadFeed(in, seen)
	if errors.Is(err, rerank.ErrWholeFeed) {
		return fmt.Errorf("%w; use --batch", err)
	}
	if err != nil {
		return err
	}
	order, err := feed.Order(opts)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	for _, i := range order {
		_, _ = out.Write(lines[i]) // Flush returns the first error
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

func rerankBatch(cmd *cobra.Command, in rerank.Input, seen rerank.Seen, opts rerank.Options) (outcome error) {
	for answer := range rerank.Batch(in, seen, opts) {
		if answer.Err != nil {
			notef(cmd, "%v", answer.Err)
			outcome = errReported
		}
		if _, err := cmd.OutOrStdout().Write(answer.Line); err != nil {
			return err
		}
	}
	return outcome
}
