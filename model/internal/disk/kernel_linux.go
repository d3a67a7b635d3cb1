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

// StartWriting asks for a part of a file to go to the disk now. It is only a hint: a sync must follow, and reports any failure.
func StartWriting(file *os.File, start, size int64) {
	_ = unix.SyncFileRange(int(file.Fd()), start, size, unix.SYNC_FILE_RANGE_WRITE)
}
