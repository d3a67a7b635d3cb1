package cache

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"texsmith/model/internal/disk"
)

const (
	maxBytes = 1 << 30
	maxAge   = 90 * 24 * time.Hour

	extension = ".entry"
	// blockBytes is the disk space that even the smallest file usually takes.
	blockBytes = 4096

	// Listing the cache is slow, so two files tell when a trim is due. The first has one byte for each block written since the
	// last trim, and the second has the time of that trim.
	tallyName   = "written-since-trim"
	trimmedName = "trimmed"
)

// extensions lists the file types that a trim may delete. Releases up to 1.1.0 wrote the last three.
var extensions = []string{extension, ".index", ".pictures", ".thumb"}

func blocks(size int64) int64 { return (size + blockBytes - 1) / blockBytes }

// headroom is what a trim leaves free below the limit.
func (c Cache) headroom() int64 { return c.limit / 8 }

// countWritten adds size to the tally, and trims the cache once the headroom is used up.
func (c Cache) countWritten(size int64) {
	tally, err := os.OpenFile(filepath.Join(c.dir, tallyName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return
	}
	_, writeErr := tally.Write(make([]byte, blocks(size)))
	info, statErr := tally.Stat()
	if errors.Join(writeErr, statErr, tally.Close()) != nil || info.Size()*blockBytes > c.headroom() {
		c.trim()
	}
}

func (c Cache) trimIsDue() bool {
	trimmed, err := os.Stat(filepath.Join(c.dir, trimmedName))
	if err != nil {
		return disk.Exists(filepath.Join(c.dir, tallyName))
	}
	return time.Since(trimmed.ModTime()).Abs() > 24*time.Hour
}

// trim deletes the entries that are too old, and then the least recently used until the rest fit.
// It ignores errors, since another program may be trimming too.
func (c Cache) trim() {
	_ = os.WriteFile(filepath.Join(c.dir, tallyName), nil, 0o666)
	_ = os.WriteFile(filepath.Join(c.dir, trimmedName), []byte(time.Now().Format(time.RFC3339)), 0o666)
	entries := c.entries()
	slices.SortFunc(entries, func(a, b disk.File) int { return cmp.Compare(b.Stamp.Modified, a.Stamp.Modified) })
	room := c.limit - c.headroom()
	for _, entry := range entries {
		room -= blocks(entry.Stamp.Size) * blockBytes
		if room < 0 || time.Since(time.Unix(0, entry.Stamp.Modified)) > maxAge {
			_ = os.Remove(disk.Folder(c.dir).Path(entry.Path))
		}
	}
}

// entries lists the entries in the cache's folder and its direct subfolders.
func (c Cache) entries() (entries []disk.File) {
	_ = fs.WalkDir(disk.Folder(c.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && strings.Contains(name, "/") {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && slices.Contains(extensions, path.Ext(name)) {
			entries = append(entries, disk.File{Path: name, Stamp: disk.StampOf(info)})
		}
		return nil
	})
	return entries
}
