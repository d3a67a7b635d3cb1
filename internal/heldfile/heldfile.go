// Package heldfile works on files that other programs may hold. On Windows an open file can keep anyone from renaming or
// removing it, and a virus scanner opens every new one for a moment. So these calls hold nobody up, and wait two seconds for others.
package heldfile

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

const scratchPrefix = "texsmith-spool-"

// Rename is os.Rename, with patience.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// RemoveAll is os.RemoveAll, with patience.
func RemoveAll(path string) error { return robustio.RemoveAll(path) }

// Remove deletes a file, if it is there. It never empties a folder.
func Remove(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return os.Remove(path)
	}
	return RemoveAll(path)
}

// ReadFile is os.ReadFile, through Open.
func ReadFile(path string) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(file)
	return content.Bytes(), err
}

// WriteFile makes path hold data, or leaves it as it was, even through a power cut. An old file's permissions stay.
func WriteFile(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode()) // FAT has none to set
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = Rename(file.Name(), path)
	}
	if err != nil {
		_ = Remove(file.Name()) // the first error is the one to tell
	}
	return err
}
