package main

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/source"
	"dppsum/internal/topics"
)

// check refuses a command line that has a bad value, or a flag that would do nothing.
func (t *topicsCommand) check(cmd *cobra.Command, paths []string) error {
	if err := checkTopicsFlags(cmd); err != nil {
		return err
	}
	given, o := cmd.Flags().Changed, t.options
	stdinUses := slices.DeleteFunc(t.inputPaths(paths), func(path string) bool { return path != source.Stdin })
	searches := given("query") || given("queries")
	switch {
	case given("themes") && (o.K < 1 || o.K > topics.MaxTopics):
		return usagef("-k must be from 1 to %d", topics.MaxTopics)
	case o.Words < 1:
		return usagef("--top must be at least 1")
	case given("lambda") && (!(o.Lambda > 0) || math.IsInf(o.Lambda, 0)):
		return usagef("--lambda must be a number above 0")
	case given("lambda") && !topics.Penalized(o.Method):
		return usagef("%s has no penalty for --lambda to weigh", o.Method)
	case t.matrix == "" && t.vocabulary != "":
		return usagef("--vocabulary needs --matrix")
	case t.matrix != "" && len(paths) > 0:
		return usagef("give --matrix or paths, not both")
	case searches && t.format == "html":
		return usagef("a search has no page; choose --format text, json or csv")
	case len(stdinUses) > 1:
		return usagef("standard input can be read only once; name a file for the rest")
	}
	for _, path := range paths {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".mtx") {
			return usagef("%s is a matrix; give it as --matrix %[1]s", path)
		}
	}
	return nil
}

// checkTopicsFlags refuses empty values, and flags that do not go together.
func checkTopicsFlags(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, name := range []string{"query", "queries", "model", "output", "stop-words"} {
		if given(name) && strings.TrimSpace(cmd.Flags().Lookup(name).Value.String()) == "" {
			return usagef("--%s is empty", name)
		}
	}
	for _, rule := range []struct{ flag, excludes, reason string }{
		{"matrix", "by lines field where group input-format lang splitter stop-words query queries", "is for text, not for --matrix"},
		{"model", "themes method lambda seed lang stop-words vocabulary output", "is for finding themes, and --model has them already"},
		{"query", "queries group", "does not go with --query"},
		{"queries", "group", "does not go with --queries"},
	} {
		for name := range strings.FieldsSeq(rule.excludes) {
			if given(rule.flag) && given(name) {
				return usagef("--%s %s", name, rule.reason)
			}
		}
	}
	return nil
}
