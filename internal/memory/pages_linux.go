package memory

import (
	"golang.org/x/sys/unix"
)

// useHugePages spares the kernel a fault for every 4 KiB, which takes longer than filling them with pixels.
func useHugePages(data []byte) {
	_ = unix.Madvise(data, unix.MADV_HUGEPAGE) // it is only a hint
}
