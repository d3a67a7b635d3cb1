package txn

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
)

// Gapless is a folder in which a file that a transaction has renamed aside still appears under its own name. Without hard
// links, as on Windows, the file is missing between two renames, and a game must be found after a crash at that point.
type Gapless disk.Folder

func (g Gapless) path(name string) string {
	path := disk.Folder(g).Path(name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		for _, aside := range []string{oldPath(path), oldPath(followed(path))} {
			if disk.Exists(aside) {
				return aside
			}
		}
	}
	return path
}

// Open implements fs.FS.
func (g Gapless) Open(name string) (fs.File, error) { return heldfile.Open(g.path(name)) }

// Stat implements fs.StatFS.
func (g Gapless) Stat(name string) (fs.FileInfo, error) { return os.Stat(g.path(name)) }

// ReadDir implements fs.ReadDirFS. A file that has both versions is listed twice.
func (g Gapless) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := disk.Folder(g).ReadDir(name)
	for i, entry := range entries {
		entries[i] = ownNamed{entry}
	}
	return entries, err
}

// ownNamed is an entry that reports the name its file had before it was renamed aside.
type ownNamed struct{ fs.DirEntry }

func (e ownNamed) Name() string {
	name := e.DirEntry.Name()
	if hidden, isAside := strings.CutSuffix(name, oldSuffix); isAside && len(hidden) > 1 && hidden[0] == '.' {
		return hidden[1:]
	}
	return name
}
