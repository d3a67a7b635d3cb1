package store

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
)

// DropBackups deletes the originals, in place of Check, Write and Commit. It needs no room on the disk.
// If it is interrupted, the ledger lists backups that are missing, and they must be dropped again.
func (s *Save) DropBackups() error {
	files, err := backupFiles(s.before)
	if err != nil {
		return err
	}
	for name := range s.before.Standings {
		forgetBackup(s.record(name))
	}
	return s.drop(slices.Sorted(maps.Keys(files)), nil)
}

// DropHistory deletes some saves and pictures in the same way. If it is interrupted, the saves are still listed but cannot be undone.
func (s *Save) DropHistory(saves map[int]bool, pictures []string) error {
	var first, last []string
	for _, hash := range pictures {
		first = append(first, ledger.Picture{Hash: hash}.Name())
	}
	for number := range saves {
		last = append(last, ledger.SaveName(number))
	}
	s.Ledger.Saves = slices.DeleteFunc(s.Ledger.Saves, func(e ledger.Entry) bool { return saves[e.Number] })
	return s.drop(first, last)
}

// drop deletes some files, which makes room for the ledger, writes that, and then deletes some more.
func (s *Save) drop(first, last []string) error {
	home := disk.Folder(s.before.Home.Dir)
	remove := func(names []string) error {
		for _, name := range names {
			if err := heldfile.Remove(home.Path(name)); err != nil {
				return err
			}
			home.Prune(name, ledger.Folder)
		}
		return nil
	}
	var text bytes.Buffer
	if err := cmp.Or(remove(first), s.Ledger.Write(&text)); err != nil || s.Ledger.Equal(s.before.Ledger) {
		return err
	}
	if err := heldfile.WriteFile(home.Path(ledger.Name), text.Bytes()); err != nil {
		return fmt.Errorf("the files are deleted, but that could not be recorded; drop them once more: %w", err)
	}
	return cmp.Or(disk.SyncDir(home.Path(ledger.Folder)), remove(last))
}
