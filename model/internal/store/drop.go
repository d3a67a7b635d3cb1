package store

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"texsmith/internal/sharing"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
)

// DropBackups plans to delete the originals.
func (s *Save) DropBackups() error {
	if len(s.Ledger.Mods) > 0 {
		return fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", s.Ledger.Mods[0].Name)
	}
	s.dropping = true
	for name := range s.before.Standings {
		forgetBackup(s.Ledger.Files[name])
	}
	return nil
}

// drop needs no transaction, and so no room on the disk. If it is cut short, the ledger
// has backups that are missing, for which the cure is to drop them again.
func (s *Save) drop(ctx context.Context) error {
	sizes, err := backupFiles(ctx, s.files.Source)
	if err != nil {
		return err
	}
	root := disk.Folder(s.files.Root)
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		if err := sharing.Remove(root.Path(name)); err != nil {
			return err
		}
		root.Prune(name, ledger.Folder)
	}
	var text bytes.Buffer
	if err := s.Ledger.Write(&text); err != nil || s.Ledger.Equal(s.before.Ledger) {
		return err
	}
	if err := sharing.WriteFile(root.Path(ledger.Name), text.Bytes()); err != nil {
		return fmt.Errorf("the backups are deleted, but that could not be recorded; drop them once more: %w", err)
	}
	return disk.SyncDir(root.Path(ledger.Folder))
}
