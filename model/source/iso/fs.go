package iso

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"texsmith/model/internal/disk"
)

// Image is an fs.FS of a disc's files. If the image changes on disk, opening a file fails with disk.ErrChanged.
type Image struct {
	file  disk.File
	root  *entry
	needs int64 // the smallest image size that holds all the files
}

type extent struct{ start, size int64 }

// entry is a file or a folder, and its own fs.FileInfo.
type entry struct {
	image    *Image
	name     string
	isDir    bool
	size     int64
	extents  []extent
	children []*entry // by name
}

func (e *entry) Name() string { return e.name }
func (e *entry) Size() int64  { return e.size }
func (e *entry) IsDir() bool  { return e.isDir }
func (e *entry) Sys() any     { return nil }

func (e *entry) Mode() fs.FileMode {
	if e.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// ModTime returns the time of the image's last change, so that replacing the image invalidates cached scans.
func (e *entry) ModTime() time.Time {
	return time.Unix(0, max(e.image.file.Stamp.Modified, e.image.file.Stamp.Touched))
}

// Open implements fs.FS.
func (i *Image) Open(name string) (fs.File, error) {
	e := i.root
	for step := range strings.SplitSeq(name, "/") {
		at, found := slices.BinarySearchFunc(e.children, step, func(child *entry, name string) int { return strings.Compare(child.name, name) })
		if found {
			e = e.children[at]
		} else if name != "." {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	handle, err := i.file.Open()
	if err != nil {
		return nil, err
	}
	return &file{io.NewSectionReader(joined{handle, e.extents}, 0, e.size), handle, e, e.children}, nil
}

type file struct {
	*io.SectionReader
	io.Closer
	entry    *entry
	unlisted []*entry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }

func (f *file) ReadDir(count int) ([]fs.DirEntry, error) {
	if count <= 0 {
		count = len(f.unlisted)
	} else if count = min(count, len(f.unlisted)); count == 0 {
		return nil, io.EOF
	}
	listed := make([]fs.DirEntry, count)
	for i := range listed {
		listed[i] = fs.FileInfoToDirEntry(f.unlisted[i])
	}
	f.unlisted = f.unlisted[count:]
	return listed, nil
}

// joined reads extents as one run of bytes.
type joined struct {
	image   io.ReaderAt
	extents []extent
}

func (j joined) ReadAt(p []byte, at int64) (done int, err error) {
	for _, part := range j.extents {
		if count := min(int64(len(p)-done), part.size-at); count > 0 {
			n, err := j.image.ReadAt(p[done:][:count], part.start+at)
			if done += n; int64(n) < count && errors.Is(err, io.EOF) {
				return done, errCutShort
			} else if int64(n) < count {
				return done, err
			}
		}
		at = max(at-part.size, 0)
	}
	return done, nil
}

var errCutShort = errors.New("the disc image is cut short")
