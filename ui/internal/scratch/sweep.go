package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// unlockedLife is how long a copy without a lock stays after its last change.
// Release 1.0.0 took none, so only age suggests that its window has gone.
const unlockedLife = 7 * 24 * time.Hour

// Sweep removes the copies that no window uses: those of a crashed run, and the old ones of release 1.0.0.
func Sweep() error {
	entries, err := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if h := home(filepath.Join(os.TempDir(), entry.Name())); h.ours() && (h.wasLocked() || h.stale()) {
			err = errors.Join(err, h.removeUnlessHeld())
		}
	}
	return err
}

// wasLocked reports whether the lock tells if the copy is in use. A lock file alone may be about to be taken.
func (h home) wasLocked() bool {
	entries, _ := os.ReadDir(string(h)) // another user's cannot be read, and stays
	return len(entries) > 1 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == lockName })
}

// stale reports whether all of the folder can be read, and nothing in it has changed for unlockedLife.
func (h home) stale() bool {
	errRecent := errors.New("changed recently")
	return filepath.WalkDir(string(h), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && entry.Type()&fs.ModeSymlink == 0 && time.Since(info.ModTime()) < unlockedLife {
			return errRecent
		}
		return err
	}) == nil
}
