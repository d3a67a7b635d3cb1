package watch

import (
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// touched has the files to report, each from some time on.
type touched struct {
	mu  sync.Mutex
	due map[string]time.Time
}

func (t *touched) add(path string, due time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.due[path] = due
}

// takeSaved returns the pictures that are due. One that another program holds stays for later.
func (t *touched) takeSaved() (saved []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(t.due)) {
		if time.Now().Before(t.due[path]) {
			continue
		}
		if !notPicture(path) {
			file, err := heldfile.Open(path)
			if disk.Locked(err) {
				continue
			}
			_ = file.Close() // it was not written to, and any other fault is the import's to tell
			saved = append(saved, path)
		}
		delete(t.due, path)
	}
	return saved
}

// notPicture tells an editor's temporary and working files, and those that are gone again.
func notPicture(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || filetype.ByName(path) == ""
}
