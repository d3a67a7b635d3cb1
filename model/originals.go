package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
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

// Backups returns the room that the originals take.
func (w *Workspace) Backups(ctx context.Context) (Backups, error) {
	sizes, err := w.backupFiles(ctx)
	backups := Backups{Files: len(sizes), Updated: []string{}, Missing: []string{}}
	for _, size := range sizes {
		backups.Bytes += size
	}
	c := w.textures.Current()
	for _, name := range slices.Sorted(maps.Keys(c.Saved().Standings)) {
		if c.Saved().Superseded(name) && !c.Saved().Files[name].Table {
			backups.Updated = append(backups.Updated, name)
		}
		if _, kept := sizes[ledger.OriginalName(name)]; !kept && c.Saved().BackedUp(name) {
			backups.Missing = append(backups.Missing, name)
		}
	}
	return backups, err
}

func (w *Workspace) backupFiles(ctx context.Context) (map[string]int64, error) {
	sizes := map[string]int64{}
	for _, folder := range []string{ledger.Originals, ledger.Superseded} {
		err := fs.WalkDir(os.DirFS(w.site.Root), folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || w.site.Single() && !strings.HasSuffix(name, "/"+w.site.Scope) {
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

// DropBackups deletes the originals, after which no edit made so far can be restored.
// It is refused while a mod is installed, since removing that needs them.
func (w *Workspace) DropBackups(ctx context.Context) error {
	_, err := w.transactAlone(ctx, func(s *saving) error {
		if len(s.ledger.Mods) > 0 {
			return fmt.Errorf("the backups are needed to remove the mod %s; remove all mods first", s.ledger.Mods[0].Name)
		}
		sizes, err := w.backupFiles(ctx)
		s.removals = slices.Sorted(maps.Keys(sizes))
		for name := range w.textures.Current().Saved().Standings {
			forgetBackup(s.ledger.Files[name])
		}
		return err
	})
	return err
}

// editedElsewhere names the other folders that keep originals of these loose files. Their root is
// whatever was opened, so an earlier edit may have been made from a folder above or below.
func (w *Workspace) editedElsewhere() (warnings []string) {
	if w.site.Game != nil {
		return nil
	}
	c, folders := w.textures.Current(), map[string]bool{}
	for _, file := range c.Files {
		for dir := w.abs(path.Dir(file.Name)); !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	delete(folders, w.site.Root)
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		book, err := ledger.Load(disk.Folder(dir))
		if err != nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(book.Files)) {
			here, err := filepath.Rel(w.site.Root, filepath.Join(dir, filepath.FromSlash(name)))
			if here = filepath.ToSlash(here); err == nil && c.Listing().Has(here) && book.Files[name].Original != "" {
				warnings = append(warnings, fmt.Sprintf("The original of %s is kept in %s; open that folder to restore it.", here, dir))
			}
		}
	}
	return warnings
}
