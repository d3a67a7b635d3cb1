package disk

import (
	"errors"
	"io/fs"
	"os"
	"unicode/utf16"

	"golang.org/x/sys/windows"

	"texsmith/internal/heldfile"
)

// FreeSpace returns the bytes that can still be written in dir.
func FreeSpace(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

// Writable returns an error if no file can be created in dir. It creates nothing.
func Writable(dir string) error {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return err
	}
	const addFile = windows.FILE_WRITE_DATA // what this right means for a folder
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, addFile, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_WRITE_PROTECT) {
		return err
	}
	if err == nil {
		_ = windows.CloseHandle(handle) // nothing was written
	}
	return nil
}

// Sync flushes a file to disk, if it can be opened for writing. Windows cannot sync a folder, and NTFS logs renames in order.
func Sync(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil //nolint:nilerr // a folder, or a read-only or held file
	}
	return errors.Join(file.Sync(), file.Close())
}

// Full reports whether err means that the disk has no room.
func Full(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// InUse reports whether err means that another program holds the file.
func InUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}

// CopyAccess gives a new file the read-only flag of an old file. Access rights are inherited from the folder.
func CopyAccess(path string, old fs.FileInfo) { _ = os.Chmod(path, old.Mode()) }

// Replace renames a file over another. It first clears the target's read-only flag, or Windows would refuse.
func Replace(from, to string) error {
	if err := os.Chmod(to, 0o666); err != nil {
		return err
	}
	return heldfile.Rename(from, to)
}

const errBadName = windows.ERROR_INVALID_NAME

// NameFits reports whether a file name is within the system's length limit.
func NameFits(name string) bool { return len(utf16.Encode([]rune(name))) <= 255 }

// Names returns the number of hard links to a file, or 0 if that is unknown.
func Names(path string) int {
	file, err := heldfile.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) != nil {
		return 0
	}
	return int(info.NumberOfLinks)
}
