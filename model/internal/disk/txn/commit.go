package txn

import (
	"fmt"
	"os"
	"runtime"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// Commit puts every new version in place, in the order in which they were written.
// After an error the caller aborts. It cannot be cancelled, and takes only renames.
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
	_ = t.tidy() // the save stands, and the journal stays until the next open has tidied
	return nil
}

func (t *Tx) exchange(s swap) error {
	path := t.path(s.File)
	if s.Existed {
		err := t.do("put aside "+s.File, func() error {
			if err := removeIfThere(oldPath(path)); err != nil {
				return err
			}
			// With a second link the name is never empty. On Windows a link to a file that
			// the game holds open could not be removed again, while a rename fails cleanly.
			// Some systems would link to a symbolic link's target.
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
	return t.do("replace "+s.File, func() error { return heldfile.Rename(newPath(path), path) })
}
