package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Sweep removes the copies that a crash has left unlocked. It keeps any file that the user has added to one.
func Sweep() error {
	entries, err := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		h := home(filepath.Join(os.TempDir(), entry.Name()))
		if h.ours() && h.wasLocked() {
			err = errors.Join(err, h.removeUnlessHeld())
		}
	}
	return err
}

// wasLocked reports whether the folder has both a lock file and a copy. A lock file alone
// does not count, because the window that created it may be about to lock it.
func (h home) wasLocked() bool {
	entries, _ := os.ReadDir(string(h)) // another user's cannot be read, and stays
	return len(entries) > 1 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
}
