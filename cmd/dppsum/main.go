// Command dppsum summarizes text, samples diverse subsets, re-ranks feeds and
// finds topics with determinantal point processes.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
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
	root := newRootCommand(args...)
	root.SetArgs(args)
	// Whatever fails before a command's RunE starts is a fault in its usage.
	started := false
	beforeRun(root, func(cmd *cobra.Command) error {
		started = true
		startCollector(cmd)
		return checkRepeats(cmd, args)
	})
	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case isClosedPipe(err):
		return 141 // as a shell reports SIGPIPE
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

// isClosedPipe is for Windows. Elsewhere a write to a closed standard output
// never returns: SIGPIPE ends the process, quietly, as it does any Unix tool.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// beforeRun has every command call start first. Cobra's own hooks come before its checks of flags.
func beforeRun(cmd *cobra.Command, start func(*cobra.Command) error) {
	runE := cmd.RunE
	if runE != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := start(cmd); err != nil {
				return err
			}
			return runE(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		beforeRun(child, start)
	}
}
