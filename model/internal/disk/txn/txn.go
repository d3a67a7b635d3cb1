// Package txn replaces several files atomically: even after a crash, they are all old or all new.
//
// New versions are written beside their files, synced and read back. Each file is then
// put aside and its new version renamed over it. A journal announces every step, so that
// Recover can undo a transaction that did not reach its last line, and tidy one that did.
// The caller holds a lock that keeps other transactions out.
package txn

import (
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
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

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
