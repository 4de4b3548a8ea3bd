// Command dppsum summarizes text, samples diverse subsets, re-ranks feeds and
// finds topics with determinantal point processes.
package main

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/spf13/cobra"
)

func main() { os.Exit(run(os.Args[1:])) }

// usageError marks a mistake in the command line, as opposed to the input.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a run with exit code 1 after its faults were printed as they came.
var errReported = errors.New("faults were reported")

func run(args []string) int {
	root := newRootCommand()
	root.SetArgs(args)
	// Whatever fails before a command's RunE starts is a fault in its usage.
	started := false
	markStart(root, &started)
	cmd, err := root.ExecuteC()
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, errReported):
		return 1
	case !started, errors.As(err, &usageError{}):
		notef(cmd, "%v\nRun '%s --help' for usage.", err, cmd.CommandPath())
		return 2
	default:
		notef(cmd, "%v", err)
		return 1
	}
}

func markStart(cmd *cobra.Command, started *bool) {
	if runE := cmd.RunE; runE != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return runE(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		markStart(child, started)
	}
}
