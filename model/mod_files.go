package model

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/model/internal/diff"
	"texsmith/model/internal/disk"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/output"
)

// Mods for players who have no Texsmith.
type (
	// FileMod is the game's changed files, laid out for a player who copies them by hand.
	FileMod = mods.FileMod
	// ModFile is one file of those.
	ModFile = mods.ModFile
)

// IsModName reports whether a file is named as one that can only be a mod.
func IsModName(path string) bool {
	return texmod.IsName(path) || strings.EqualFold(filepath.Ext(path), ".7z")
}

// IsMod reports whether a folder or a zip is meant as a mod for this game, sound or not, rather than as another game or as pictures to import.
func (w *Workspace) IsMod(ctx context.Context, path string) bool {
	if len(w.textures.Current().Listing().Stamps) == 0 && w.Scan(ctx) != nil {
		return false
	}
	return diff.IsMod(ctx, w.textures.Current(), path, w.mods.TempDir)
}

// ModLayouts returns the ways in which a FileMod of this game can be laid out, the usual one first.
func (w *Workspace) ModLayouts() []game.Layout { return w.mods.Layouts() }

// ChooseFiles lists the files that saves have changed, in the layout with a name or, given none, the usual one.
// Without withMods they hold only the user's own edits.
func (w *Workspace) ChooseFiles(ctx context.Context, layout string, withMods bool) (*FileMod, error) {
	if err := w.textures.Ready(); err != nil {
		return nil, err
	}
	return w.mods.ChooseFiles(ctx, layout, withMods)
}

// ExportMod writes such files as a zip, where path is named as one or is a pipe, and otherwise into a folder, in which it
// overwrites nothing. It returns the size of what it wrote.
func (w *Workspace) ExportMod(ctx context.Context, path string, mod *FileMod) (size int64, err error) {
	if extension := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".7z", ".rar", ModExtension}, extension) {
		return 0, fmt.Errorf("%s: the changed files go into a folder or a zip, not into a %s", path, extension)
	}
	if mods.IsZipName(path) || output.IsStream(path) {
		return w.WriteFile(ctx, path, func(out io.Writer) error { return mods.WriteZip(ctx, out, mod, path) })
	}
	full, err := filepath.Abs(path)
	if err == nil && w.source.WholeFolder() && (disk.Within(w.Root(), full) || disk.Within(w.source.ResolvedRoot(), disk.Resolved(full))) {
		return 0, fmt.Errorf("%s lies in the game, which would then have those files twice; choose another place", path)
	}
	if _, err := w.output.Check(filepath.Join(path, "README.txt")); err != nil {
		return 0, err
	}
	return mod.Bytes, mods.WriteFolder(ctx, mod, path)
}
