// Command dppsum summarizes text, samples diverse subsets, re-ranks feeds and
// finds topics with determinantal point processes.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector(0)
	}
	os.Exit(run(os.Args[1:]))
}

// paceCollector lets the heap grow by a fixed amount or by a share of what is
// live, whichever is more. Go's default, to double from 4 MB, would collect during
// the shortest run, all the time in a batch, and too late for a large input.
func paceCollector(live uint64) {
	const (
		headroom     = 30 << 20
		leastPercent = 33
		smallestHeap = 4 << 20 // the runtime scales this by the percentage too
	)
	percent := max(leastPercent, 100*headroom/max(live, smallestHeap))
	debug.SetGCPercent(int(percent))
	// The cleanup of a throwaway object runs after the next collection.
	runtime.AddCleanup(new(*byte), func(percent uint64) {
		var stats runtime.MemStats // runtime/metrics would add to every start
		runtime.ReadMemStats(&stats)
		paceCollector(100 * stats.NextGC / (100 + percent))
	}, percent)
}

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
	beforeRun(root, func(cmd *cobra.Command) error {
		started = true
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
