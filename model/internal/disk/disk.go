// Package disk holds the few file operations that need more care than package os gives.
package disk

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrChanged says that a file is no longer the one that was read.
var ErrChanged = errors.New("the file has changed on disk since it was read")

// Stamp tells one state of a file from another without reading it.
type Stamp struct {
	Size     int64
	Modified int64 // nanoseconds
	// Touched catches a change that kept the size and time, where the system records one.
	Touched int64
}

// StampOf returns the stamp of a file's state.
func StampOf(info fs.FileInfo) Stamp {
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Touched: touched(info)}
}

// File reads one state of a file. It holds no handle between reads, since on Windows
// an open file cannot be replaced, by a save or by the game's updater.
type File struct {
	Path  string
	Stamp Stamp
}

// Stat returns the file at path as it is now.
func Stat(path string) (File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return File{}, err
	}
	return File{Path: path, Stamp: StampOf(info)}, nil
}

// Open returns a handle, or ErrChanged.
func (f File) Open() (*os.File, error) {
	handle, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	info, err := handle.Stat()
	if err == nil && StampOf(info) != f.Stamp {
		err = ErrChanged
	}
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	return handle, nil
}

// ReadAt implements io.ReaderAt.
func (f File) ReadAt(p []byte, at int64) (int, error) {
	handle, err := f.Open()
	if err != nil {
		return 0, err
	}
	defer handle.Close()
	return handle.ReadAt(p, at)
}

// Copy writes the whole file to w.
func (f File) Copy(w io.Writer) error {
	handle, err := f.Open()
	if err != nil {
		return err
	}
	defer handle.Close()
	_, err = io.Copy(w, handle)
	return err
}

// Hash returns the SHA-256 of the file, in hexadecimal.
func (f File) Hash(ctx context.Context) (string, error) {
	sum := sha256.New()
	err := f.Copy(Cancellable(ctx, sum))
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Cancellable returns a writer that fails once ctx has ended.
func Cancellable(ctx context.Context, w io.Writer) io.Writer { return cancellable{ctx, w} }

type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// WriteFile makes path hold what write produces, or leaves it as it was. It makes the
// folders on the way. It does not sync: it is for exports and caches, never for the game.
func WriteFile(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, ".texsmith-"+rand.Text()[:8]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return About(path, err)
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err = cmp.Or(write(buffered), buffered.Flush(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to tell
	}
	if failed := new(fs.PathError); errors.As(err, &failed) && failed.Path == file.Name() {
		return About(path, err)
	}
	return err
}

// About words an error for a person: the path that they gave and the cause, without the system's operation.
func About(path string, err error) error {
	if failed := new(fs.PathError); errors.As(err, &failed) {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
