package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
)

// Backups summarises the originals and history that are kept for a game.
type Backups struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	// Updated lists the files that another program has replaced since their backup was made.
	Updated []string `json:"updated"`
	// Missing lists the edited files whose backup is gone. They cannot be saved to until the backups are dropped.
	Missing []string `json:"missing"`
	// Absent lists the edited files that are currently missing. Their backups are kept.
	Absent []string `json:"absent"`
	// Saves counts the saves in the history. HistoryBytes is the size of the versions that are neither in the game nor in a mod.
	Saves        int   `json:"saves"`
	HistoryBytes int64 `json:"history_bytes"`
}

// Measure returns the number and size of the backups, and their problems. It leaves Saves and HistoryBytes unset.
func Measure(saved *ledger.State) (Backups, error) {
	files, err := backupFiles(saved)
	backups := Backups{Files: len(files), Updated: []string{}, Missing: []string{}, Absent: []string{}}
	for _, info := range files {
		backups.Bytes += info.Size()
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Standings)) {
		if saved.Superseded(name) && !saved.Record(name).Table {
			backups.Updated = append(backups.Updated, name)
		}
		if saved.Away(name) {
			backups.Absent = append(backups.Absent, name)
		}
		if files[saved.OriginalName(name)] == nil && saved.BackedUp(name) {
			backups.Missing = append(backups.Missing, name)
		}
	}
	return backups, err
}

// backupFiles lists the backups of the source's files, including superseded ones.
func backupFiles(saved *ledger.State) (map[string]fs.FileInfo, error) {
	files, err := saved.Kept(ledger.Originals)
	superseded, supersededErr := saved.Kept(ledger.Superseded)
	maps.Copy(files, superseded)
	maps.DeleteFunc(files, func(name string, _ fs.FileInfo) bool {
		stored, isOriginal := strings.CutPrefix(name, ledger.Originals+"/")
		if !isOriginal {
			_, stored = ledger.SplitSuperseded(name)
		}
		_, included := saved.Local(stored)
		return !included && !saved.Whole()
	})
	return files, errors.Join(err, supersededErr)
}

// RevertAll plans to restore every file from its backup. edited has the texture ids for the receipt. An edited file for which
// known is false, such as a spare copy, is first copied to the superseded folder, since the history cannot keep its edits.
func (s *Save) RevertAll(edited []string, known func(name string) bool) {
	s.receipt.Textures = edited
	for _, name := range slices.Sorted(maps.Keys(s.before.Standings)) {
		switch record := s.record(name); {
		case record.Original == "" || record.Table: // writeTables updates a file table to match its archives
		case s.before.Away(name):
			s.leave(name + " is not there. Its original is kept, so restore the game again once it is back.")
		default:
			s.reverts, s.unknown[name] = append(s.reverts, name), !known(name)
		}
	}
}

// revert restores one file from its backup, unless another program has changed the file since Texsmith wrote it.
func (s *Save) revert(ctx context.Context, name string) error {
	f, err := s.examine(ctx, name)
	if err != nil {
		return err
	}
	if f.standing == ledger.Ours {
		return s.putBackupBack(ctx, f)
	}
	if f.standing == ledger.Replaced {
		s.leave(ledger.UpdatedText(name) + " It is kept in " + ledger.Superseded + ".")
	}
	s.mu.Lock()
	delete(s.Ledger.Files, s.before.StoredName(name))
	s.mu.Unlock()
	return s.retireBackup(ctx, f)
}

func (s *Save) putBackupBack(ctx context.Context, f *examined) error {
	if s.unknown[f.name] {
		if _, err := s.tx.Write(ctx, ledger.SupersededName(s.before.FromHome(f.name), f.hash), f.present.Copy); err != nil {
			return err
		}
	}
	for path, at := range f.record.Places {
		at.Picture = ""
		f.record.Places[path] = at
	}
	return s.addToReceipt(s.restoreFile(ctx, f))
}

// leave warns that a file is not restored, and marks the receipt as incomplete.
func (s *Save) leave(warning string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Warnings, s.receipt.Incomplete = append(s.receipt.Warnings, warning), true
}

// DropBackups deletes the originals. Call it instead of Write and Commit. It works on a full disk.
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

// DropHistory is like DropBackups, for saves and kept pictures. If it is interrupted, the saves are listed but cannot be undone.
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

// drop deletes the files in first, which frees space for writing the ledger, then writes the ledger and deletes the files in last.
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
	return cmp.Or(disk.Sync(home.Path(ledger.Folder)), remove(last))
}
