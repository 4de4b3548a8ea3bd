package linalg

import "golang.org/x/sys/unix"

// allocate asks for huge pages behind a large slice. Faulting in small pages
// takes longer than most things that are done with a matrix.
func allocate(n int) []float64 {
	const hugePage = 2 << 20
	data := make([]float64, n)
	if 8*n >= 2*hugePage {
		_ = unix.Madvise(bytesOf(data), unix.MADV_HUGEPAGE) // only advice
	}
	return data
}
