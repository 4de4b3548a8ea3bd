// Package memory makes large slices with few page faults.
package memory

import "unsafe"

// leastAdvised is half of a huge page. Slices that lie side by side can share one.
const leastAdvised = 1 << 20

// Make is make([]T, n), but asks for huge pages behind a large slice. Faulting
// in small pages makes a whole run on a large input 10% to 40% slower.
func Make[T any](n int) []T {
	values := make([]T, n)
	size := n * int(unsafe.Sizeof(values[0]))
	if size >= leastAdvised {
		askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values
}

// Table is Make for a slice that is read before it is written, as counts are. A fresh
// page that is first read and then written faults twice, so this writes to each page.
func Table[T any](n int) []T {
	const pageBytes = 4096
	var zero T
	values := Make[T](n)
	for i := 0; i < n; i += max(1, pageBytes/int(unsafe.Sizeof(zero))) {
		values[i] = zero
	}
	return values
}

// Grow returns a copy of values with room for exactly n more.
func Grow[T any](values []T, n int) []T {
	return append(Make[T](len(values) + n)[:0], values...)
}
