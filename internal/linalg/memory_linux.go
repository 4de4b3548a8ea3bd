package linalg

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate asks for huge pages behind a large slice. Faulting in small pages
// makes a whole "kernel sample" run 15% to 40% slower.
func allocate(n int) []float64 {
	const hugePage = 2 << 20
	data := make([]float64, n)
	if 8*n >= 2*hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), 8*n), unix.MADV_HUGEPAGE) // only advice
	}
	return data
}
