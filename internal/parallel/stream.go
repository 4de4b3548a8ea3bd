package parallel

import (
	"iter"
	"runtime"
)

// Stream maps items on all cores and yields the results in the items' order,
// each as soon as it is ready. Only a few items per core are held at once.
func Stream[In, Out any](items iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	type job struct {
		item   In
		result chan Out
	}
	return func(yield func(Out) bool) {
		workers := runtime.GOMAXPROCS(0)
		jobs, pending := make(chan job, 2*workers), make(chan chan Out, 4*workers)
		stopped := make(chan struct{})
		defer close(stopped)
		for range workers {
			go func() {
				for j := range jobs {
					j.result <- work(j.item)
				}
			}()
		}
		go func() {
			defer close(jobs)
			defer close(pending)
			for item := range items {
				j := job{item, make(chan Out, 1)}
				select {
				case pending <- j.result:
					jobs <- j
				case <-stopped:
					return
				}
			}
		}()
		for result := range pending {
			if !yield(<-result) {
				return
			}
		}
	}
}
