package model

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/builtin"
	"texsmith/codec/picture"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/mods"
)

// outputs returns each way in which a workspace writes one file, by that file's name.
func outputs(t *testing.T, w *Workspace) map[string]func(path string) error {
	ctx, sheet := t.Context(), find(t, w, "Knight")
	source := filepath.Join(t.TempDir(), "in.png")
	writePNG(t, source, painting(8, 8, len(w.Source.Opened)))
	return map[string]func(string) error{
		"export.png": func(path string) error {
			return w.Exporter.Texture(ctx, find(t, w, "modes"), path, picture.Selection{})
		},
		"entry.bin":   func(path string) error { return w.Exporter.Entry(ctx, "Gallery/modes.dat", nil, path) },
		"palette.gpl": func(path string) error { return w.Exporter.Palette(ctx, sheet, 0, path) },
		"mod.texmod": func(path string) error {
			_, err := w.Mods().Pack(ctx, path, must(w.Mods().Choose(t.Context(), "", false)), mods.ModInfo{})
			return err
		},
		"mod.zip": func(path string) error {
			_, err := w.Mods().Export(ctx, path, must(w.Mods().ChooseFiles(t.Context(), "", false)))
			return err
		},
		"convert.dds": func(path string) error {
			files := w.Output
			files.Protects = anyGames(builtin.All())
			return folder.Converter{Output: files, ConvertOptions: importer.ConvertOptions{Extension: ".dds"}}.File(ctx, source, path).Err
		},
	}
}

func TestAFileInTheWayIsKeptUnlessItIsOursAndUnchanged(t *testing.T) {
	w, dir := openWith(t, testkit.CopySample(t, "reborn"), Options{CacheDir: t.TempDir()}), t.TempDir()
	want := map[string]string{}
	for round, mine := range []string{"mine", "", "mine again", "", "forced"} {
		w.Output.Force = mine == "forced"
		w.Exporter.Output = w.Output
		paintAndSave(t, w, "modes", round)
		for name, write := range outputs(t, w) {
			if mine != "" {
				testkit.WriteFile(t, filepath.Join(dir, name), []byte(mine))
			}
			if kept := map[string]string{"mine": name, "mine again": strings.Replace(name, ".", " (2).", 1)}[mine]; kept != "" {
				want[kept] = mine
			}
			check(t, write(filepath.Join(dir, name)))
			require.NotEqual(t, mine, content(t, filepath.Join(dir, name)))
		}
		require.Equal(t, want, testkit.Snapshot(t, filepath.Join(dir, ".replaced")), "round %d", round)
	}
}

func TestNoOutputLandsOnAGameOrItsBackups(t *testing.T) {
	testkit.NeedSymlinks(t)
	w, other, outside := openWith(t, testkit.CopySample(t, "reborn"), Options{Force: true}), openSample(t, "shred"), t.TempDir()
	moved := filepath.Join(outside, "moved")
	check(t, errors.Join(os.Rename(pathIn(w, "menu"), moved), os.Symlink(moved, pathIn(w, "menu")), w.Scan(t.Context())))
	paintAndSave(t, w, "modes", 1)
	paintAndSave(t, other, ramp, 1)
	links := t.TempDir()
	check(t, errors.Join(os.Symlink(w.Source.Root, filepath.Join(links, "game")), os.Symlink(pathIn(other, ".texsmith"), filepath.Join(links, "backups"))))
	snapshot := func() []map[string]string {
		return []map[string]string{gameFiles(t, moved), testkit.Snapshot(t, pathIn(w, ".texsmith")), testkit.Snapshot(t, other.Source.Opened)}
	}
	before := snapshot()
	for name, write := range outputs(t, w) {
		for _, dir := range []string{pathIn(w, ".texsmith/new/deeper"), pathIn(other, ".TEXSMITH"), filepath.Join(links, "backups", "originals")} {
			wantError(t, write(filepath.Join(dir, name)), "belongs to the game")
		}
	}
	for _, path := range []string{pathIn(w, "menu/Menu.dat"), filepath.Join(moved, "Menu.dat"), filepath.Join(links, "game", table), pathIn(other, park)} {
		wantError(t, w.Exporter.Entry(t.Context(), "Gallery/modes.dat", nil, path), "belongs to the game")
	}
	_, folderErr := w.Exporter.Folder(t.Context(), w.Catalog().Textures, filepath.Join(links, "backups", "work"), folder.ExportOptions{Extension: ".png"})
	_, modErr := w.Mods().Export(t.Context(), filepath.Join(links, "backups", "mod"), must(w.Mods().ChooseFiles(t.Context(), "", false)))
	wantError(t, folderErr, "belongs to the game")
	wantError(t, modErr, "belongs to the game")
	require.Equal(t, before, snapshot())
}

func TestAModIsNotExportedOverASiblingPK3(t *testing.T) {
	root := pictureGame(t)
	w := open(t, filepath.Join(root, "pak0.pk3"))
	paintAndSave(t, w, lawn, 1)
	before := gameFiles(t, root)
	_, err := w.Mods().Export(t.Context(), filepath.Join(root, "pak1.pk3"), must(w.Mods().ChooseFiles(t.Context(), "", false)))
	wantError(t, err, "belongs to the game")
	require.Equal(t, before, gameFiles(t, root))
}
