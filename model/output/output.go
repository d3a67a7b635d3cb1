// Package output writes every file that is made for the user, and refuses to overwrite a game's files or backups.
package output

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
)

// Writer writes output files. It keeps any file of the user's that is in the way.
type Writer struct {
	// Protects reports whether a full path is, or leads to, one of a game's files or its backups.
	Protects func(path string) bool
	// Force overwrites a file of the user's without keeping it.
	Force bool
	// Cache has the checksum of each file written. A file that is not in it is treated as the user's own.
	Cache cache.Cache
	// Notice tells the user where a file that was in the way has been moved.
	Notice func(text string)
}

// File is where to write.
type File struct {
	Path string
	// Top is the folder whose ReplacedFolder receives a file that is in the way. It defaults to the file's own folder.
	Top string
	// Expendable reports whether the existing file, given its checksum, may be overwritten. If it is nil, a file may be
	// overwritten if the cache says that Texsmith wrote it.
	Expendable func(old disk.Sum) bool
}

// Written is the result of a Write.
type Written struct {
	Sum  disk.Sum
	Size int64
	// Replaced is the full path that a file in the way has been moved to, if any.
	Replaced string
	// Streamed is set if the path was a pipe or a device.
	Streamed bool
}

// Tell notifies the user if writing to path moved a file aside.
func (w Writer) Tell(path string, written Written) {
	if written.Replaced != "" {
		w.Notice(fmt.Sprintf("%s was there already. That file is kept as %s.", path, written.Replaced))
	}
}

// WriteFile is Write and Tell for a single file. It returns the file's size.
func (w Writer) WriteFile(ctx context.Context, path string, write func(io.Writer) error) (int64, error) {
	written, err := w.Write(ctx, File{Path: path}, write)
	w.Tell(path, written)
	return written.Size, err
}

// Check returns the absolute path, or an error if it is a game's file or is in a .texsmith folder, even through links.
func (w Writer) Check(path string) (string, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	inOwnFolder := func(path string) bool {
		return slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(path)), "/"), disk.OwnFolder)
	}
	if inOwnFolder(full) || inOwnFolder(disk.Resolved(filepath.Dir(full))) || inOwnFolder(disk.Resolved(full)) || w.Protects(full) {
		return "", fmt.Errorf("%s belongs to the game or its backups; choose another place", path)
	}
	return full, nil
}

// Write creates a file with the output of write. On error, an existing file is left unchanged. A file in the way is moved
// to ReplacedFolder, unless Texsmith wrote it and it has not changed since.
func (w Writer) Write(ctx context.Context, to File, write func(io.Writer) error) (written Written, err error) {
	path, err := w.Check(to.Path)
	if err != nil {
		return written, err
	}
	produce := func(out io.Writer) error {
		out, sum := disk.Summing(io.MultiWriter(out, (*Counter)(&written.Size)))
		err := write(disk.Cancellable(ctx, out))
		written.Sum = sum()
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return written, fmt.Errorf("%s is a folder", to.Path)
	}
	if written.Streamed = IsStream(path); written.Streamed {
		err = stream(path, produce)
		return written, err
	}
	// The key changes with the write if path was a link.
	key := func() cache.Key { return cache.KeyOf("written", disk.Resolved(path)) }
	expendable := to.Expendable
	if expendable == nil {
		expendable = func(old disk.Sum) bool { return old == cache.Load[disk.Sum](w.Cache, key()) }
	}
	err = disk.WriteFileAfter(path, produce, func() (err error) {
		if w.Force || !disk.Exists(path) {
			return nil
		}
		if old := disk.SumOf(path, math.MaxInt64); old == 0 || old != written.Sum && !expendable(old) {
			written.Replaced, err = MoveAside(to.Top, path)
		}
		return err
	})
	if err == nil && to.Expendable == nil {
		cache.Store(w.Cache, key(), written.Sum)
	}
	return written, err
}

// Counter is a writer that only counts bytes.
type Counter int64

func (c *Counter) Write(p []byte) (int, error) {
	*c += Counter(len(p))
	return len(p), nil
}

// IsStream reports whether a path is a pipe, a device or an inherited file descriptor such as /dev/stdout.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	isDescriptor := path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return err == nil && !info.IsDir() && (!heldfile.IsOrdinary(info.Mode()) || isDescriptor)
}

func stream(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return disk.About(path, err)
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}

// ReplacedFolder receives the files that were in the way. It is hidden, so that imports skip it.
const ReplacedFolder = ".replaced"

// MoveAside moves a file into the ReplacedFolder of top, or of its own folder, under the first free name: x.png, x (2).png, ...
func MoveAside(top, path string) (moved string, err error) {
	top = cmp.Or(top, filepath.Dir(path))
	name, err := filepath.Rel(top, path)
	extension := filepath.Ext(name)
	stem := filepath.Join(top, ReplacedFolder, strings.TrimSuffix(name, extension))
	if moved = stem + extension; err == nil {
		err = os.MkdirAll(filepath.Dir(moved), 0o777)
	}
	for number := 2; err == nil; number++ {
		if err = moveToNew(path, moved); err == nil {
			return moved, nil
		}
		if errors.Is(err, fs.ErrExist) {
			moved, err = fmt.Sprintf("%s (%d)%s", stem, number, extension), nil
		}
	}
	return "", fmt.Errorf("%s is in the way, and stays as it is, since it cannot be moved to %s: %w", path, ReplacedFolder, err)
}

// moveToNew renames a file without overwriting. It creates the target exclusively first, since a rename would replace it.
func moveToNew(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := cmp.Or(claim.Close(), heldfile.Rename(from, to)); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
