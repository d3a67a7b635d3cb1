package store

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/natefinch/atomic"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
)

// DropBackups plans to delete the originals.
func (s *Save) DropBackups(ctx context.Context) error {
	if len(s.Ledger.Mods) > 0 {
		return fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", s.Ledger.Mods[0].Name)
	}
	sizes, err := backupFiles(ctx, s.files.Source)
	s.removals, s.dropping = slices.Sorted(maps.Keys(sizes)), true
	for name := range s.before.Standings {
		forgetBackup(s.Ledger.Files[name])
	}
	return err
}

// drop needs no transaction, and so no room on the disk. If it is cut short, the ledger
// has backups that are missing, for which the cure is to drop them again.
func (s *Save) drop() error {
	root := disk.Folder(s.files.Root)
	for _, name := range s.removals {
		if err := os.Remove(root.Path(name)); err != nil {
			return err
		}
		root.Prune(name, ledger.Folder)
	}
	var text bytes.Buffer
	if err := s.Ledger.Write(&text); err != nil || s.Ledger.Equal(s.before.Ledger) {
		return err
	}
	if err := atomic.WriteFile(root.Path(ledger.Name), &text); err != nil {
		return fmt.Errorf("the backups are deleted, but that could not be recorded; drop them once more: %w", err)
	}
	return disk.SyncDir(root.Path(ledger.Folder))
}
