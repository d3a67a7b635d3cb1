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

// Recover undoes or completes an interrupted transaction, and reports whether it was completed. It may itself be
// interrupted and run again.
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
		// A "done" line may be in the file even though its sync failed. Remove it, or Recover would trust it.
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
		if err := t.do("put back "+s.File, func() error { return t.putBack(s) }); err != nil {
			return err
		}
	}
	if err := t.syncFolders(t.state.Prepare); err != nil {
		return err
	}
	return t.tidy()
}

// putBack undoes one swap, however far it got. A file that is neither version was replaced after the crash, perhaps by an
// update, and is left alone.
func (t *Tx) putBack(s swap) error {
	path := t.path(s.File)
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
	case s.From != "" && !disk.Exists(oldPath(t.path(s.From))):
		if err := heldfile.Rename(path, oldPath(t.path(s.From))); err != nil || !s.Existed {
			return err
		}
		return heldfile.Rename(oldPath(path), path)
	case s.Existed:
		return disk.Replace(oldPath(path), path)
	}
	return heldfile.Remove(path)
}

// tidy removes the temporary old and new versions, and then the journal.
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

// pruneOwnFolders removes empty folders below the journal's folder. It leaves the game's folders alone.
func (t *Tx) pruneOwnFolders() {
	for _, file := range t.state.Prepare {
		disk.Folder(t.root).Prune(file, path.Dir(t.journal))
	}
}

// syncFolders syncs the files' folders and their parents, which may be new too.
func (t *Tx) syncFolders(files []string) error {
	synced := map[string]bool{filepath.Dir(t.root): true}
	for _, file := range files {
		for dir := filepath.Dir(t.path(file)); !synced[dir]; dir = filepath.Dir(dir) {
			synced[dir] = true
			err := t.do("sync "+dir, func() error { return disk.Sync(dir) })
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
