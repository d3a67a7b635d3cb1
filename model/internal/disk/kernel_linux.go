package disk

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func touched(info fs.FileInfo) int64 {
	if stat, onDisk := info.Sys().(*syscall.Stat_t); onDisk {
		return stat.Ctim.Nano()
	}
	return 0
}

// StartWriting asks the kernel to start writing part of a file to disk. It is only a hint: a sync must follow, and reports errors.
func StartWriting(file *os.File, start, size int64) {
	_ = unix.SyncFileRange(int(file.Fd()), start, size, unix.SYNC_FILE_RANGE_WRITE)
}
