// Package output writes every file that is made for the user, and knows what must never be written.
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

// Writer has the rules for one game, or for none.
type Writer struct {
	// Protects reports whether a full path is, or leads to, one of a game's files or its backups.
	Protects func(path string) bool
	// Force overwrites a file of the user's without keeping it.
	Force bool
	// Cache has the sum of each file that was written. A file without one is taken for the user's own.
	Cache cache.Cache
	// Notice tells the user where a file that was in the way has gone.
	Notice func(text string)
}

// File is where to write.
type File struct {
	Path string
	// Top is the folder whose ReplacedFolder takes a file that is in the way. Unless given, it is the file's own.
	Top string
	// Expendable reports whether the file in the way, which has that sum, need not be kept.
	// Where it is nil, the cache tells whether Texsmith wrote that file.
	Expendable func(old disk.Sum) bool
}

// Written is the result of a Write.
type Written struct {
	Sum  disk.Sum
	Size int64
	// Replaced is the full path that a file in the way has been moved to, if any.
	Replaced string
	// Streamed says that the path was a pipe or a device.
	Streamed bool
}

// Tell gives the notice for a file that was in the way of path, if there was one.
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

// Check refuses a path that is in any .texsmith folder or is a game's file, whatever links lead there. It returns the full path.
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

// Write makes a file of what write produces. After an error, what was there still is.
// A file in the way is moved to ReplacedFolder, unless Texsmith wrote it and it has not changed since.
func (w Writer) Write(ctx context.Context, to File, write func(io.Writer) error) (written Written, err error) {
	path, err := w.Check(to.Path)
	if err != nil {
		return written, err
	}
	produce := func(out io.Writer) error {
		out, sum := disk.Summing(io.MultiWriter(out, counter{&written.Size}))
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
	expendable, key := to.Expendable, cache.KeyOf("written", disk.Resolved(path))
	if expendable == nil {
		expendable = func(old disk.Sum) bool { return old == cache.Load[disk.Sum](w.Cache, key) }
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
		cache.Store(w.Cache, cache.KeyOf("written", disk.Resolved(path)), written.Sum) // a link there is gone now
	}
	return written, err
}

type counter struct{ total *int64 }

func (c counter) Write(p []byte) (int, error) {
	*c.total += int64(len(p))
	return len(p), nil
}

// IsStream reports whether a path is a pipe or a device, or stands for a file that the shell has opened for this program.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	isDescriptor := path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || isDescriptor)
}

func stream(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return disk.About(path, err)
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}

// ReplacedFolder is hidden, so that an import of the folder around it passes it over.
const ReplacedFolder = ".replaced"

// MoveAside gives a file the first free name among x.png, x (2).png and so on, in the ReplacedFolder of top or else of its own folder.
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

// moveToNew claims the name first, because a rename would replace whatever has it.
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
