package heldfile

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// Open is os.Open. The file can be renamed and removed while it is open.
// Go's runtime lifts the limit on a path's length for the whole process, so the name needs no prefix.
func Open(path string) (*os.File, error) {
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const foldersToo = windows.FILE_FLAG_BACKUP_SEMANTICS
	var handle windows.Handle
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		handle, err = windows.CreateFile(name, windows.GENERIC_READ, shareAll, nil, windows.OPEN_EXISTING, foldersToo, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// Scratch creates a file in dir, or the system's temporary folder, that is deleted when it is closed or the program dies.
func Scratch(dir string) (*os.File, error) {
	path := filepath.Join(cmp.Or(dir, os.TempDir()), scratchPrefix+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
