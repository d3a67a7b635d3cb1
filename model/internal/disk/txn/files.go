package txn

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// do runs one disk operation, and adds advice for the user to its error.
func (t *Tx) do(operation string, run func() error) error {
	err := t.step(operation, run)
	switch {
	case err == nil:
		return nil
	case disk.Full(err):
		return fmt.Errorf("cannot %s: %w; free some space and try again", operation, err)
	case disk.InUse(err):
		err = disk.HeldError{Cause: err}
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot %s: %w; close the game, check that you may write there, and try again", operation, err)
	}
	return fmt.Errorf("cannot %s: %w", operation, err)
}

// step calls the hook, and then runs an operation or a part of one.
func (t *Tx) step(operation string, run func() error) error {
	if t.hook != nil {
		if err := t.hook(operation); err != nil {
			return err
		}
	}
	return run()
}

func (t *Tx) path(file string) string {
	if t.followsLinks {
		return followed(disk.Folder(t.root).Path(file))
	}
	return disk.Folder(t.root).Path(file)
}

func followed(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	// The target has been renamed aside, so the link dangles.
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(path), target)
	}
	return target
}

const oldSuffix, newSuffix = ".texsmith-old", ".texsmith-new"

func newPath(path string) string { return beside(path, newSuffix) }
func oldPath(path string) string { return beside(path, oldSuffix) }

func beside(path, suffix string) string {
	dir, name := filepath.Split(path)
	if !disk.NameFits("." + name + suffix) {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return filepath.Join(dir, "."+name+suffix)
}

func (t *Tx) writeSynced(path string, like fs.FileInfo, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := removeIfThere(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close() // after a panic too, or Windows would hold the file
	buffered := bufio.NewWriterSize(&eagerWriter{file: file}, 256<<10)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if err == nil && like != nil {
		disk.CopyAccess(path, like)
	}
	if err == nil {
		err = t.step("sync "+path, file.Sync)
	}
	return errors.Join(err, file.Close())
}

// eagerWriter starts flushing a large file while it is being written, so that the final sync is short.
type eagerWriter struct {
	file             *os.File
	written, started int64
}

func (w *eagerWriter) Write(p []byte) (int, error) {
	const batch = 16 << 20
	n, err := w.file.Write(p)
	if w.written += int64(n); w.written-w.started >= batch {
		disk.StartWriting(w.file, w.started, w.written-w.started)
		w.started = w.written
	}
	return n, err
}

func removeIfThere(path string) error {
	if _, err := os.Lstat(path); disk.Absent(err) {
		return nil // checked first, since a read-only disk fails even to remove a missing file
	}
	return heldfile.Remove(path)
}

// IsTemporary reports whether a name is that of a transaction's temporary old or new version of a file.
func IsTemporary(name string) bool {
	return strings.HasSuffix(name, oldSuffix) || strings.HasSuffix(name, newSuffix)
}
