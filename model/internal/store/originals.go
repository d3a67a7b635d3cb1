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
}

// Measure returns the room that the originals take.
func Measure(ctx context.Context, from *source.Source, saved *ledger.State) (Backups, error) {
	sizes, err := backupFiles(ctx, from)
	backups := Backups{Files: len(sizes), Updated: []string{}, Missing: []string{}}
	for _, size := range sizes {
		backups.Bytes += size
	}
	for _, name := range slices.Sorted(maps.Keys(saved.Standings)) {
		if saved.Superseded(name) && !saved.Files[name].Table {
			backups.Updated = append(backups.Updated, name)
		}
		if _, kept := sizes[ledger.OriginalName(name)]; !kept && saved.BackedUp(name) {
			backups.Missing = append(backups.Missing, name)
		}
	}
	return backups, err
}

func backupFiles(ctx context.Context, from *source.Source) (map[string]int64, error) {
	sizes := map[string]int64{}
	for _, folder := range []string{ledger.Originals, ledger.Superseded} {
		err := fs.WalkDir(from.FS, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || from.Single() && !strings.HasSuffix(name, "/"+from.Scope) {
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

// DropBackups plans to delete the originals.
func (s *Save) DropBackups(ctx context.Context) error {
	if len(s.Ledger.Mods) > 0 {
		return fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", s.Ledger.Mods[0].Name)
	}
	sizes, err := backupFiles(ctx, s.files.Source)
	s.removals = slices.Sorted(maps.Keys(sizes))
	for name := range s.before.Standings {
		forgetBackup(s.Ledger.Files[name])
	}
	return err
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
	s.receipt.Textures, s.receipt.Warnings = edited, EditedElsewhere(s.files)
	for _, name := range slices.Sorted(maps.Keys(s.before.Standings)) {
		// A table follows its archives.
		if record := s.Ledger.Files[name]; record.Original != "" && !record.Table {
			s.reverts = append(s.reverts, name)
		}
	}
	if len(s.before.Standings) == len(s.Ledger.Files) {
		s.Ledger.Mods, s.Ledger.Layers = nil, map[string][]ledger.Layer{}
	}
}

// revert gives one file its whole backup, unless the file is no longer the one that Texsmith wrote.
func (s *Save) revert(ctx context.Context, name string) error {
	f := &examined{standing: ledger.Replaced}
	if s.files.Has(name) {
		var err error
		if f, err = s.examine(ctx, name); err != nil {
			return err
		}
	}
	switch f.standing {
	case ledger.Ours:
		return s.replaceWhole(ctx, f, f.backup.Copy)
	case ledger.Replaced:
		s.Warn("%s It is kept in %s.", ledger.UpdatedText(name), ledger.Superseded)
		if err := s.supersede(ctx, name); err != nil {
			return err
		}
	}
	s.mu.Lock()
	delete(s.Ledger.Files, name)
	s.mu.Unlock()
	return s.tx.Remove(ledger.OriginalName(name))
}
