package output

import (
	"math"
	"os"
	"path/filepath"
	"time"

	"texsmith/model/internal/disk"
	"texsmith/model/output/exports"
)

// RemoveUnpainted deletes an export folder that holds only files as they were exported, all of them before a time.
// It leaves any other folder as it is.
func RemoveUnpainted(dir string, before time.Time) {
	record, _ := exports.Load(dir) // an unreadable record is empty
	entries, err := os.ReadDir(dir)
	if err != nil || len(record.Entries) == 0 || disk.LinkTarget(dir) != "" {
		return
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || !info.ModTime().Before(before) {
			return
		}
		exported := record.Entries[entry.Name()].Sum
		if entry.Name() != exports.RecordName && (exported == 0 || exported != disk.SumOf(filepath.Join(dir, entry.Name()), math.MaxInt64)) {
			return
		}
	}
	// What cannot be removed does no harm.
	for _, entry := range entries {
		_ = os.Remove(filepath.Join(dir, entry.Name()))
	}
	_ = os.Remove(dir)
}
