package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"dppsum/internal/budget"
	"dppsum/internal/infer"
	"dppsum/internal/model"
	"dppsum/internal/textproc"
)

// budgetFlags adds the six budgets, of which a command line may give one.
func budgetFlags(cmd *cobra.Command, target *budget.Budget) {
	for unit, usage := range map[budget.Unit]string{
		budget.Chars:     "at most `N` characters, line breaks included (default 665)",
		budget.Bytes:     "at most `N` bytes of UTF-8",
		budget.Words:     "at most `N` words",
		budget.Sentences: "at most `N` sentences",
		budget.Tokens:    "at most `N` tokens of a language model",
		budget.Ratio:     "at most this share `R` of the input's characters, such as 0.2",
	} {
		cmd.Flags().Var(budgetValue{target, unit}, string(unit), usage)
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(string(unit), cobra.NoFileCompletions))
	}
	choiceFlag(cmd, &target.Tokenizer, "tokenizer", "vocabulary in which tokens are counted, by default the first", budget.O200kBase, budget.Cl100kBase)
}

// hasBudgetFlag reports whether the command line gave a budget.
func hasBudgetFlag(cmd *cobra.Command) (given bool) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		_, isBudget := flag.Value.(budgetValue)
		given = given || isBudget
	})
	return given
}

type budgetValue struct {
	target *budget.Budget
	unit   budget.Unit
}

func (b budgetValue) String() string { return "" }
func (b budgetValue) Type() string   { return "number" }

func (b budgetValue) Set(text string) error {
	amount, err := strconv.ParseFloat(text, 64)
	isValid := err == nil && budget.Budget{Unit: b.unit, Amount: amount}.Valid()
	switch {
	case b.target.Unit != "" && b.target.Unit != b.unit:
		return errors.New("--" + string(b.target.Unit) + " is set too; give one budget")
	case !isValid && b.unit == budget.Ratio:
		return errors.New("give a number above 0 and at most 1")
	case !isValid:
		return errors.New("give a whole number above 0")
	}
	b.target.Unit, b.target.Amount = b.unit, amount
	return nil
}

// textFlags adds --lang and --splitter.
func textFlags(cmd *cobra.Command, options *textproc.Options) {
	options.Splitter = textproc.Rules
	choiceFlag(cmd, &options.Splitter, "splitter", "how sentences are found", textproc.Rules, textproc.Punkt, textproc.Lines)
	cmd.Flags().Func("lang", "language `code`, such as en or fr (default: detected)", func(code string) (err error) {
		options.Language, err = textproc.ParseLanguage(code)
		return err
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(textproc.Languages(), cobra.ShellCompDirectiveNoFileComp)))
}

func similarityFlag(cmd *cobra.Command, name *string) {
	choiceFlag(cmd, name, "similarity", "vectors by which sentences repel each other, in place of the model's", model.Similarities()...)
}

// summaryFlags are the flags of the commands that make summaries.
type summaryFlags struct {
	request   infer.Request
	modelPath string // for model.Load; "" is the built-in model
}

func (s *summaryFlags) register(cmd *cobra.Command) {
	s.registerRequest(cmd)
	cmd.Flags().StringVar(&s.modelPath, "model", "", "model `file` from 'dppsum train' (default: the built-in model)")
}

// registerRequest adds all but --model.
func (s *summaryFlags) registerRequest(cmd *cobra.Command) {
	budgetFlags(cmd, &s.request.Budget)
	textFlags(cmd, &s.request.Text)
	similarityFlag(cmd, &s.request.Similarity)
	s.request.Decoder = infer.Refine
	choiceFlag(cmd, &s.request.Decoder, "decode", "how sentences are chosen", infer.Refine, infer.Greedy, infer.Literal, infer.MBR, infer.Sample)
	cmd.Flags().Uint64Var(&s.request.Seed, "seed", 1, "seed of the random draws")
}
