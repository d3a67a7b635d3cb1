package index

import (
	"os"
	"path/filepath"
	"slices"
)

// blockBytes is what even the smallest file takes on most disks.
const blockBytes = 4096

// OnDisk returns the room that a file of that size takes.
func OnDisk(size int64) int64 { return (size + blockBytes - 1) / blockBytes * blockBytes }

// Trim deletes a cache folder's oldest files with an extension, until the rest of those are within a limit.
func Trim(dir, extension string, limit int64) {
	entries, _ := os.ReadDir(dir) // what cannot be listed stays
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == extension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range files {
		if limit -= OnDisk(info.Size()); limit < 0 {
			_ = os.Remove(filepath.Join(dir, info.Name())) // another process may have been first
		}
	}
}
