// Package heldfile accesses files that other programs may have open. On Windows an open file can block renames and deletes, and virus
// scanners briefly open each new file. These functions never block others, and retry for two seconds when blocked.
package heldfile

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"texsmith/internal/memory"
)

const scratchPrefix = "texsmith-spool-"

// Rename is os.Rename, but retries while another program has the file open.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// RemoveAll is os.RemoveAll, but retries while another program has a file open.
func RemoveAll(path string) error { return robustio.RemoveAll(path) }

// Remove deletes a file or an empty folder. A missing file is not an error.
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
	content := bytes.NewBuffer(memory.Make[byte](int(info.Size()) + bytes.MinRead)[:0])
	_, err = content.ReadFrom(file)
	return content.Bytes(), err
}

// WriteFile replaces a file atomically, even across a power cut. An existing file's permissions are kept.
func WriteFile(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode()) // fails on FAT, which has no permissions
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = Rename(file.Name(), path)
	}
	if err != nil {
		_ = Remove(file.Name()) // report the first error
	}
	return err
}
