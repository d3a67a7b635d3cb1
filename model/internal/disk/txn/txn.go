// Package txn replaces several files atomically: even after a crash, they are all old or all new.
//
// New versions are written beside their files, synced and read back. Each file is then
// put aside and its new version renamed over it. A journal announces every step, so that
// Recover can undo a transaction that did not reach its last line, and tidy one that did.
// The caller holds a lock that keeps other transactions out.
package txn

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// Hook is called before each disk operation. If it returns an error, the operation fails. Tests use it to inject a failure
// or a crash at every step.
type Hook func(operation string) error

// Tx is one transaction. Files are named from its root, with forward slashes.
// Prepare, Write and Remove may be called from several goroutines.
type Tx struct {
	root    string
	journal string
	hook    Hook
	// followsLinks is set while a journal of the first version is recovered.
	followsLinks bool

	mu       sync.Mutex
	state    record
	prepared map[string]bool
	pending  []pending
}

type pending struct {
	swap
	was disk.Stamp // of the file when its new version was written
}

// Version is a new version of a file that is written but not yet in place.
type Version struct {
	disk.File
	Hash string
}

// Begin starts a transaction that will write about need bytes. The journal's folder must exist.
func Begin(root, journal string, need int64, hook Hook) (*Tx, error) {
	t := &Tx{root: root, journal: journal, hook: hook, prepared: map[string]bool{}}
	if Interrupted(root, journal) {
		return nil, errors.New("an earlier save has not been undone yet; open the game again")
	}
	if err := disk.NeedSpace(root, need); err != nil {
		return nil, err
	}
	err := t.log(record{Version: journalVersion})
	if err == nil {
		err = t.syncFolders([]string{journal})
	}
	if err != nil {
		return nil, errors.Join(err, t.Abort())
	}
	return t, nil
}

// Prepare journals files ahead of Write or Remove. It is optional, but saves one sync for each file.
func (t *Tx) Prepare(files ...string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	var fresh []string
	for _, file := range files {
		if !filepath.IsLocal(file) || !utf8.ValidString(file) {
			return fmt.Errorf("%q cannot be written: its name is not Unicode, or leads outside the game", file)
		}
		if !t.prepared[file] {
			fresh = append(fresh, file)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	if err := t.log(record{Prepare: fresh}); err != nil {
		return err
	}
	for _, file := range fresh {
		t.prepared[file] = true
	}
	return nil
}

// Write makes a new version of a file, with the permissions of the old, and reads it back.
// It replaces a symbolic link, and leaves alone the file that the link leads to.
func (t *Tx) Write(ctx context.Context, file string, write func(io.Writer) error) (Version, error) {
	next, old, err := t.begin(file)
	if err != nil {
		return Version{}, err
	}
	path := newPath(t.path(file))
	// xxhash verifies the read-back; SHA-256 goes into the journal and the ledger.
	sum, quick := sha256.New(), xxhash.New()
	err = t.do("write "+file, func() error {
		return t.writeSynced(path, old, func(w io.Writer) error {
			return write(disk.Cancellable(ctx, io.MultiWriter(w, sum, quick)))
		})
	})
	if err != nil {
		return Version{}, err
	}
	next.Hash = hex.EncodeToString(sum.Sum(nil))
	var written disk.File
	err = t.do("read back "+file, func() (err error) {
		if written, err = disk.Stat(path); err != nil {
			return err
		}
		read := xxhash.New()
		if err = written.Copy(disk.Cancellable(ctx, read)); err == nil && read.Sum64() != quick.Sum64() {
			err = errors.New("the disk returns other bytes than were written")
		}
		return err
	})
	if err != nil {
		return Version{}, err
	}
	t.add(next)
	return Version{written, next.Hash}, nil
}

// CanMove reports whether Move can turn one file into another: it has no other name, and a trial rename works.
func (t *Tx) CanMove(from, to string) bool {
	if !disk.HasOneName(t.path(from)) || t.Prepare(from, to) != nil {
		return false
	}
	trial, moved := oldPath(t.path(from)), newPath(t.path(to))
	return os.MkdirAll(filepath.Dir(moved), 0o777) == nil && removeIfThere(trial) == nil &&
		cmp.Or(os.WriteFile(trial, nil, 0o666), heldfile.Rename(trial, moved), removeIfThere(moved), removeIfThere(trial)) == nil
}

// Adopt readies a file for a Move over another. It gets that one's permissions, and the time that a written file would have.
func (t *Tx) Adopt(from, to string) (adopted disk.File, err error) {
	err = t.do("prepare "+from, func() error {
		like, err := os.Stat(t.path(to))
		if err != nil {
			return err
		}
		if err := os.Chtimes(t.path(from), time.Time{}, time.Now()); err != nil {
			return err
		}
		disk.CopyAccess(t.path(from), like)
		adopted, err = disk.Stat(t.path(from))
		return err
	})
	return adopted, err
}

// Move makes the present version of from, which has that hash, the new version of to, by a rename.
// CanMove must hold, and from must have been given to Write or Remove.
func (t *Tx) Move(from, to, hash string) error {
	next, _, err := t.begin(to)
	if err != nil {
		return err
	}
	next.From, next.Hash = from, hash
	// A file that has just been copied here may not be on the disk yet.
	if err = t.do("sync "+t.path(from), func() error { return disk.Sync(t.path(from)) }); err == nil {
		t.add(next)
	}
	return err
}

// Link makes a symbolic link the new version of a file, in place of any that Write has made.
func (t *Tx) Link(file, target string) error {
	next, _, err := t.begin(file)
	if err != nil {
		return err
	}
	next.Link = target
	err = t.do("link "+file, func() error {
		path := newPath(t.path(file))
		if err := removeIfThere(path); err != nil {
			return err
		}
		return os.Symlink(target, path)
	})
	if err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.pending = append(slices.DeleteFunc(t.pending, func(p pending) bool { return p.File == file }), next)
	}
	return err
}

// Remove schedules a file for deletion, if it exists.
func (t *Tx) Remove(file string) error {
	next, _, err := t.begin(file)
	if err == nil && next.Existed {
		t.add(next)
	}
	return err
}

func (t *Tx) begin(file string) (pending, fs.FileInfo, error) {
	next := pending{swap: swap{File: file}}
	if err := t.Prepare(file); err != nil {
		return next, nil, err
	}
	old, err := os.Stat(t.path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return next, nil, nil
	}
	if err == nil {
		next.Existed, next.was = true, disk.StampOf(old)
	}
	return next, old, err
}

func (t *Tx) add(p pending) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending = append(t.pending, p)
}
