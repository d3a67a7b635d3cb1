package txn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// Interrupted reports whether a transaction is under way, or was never ended.
func Interrupted(root, journal string) bool {
	return disk.Exists(disk.Folder(root).Path(journal))
}

// Recover ends an interrupted transaction, and reports whether its files are now all new.
// It may itself be interrupted and run again.
func Recover(root, journal string, hook Hook) (finished bool, err error) {
	t := &Tx{root: root, journal: journal, hook: hook}
	data, err := heldfile.ReadFile(t.path(journal))
	if err != nil {
		return false, err
	}
	if t.state, err = parseJournal(data); err != nil {
		return false, fmt.Errorf("%s: %w", journal, err)
	}
	t.followsLinks = t.state.Version == firstVersion
	if t.state.Done {
		return true, t.tidy()
	}
	return false, t.undo()
}

// Abort puts every file back. It does nothing after Commit has succeeded.
// After an error the journal stays, for Recover.
func (t *Tx) Abort() error {
	if t.state.Done {
		return nil
	}
	if len(t.state.Swap) > 0 {
		// A last line whose sync failed may be in the file all the same, and must not be believed.
		if err := t.dropDoneLine(); err != nil {
			return err
		}
	}
	return t.undo()
}

func (t *Tx) dropDoneLine() error {
	return t.do("correct journal", func() error {
		data, err := heldfile.ReadFile(t.path(t.journal))
		if at := strings.LastIndex(string(data), "\n{\"done\""); at >= 0 {
			return os.Truncate(t.path(t.journal), int64(at+1))
		}
		return err
	})
}

func (t *Tx) undo() error {
	for _, s := range slices.Backward(t.state.Swap) {
		if err := t.do("put back "+s.File, func() error { return putBack(t.path(s.File), s) }); err != nil {
			return err
		}
	}
	if err := t.syncFolders(t.state.Prepare); err != nil {
		return err
	}
	return t.tidy()
}

// putBack undoes one swap, however far it came. A file that is neither version has been
// replaced since the crash, by an update perhaps, and stays.
func putBack(path string, s swap) error {
	if s.Existed {
		if _, err := os.Lstat(oldPath(path)); disk.Absent(err) {
			return nil
		}
	}
	if s.Link != "" && disk.LinkTarget(path) == s.Link {
		if err := heldfile.Remove(path); err != nil {
			return err
		}
	}
	now, err := disk.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !s.Existed:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return heldfile.Rename(oldPath(path), path)
	case err != nil:
		return err
	}
	hash, err := now.Hash(context.Background())
	switch {
	case err != nil || hash != s.Hash:
		return err
	case s.Existed:
		return disk.Replace(oldPath(path), path)
	}
	return heldfile.Remove(path)
}

// tidy removes what lies beside the files, and then the journal.
func (t *Tx) tidy() error {
	for _, file := range t.state.Prepare {
		err := t.do("tidy beside "+file, func() error {
			path := t.path(file)
			return errors.Join(removeIfThere(newPath(path)), removeIfThere(oldPath(path)))
		})
		if err != nil {
			return err
		}
	}
	if err := t.syncFolders(t.state.Prepare); err != nil {
		return err
	}
	t.pruneOwnFolders()
	return t.do("remove journal", func() error { return removeIfThere(t.path(t.journal)) })
}

// pruneOwnFolders removes the empty folders below the journal's. The game's own stay.
func (t *Tx) pruneOwnFolders() {
	for _, file := range t.state.Prepare {
		disk.Folder(t.root).Prune(file, path.Dir(t.journal))
	}
}

// syncFolders syncs the folders of files, and those above them, which may be new too.
func (t *Tx) syncFolders(files []string) error {
	synced := map[string]bool{filepath.Dir(t.root): true}
	for _, file := range files {
		for dir := filepath.Dir(t.path(file)); !synced[dir]; dir = filepath.Dir(dir) {
			synced[dir] = true
			err := t.do("sync "+dir, func() error { return disk.SyncDir(dir) })
			if err != nil && !disk.Absent(err) {
				return err
			}
			if !strings.HasPrefix(dir, t.root) {
				break // a link led out of the game
			}
		}
	}
	return nil
}
