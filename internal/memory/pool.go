package memory

import "sync"

// Pool keeps large working slices from one job to the next, on any core. A reused
// slice is still in the processor's cache, and makes no work for the garbage collector.
type Pool[T any] struct{ spare sync.Pool }

// Get returns n zero values.
func (p *Pool[T]) Get(n int) []T {
	spare, _ := p.spare.Get().(*[]T)
	if spare == nil || cap(*spare) < n {
		return make([]T, n)
	}
	values := (*spare)[:n]
	clear(values)
	return values
}

// Put takes a slice that nothing uses any more.
func (p *Pool[T]) Put(values []T) { p.spare.Put(&values) }
