package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
)

// Backups is what is kept for a game.
type Backups struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
	// Updated lists the files that another program has replaced since their backup was made.
	Updated []string `json:"updated"`
	// Missing lists the edited files whose backup is gone. They cannot be saved to until the backups are dropped.
	Missing []string `json:"missing"`
	// Absent lists the edited files that are not there now. Their backups wait for them.
	Absent []string `json:"absent"`
}

// Measure returns the room that the originals take.
func Measure(ctx context.Context, from *source.Source, saved *ledger.State) (Backups, error) {
	sizes, err := backupFiles(ctx, from)
	backups := Backups{Files: len(sizes), Updated: []string{}, Missing: []string{}, Absent: []string{}}
	for _, size := range sizes {
		backups.Bytes += size
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Standings)) {
		if saved.Superseded(name) && !saved.Files[name].Table {
			backups.Updated = append(backups.Updated, name)
		}
		if saved.Standings[name] == ledger.Absent && saved.Files[name].Original != "" {
			backups.Absent = append(backups.Absent, name)
		}
		if _, kept := sizes[saved.OriginalName(name)]; !kept && saved.BackedUp(name) {
			backups.Missing = append(backups.Missing, name)
		}
	}
	return backups, err
}

func backupFiles(ctx context.Context, from *source.Source) (map[string]int64, error) {
	sizes := map[string]int64{}
	isOf := func(name string) bool { return strings.EqualFold(path.Base(name), from.Scope) }
	for _, folder := range []string{ledger.Originals, ledger.Superseded} {
		err := fs.WalkDir(from.FS, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || from.Single() && !isOf(name) {
				return errors.Join(err, ctx.Err())
			}
			info, err := entry.Info()
			if err == nil {
				sizes[name] = info.Size()
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return sizes, nil
}

// EditedElsewhere names the other folders that keep originals of these loose files. Their root is
// whatever was opened, so an earlier edit may have been made from a folder above or below.
func EditedElsewhere(files *source.Listing) (warnings []string) {
	if files.Game != nil {
		return nil
	}
	folders := map[string]bool{}
	for name := range files.Stamps {
		for dir := disk.Folder(files.Root).Path(path.Dir(name)); !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	delete(folders, files.Root)
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		book, err := ledger.Load(disk.Folder(dir))
		if err != nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(book.Files)) {
			here, err := filepath.Rel(files.Root, filepath.Join(dir, filepath.FromSlash(name)))
			if here = filepath.ToSlash(here); err == nil && files.Has(here) && book.Files[name].Original != "" {
				warnings = append(warnings, fmt.Sprintf("The original of %s is kept in %s; open that folder to restore it.", here, dir))
			}
		}
	}
	return warnings
}

// RevertAll plans to give every file its backup, which also removes all mods. The receipt names the ids given.
func (s *Save) RevertAll(edited []string) {
	s.receipt.Textures = edited
	for _, warning := range EditedElsewhere(s.files) {
		s.leave(warning)
	}
	for _, name := range slices.Sorted(maps.Keys(s.before.Standings)) {
		switch record := s.Ledger.Files[name]; {
		case record.Original == "" || record.Table: // a table follows its archives
		case s.before.Standings[name] == ledger.Absent:
			s.leave(name + " is not there. Its original is kept, so restore the game again once it is back.")
		default:
			s.reverts = append(s.reverts, name)
		}
	}
	if len(s.before.Standings) == len(s.Ledger.Files) {
		s.Ledger.Mods, s.Ledger.Layers = nil, map[string][]ledger.Layer{}
	}
}

// revert gives one file its whole backup, unless the file is no longer the one that Texsmith wrote.
func (s *Save) revert(ctx context.Context, name string) error {
	f, err := s.examine(ctx, name)
	if err != nil {
		return err
	}
	if f.standing == ledger.Ours {
		return s.replaceWhole(ctx, f, f.backup.Copy)
	}
	if f.standing == ledger.Replaced {
		s.leave(ledger.UpdatedText(name) + " It is kept in " + ledger.Superseded + ".")
	}
	s.mu.Lock()
	delete(s.Ledger.Files, name)
	s.mu.Unlock()
	return s.retireBackup(ctx, f)
}

// leave says why a file is not restored.
func (s *Save) leave(warning string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Warnings, s.receipt.Incomplete = append(s.receipt.Warnings, warning), true
}
