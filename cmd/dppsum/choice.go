package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few names.
type choice[T ~string] struct {
	target *T
	names  []string
}

// choiceFlag adds a flag with completion of its values. The default is what
// target holds.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, values ...T) {
	c := choice[T]{target: target}
	for _, value := range values {
		c.names = append(c.names, string(value))
	}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(c.names, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.names, cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) String() string { return string(*c.target) }
func (c choice[T]) Type() string   { return "name" }

func (c choice[T]) Set(name string) error {
	if !slices.Contains(c.names, name) {
		return fmt.Errorf("choose from %s", strings.Join(c.names, ", "))
	}
	*c.target = T(name)
	return nil
}
