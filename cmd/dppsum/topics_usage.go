package main

import (
	"math"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/topics"
)

// check refuses a command line that has a bad value, or a flag that would do nothing.
func (t *topicsCommand) check(cmd *cobra.Command, paths []string) error {
	if err := checkTopicsFlags(cmd); err != nil {
		return err
	}
	given, o := cmd.Flags().Changed, t.options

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

	case isNPY(t.matrix):
		return usagef("--matrix reads Matrix Market, not .npy; scipy.io.mmwrite writes it")
	}
	for _, path := range paths {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".mtx") {
			return usagef("%s is a matrix; give it as --matrix %[1]s", path)
		}
	}
	return checkStdinOnce(t.inputPaths(paths)...)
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
