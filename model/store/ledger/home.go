package ledger

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"

	"texsmith/internal/filename"
	"texsmith/model/internal/disk"
	"texsmith/model/output/exports"
	"texsmith/model/source"
)

// Home is the folder whose .texsmith owns a source's files.
type Home struct {
	Dir string
	FS  fs.FS
	// Way is the path from Dir down to the source's root, with forward slashes. It is empty if they are the same folder.
	Way string
}

// Path returns the full path of a name that is relative to the home.
func (h Home) Path(name string) string { return disk.Folder(h.Dir).Path(name) }

// Above yields the folders that may hold a source's ledger: its root and, for loose files, each ancestor with and without links resolved.
func Above(s *source.Source) iter.Seq[Home] {
	return func(yield func(Home) bool) {
		if !yield(Home{s.Root, s.FS, ""}) || s.Game != nil {
			return
		}
		for _, root := range slices.Compact([]string{s.Root, s.ResolvedRoot()}) {
			for dir := range disk.UpFrom(root) {
				way, _ := filepath.Rel(dir, root) // cannot fail, since dir is an ancestor
				if dir != root && utf8.ValidString(way) && !yield(Home{dir, disk.Folder(dir), filepath.ToSlash(way)}) {
					return
				}
			}
		}
	}
}

// HomeOf finds the ledger that owns a source's files, however they were opened: the outermost with a record of any of them,
// or else the nearest that covers their folder. If there is neither, the home is the source's root.
func HomeOf(s *source.Source) Home {
	var recording, nearest *Home
	for home := range Above(s) {
		if !disk.Exists(home.Path(Name)) {
			continue
		}
		if home.Way == "" {
			nearest = &home
			continue
		}
		book, err := Load(home.FS)
		switch {
		case err != nil && disk.Exists(home.Path(path.Join(Originals, home.Way, s.Scope))), err == nil && home.recordsAny(book, s):
			if recording == nil || !disk.Same(recording.Dir, home.Dir) {
				recording = &home
			}
		case err == nil && nearest == nil && book.Subfolders && home.scansWay():
			nearest = &home
		}
	}
	return *cmp.Or(recording, nearest, &Home{s.Root, s.FS, ""})
}

func (h Home) recordsAny(book *Ledger, s *source.Source) bool {
	for stored := range book.Files {
		if name, below := h.fromRoot(stored); below && s.Includes(name) {
			return true
		}
	}
	// A restore drops the record of a file that seems to have been updated, but keeps its backup.
	hashes, _ := fs.ReadDir(h.FS, Superseded)
	return slices.ContainsFunc(hashes, func(hash fs.DirEntry) bool {
		return disk.Exists(h.Path(path.Join(Superseded, hash.Name(), h.Way, s.Scope)))
	})
}

// scansWay reports whether a scan of the home would include the pictures in the source's root.
func (h Home) scansWay() bool {
	for dir := h.Way; dir != "."; dir = path.Dir(dir) {
		record, _ := exports.Load(h.Path(dir))
		if name := path.Base(dir); name[0] == '.' || filename.IsSpareFolder(name) || record.Entries["."].Folder {
			return false
		}
	}
	return true
}

// fromRoot converts a name in the ledger to one relative to the source's root. The folders' letter case may have changed since.
func (h Home) fromRoot(stored string) (name string, below bool) {
	if h.Way == "" {
		return stored, true
	}
	steps := strings.SplitN(stored, "/", strings.Count(h.Way, "/")+2)
	way := strings.Join(steps[:len(steps)-1], "/")
	return steps[len(steps)-1], way == h.Way || strings.EqualFold(way, h.Way) && !h.apart(way, h.Way)
}

// apart reports whether name exists and is a different file from other.
func (h Home) apart(name, other string) bool {
	return disk.Exists(h.Path(name)) && !disk.Same(h.Path(name), h.Path(other))
}

// HasBackupOf reports whether any ledger keeps the original of the file at a full path.
func HasBackupOf(file string) bool {
	for dir := range disk.UpFrom(filepath.Dir(file)) {
		if name, err := filepath.Rel(dir, file); err == nil && disk.Exists(disk.Folder(dir).Path(path.Join(Originals, filepath.ToSlash(name)))) {
			return true
		}
	}
	return false
}

// ErrBusy is returned when waiting for the lock times out.
var ErrBusy = errors.New("another Texsmith is writing to this game; try again when it has finished")

const lockPatience = 3 * time.Second

// Lock keeps other Texsmith programs from writing to the game until unlock is called.
// The system releases it when a process dies.
func Lock(ctx context.Context, root string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Join(root, Folder), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(root, filepath.FromSlash(LockName)), flock.SetPermissions(0o666))
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	_, err = lock.TryLockContext(waiting, 25*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = ErrBusy
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
