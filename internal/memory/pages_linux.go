package memory

import "golang.org/x/sys/unix"

func askForHugePages(data []byte) {
	_ = unix.Madvise(data, unix.MADV_HUGEPAGE) // only advice
}
