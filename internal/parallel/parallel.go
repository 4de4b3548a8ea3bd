// Package parallel spreads independent work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n and returns when all are done. Results
// are the same on any number of cores provided that each call writes only to
// its own slot and that n does not depend on the core count.
func For(n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	workers := min(n, runtime.GOMAXPROCS(0))
	for range workers - 1 {
		helpers.Go(drain)
	}
	if workers > 1 {
		runtime.Gosched() // an idle core waits 0.1 ms before it takes the newest goroutine from a busy one
	}
	drain()
	helpers.Wait()
}

// Chunks calls work on consecutive ranges of at most size indexes that cover [0, n).
func Chunks(n, size int, work func(from, to int)) {
	For((n+size-1)/size, func(i int) { work(i*size, min(n, (i+1)*size)) })
}

// Map returns work(item) for each item, or the error of the earliest that fails.
func Map[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	results, errs := make([]Out, len(items)), make([]error, len(items))
	For(len(items), func(i int) { results[i], errs[i] = work(items[i]) })
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
