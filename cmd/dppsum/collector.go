package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// How many bytes the heap may grow by between collections. One job keeps most of what it
// allocates, so an early collection is wasted. Many small jobs keep almost nothing.
const oneJobHeadroom, manyJobsHeadroom = 30 << 20, 14 << 20

// startCollector paces the garbage collector for a command, unless the user does.
func startCollector(cmd *cobra.Command) {
	switch {
	case os.Getenv("GOGC") != "", os.Getenv("GOMEMLIMIT") != "":
	case cmd.Flags().Changed("each"), cmd.Flags().Changed("batch"):
		paceCollector(0, manyJobsHeadroom)
	default:
		paceCollector(0, oneJobHeadroom)
	}
}

// paceCollector lets the heap grow by a fixed amount or by a share of what is
// live, whichever is more. Go's default, to double from 4 MB, would collect during
// the shortest run, all the time in a batch, and too late for a large input.
func paceCollector(live, headroom uint64) {
	const (
		leastPercent = 33
		smallestHeap = 4 << 20 // the runtime scales this by the percentage too
	)
	percent := max(leastPercent, 100*headroom/max(live, smallestHeap))
	debug.SetGCPercent(int(percent))
	// The cleanup of a throwaway object runs after the next collection.
	runtime.AddCleanup(new(*byte), func(percent uint64) {
		var stats runtime.MemStats // runtime/metrics would add to every start
		runtime.ReadMemStats(&stats)
		paceCollector(100*stats.NextGC/(100+percent), headroom)
	}, percent)
}
