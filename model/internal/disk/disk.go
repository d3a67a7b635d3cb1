// Package disk holds the few file operations that need more care than package os gives.
package disk

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"texsmith/internal/heldfile"
)

// ErrChanged says that a file is no longer the one that was read.
var ErrChanged = errors.New("the file has changed on disk since it was read")

// OwnFolder is the name of the folder in which Texsmith keeps a game's backups and history.
const OwnFolder = ".texsmith"

// Stamp identifies a version of a file without reading it.
type Stamp struct {
	Size     int64
	Modified int64 // nanoseconds
	// Touched is the inode change time, on Linux. It catches a change that kept the size and modification time.
	Touched int64
}

// StampOf returns a file's stamp.
func StampOf(info fs.FileInfo) Stamp {
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Touched: touched(info)}
}

// Folder is an fs.FS on disk. Unlike os.DirFS it accepts names that are not UTF-8, as found in old game dumps. The empty
// Folder accepts any path.
type Folder string

// Path returns the path on disk of a name.
func (f Folder) Path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// Open implements fs.FS.
func (f Folder) Open(name string) (fs.File, error) { return heldfile.Open(f.Path(name)) }

// Stat implements fs.StatFS.
func (f Folder) Stat(name string) (fs.FileInfo, error) { return os.Stat(f.Path(name)) }

// ReadDir implements fs.ReadDirFS. Opening a pipe in order to list it would block.
func (f Folder) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(f.Path(name)) }

// File reads the version of a file that has a given stamp. It keeps no handle between reads, since on Windows an open file
// cannot be replaced by a save or by the game's updater.
type File struct {
	FS    fs.FS
	Path  string
	Stamp Stamp
}

// Stat returns the file at path as it is now.
func Stat(path string) (File, error) { return StatIn(Folder(""), path) }

// StatIn is Stat in any file system.
func StatIn(files fs.FS, path string) (File, error) {
	info, err := fs.Stat(files, path)
	if err != nil {
		return File{}, err
	}
	return File{files, path, StampOf(info)}, nil
}

// Handle is an open file with random access, which a game's fs.FS must provide for reading archives.
type Handle interface {
	fs.File
	io.ReaderAt
}

// Open returns a handle, or ErrChanged.
func (f File) Open() (Handle, error) {
	file, err := f.FS.Open(f.Path)
	if err != nil {
		return nil, err
	}
	handle, atRandom := file.(Handle)
	info, err := file.Stat()
	switch {
	case err != nil:
	case !atRandom:
		err = errors.New("the file can only be read from start to end")
	case StampOf(info) != f.Stamp:
		err = ErrChanged
	default:
		return handle, nil
	}
	return nil, errors.Join(err, file.Close())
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

// HashIn returns a file as it is now, with its hash.
func HashIn(ctx context.Context, files fs.FS, path string) (File, string, error) {
	file, err := StatIn(files, path)
	if err != nil {
		return file, "", err
	}
	hash, err := file.Hash(ctx)
	return file, hash, err
}

// Exists reports whether a path exists. A dangling link counts.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// LinkTarget returns the target of a symbolic link, or "" for any other path.
func LinkTarget(path string) string {
	target, _ := os.Readlink(path)
	return target
}

// HasOneName reports whether a file is neither a symbolic link nor one of several hard links.
func HasOneName(path string) bool { return LinkTarget(path) == "" && Names(path) == 1 }

// Absent reports whether err means that a file does not exist, or that its path is invalid.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, errBadName)
}

// Prune removes a file's empty parent folders, up to but not including top.
func (f Folder) Prune(name, top string) {
	for dir := path.Dir(name); strings.HasPrefix(dir, top+"/") && os.Remove(f.Path(dir)) == nil; {
		dir = path.Dir(dir)
	}
}
