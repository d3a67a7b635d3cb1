package txn

import (
	"fmt"
	"os"
	"runtime"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// Commit renames every new version into place, in the order in which they were written. It cannot be cancelled. After an
// error the caller must call Abort.
func (t *Tx) Commit() error {
	swaps := make([]swap, len(t.pending))
	for i, p := range t.pending {
		now, err := disk.Stat(t.path(p.File))
		if p.Existed != (err == nil) || now.Stamp != p.was {
			return fmt.Errorf("%s: %w", p.File, disk.ErrChanged)
		}
		swaps[i] = p.swap
	}
	if err := t.log(record{Swap: swaps}); err != nil {
		return err
	}
	for _, s := range swaps {
		if err := t.exchange(s); err != nil {
			return err
		}
	}
	if err := t.syncFolders(t.state.Prepare); err != nil {
		return err
	}
	if err := t.log(record{Done: true}); err != nil {
		return err
	}
	_ = t.tidy() // the save has succeeded; on failure the journal stays, and the next open cleans up
	return nil
}

func (t *Tx) exchange(s swap) error {
	path := t.path(s.File)
	if s.Existed {
		err := t.do("put aside "+s.File, func() error {
			if err := removeIfThere(oldPath(path)); err != nil {
				return err
			}
			// Prefer a hard link, so that the file is never missing. But on Windows a link to a file that the game has open could not
			// be removed again, whereas a rename fails cleanly. And for a symbolic link, some systems would link to its target.
			if s.Hash != "" && runtime.GOOS != "windows" && disk.LinkTarget(path) == "" && os.Link(path, oldPath(path)) == nil {
				return nil
			}
			return heldfile.Rename(path, oldPath(path))
		})
		if err != nil {
			return err
		}
	}
	if s.Hash == "" && s.Link == "" {
		return nil
	}
	next := newPath(path)
	if s.From != "" {
		next = oldPath(t.path(s.From))
	}
	return t.do("replace "+s.File, func() error { return heldfile.Rename(next, path) })
}
