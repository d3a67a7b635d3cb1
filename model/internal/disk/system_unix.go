//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// FreeSpace returns the bytes that can still be written in dir.
func FreeSpace(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail * uint64(stat.Bsize)), err
}

// Writable returns an error if no file can be created in dir. It creates nothing.
func Writable(dir string) error { return unix.Access(dir, unix.W_OK) }

// Sync flushes a file, or a folder's entries, to disk, so that they survive a power cut.
func Sync(path string) error {
	handle, err := os.Open(path)
	if err != nil {
		return err
	}
	defer handle.Close()
	// Some network and FUSE file systems cannot sync a folder.
	if err := handle.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// Full reports whether err means that the disk has no room.
func Full(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// InUse reports whether err means that another program holds the file.
func InUse(err error) bool { return errors.Is(err, unix.EBUSY) || errors.Is(err, unix.ETXTBSY) }

// CopyAccess gives a new file the owner and permissions of an old file. It ignores errors, since only root can change the
// owner and FAT has no permissions.
func CopyAccess(path string, old fs.FileInfo) {
	stat := old.Sys().(*syscall.Stat_t)
	_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	_ = os.Chmod(path, old.Mode())
}

// Replace renames a file over another.
func Replace(from, to string) error { return os.Rename(from, to) }

const errBadName = unix.ENAMETOOLONG

// NameFits reports whether a file name is within the system's length limit.
func NameFits(name string) bool { return len(name) <= 255 }

// Names returns the number of hard links to a file, or 0 if that is unknown.
func Names(path string) int {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return 0
	}
	return int(stat.Nlink)
}
