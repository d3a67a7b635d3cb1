package model

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/game/reborn"
	"texsmith/codec/game/synth/isogen"
	"texsmith/codec/picture"
	"texsmith/internal/testkit"
	"texsmith/model/source"
)

func copyTree(t *testing.T, to, from string) {
	t.Helper()
	check(t, os.CopyFS(to, os.DirFS(from)))
}

// strayTable returns a folder with the sample's table, none of its files, and the loose sample as a and b.
func strayTable(t *testing.T) string {
	dir := t.TempDir()
	testkit.WriteFile(t, filepath.Join(dir, "FileTable.bin"), testkit.ReadFile(t, testkit.Sample("reborn", "Data", "FileTable.bin")))
	copyTree(t, filepath.Join(dir, "a"), testkit.Sample("loose"))
	copyTree(t, filepath.Join(dir, "b"), testkit.Sample("loose"))
	return dir
}

func TestAStrayTableOrUSRDIRMakesNoRoot(t *testing.T) {
	dir := strayTable(t)
	check(t, os.Rename(filepath.Join(dir, "a"), filepath.Join(dir, "USRDIR")))
	w := open(t, filepath.Join(dir, "USRDIR"))
	paintAndSave(t, w, "banner", 1)
	wantSameGame(t, filepath.Join(dir, "b"), testkit.Sample("loose"))

	copyTree(t, filepath.Join(dir, "shred"), testkit.Sample("shred"))
	for _, path := range []string{dir, filepath.Join(dir, "shred")} {
		require.Len(t, open(t, path).Catalog().Textures, 17)
	}
}

func TestOneListedFileInAnyCaseMakesARoot(t *testing.T) {
	dir := strayTable(t)
	testkit.WriteFile(t, filepath.Join(dir, "GALLERY", "MODES.DAT"), testkit.ReadFile(t, testkit.Sample("reborn", "Data", "Gallery", "modes.dat")))
	w := open(t, filepath.Join(dir, "a"))
	require.True(t, w.Source.Game != nil)
	require.Len(t, find(t, w, "banner").Copies, 2, "unlisted files belong to the game")
}

// credulous takes every table for a root, as release 1.0.0 did.
type credulous struct{ game.Game }

func (credulous) Holds(fs.FS) bool                             { return true }
func (credulous) Home() string                                 { return "" }
func (credulous) Listed(game.Files) (map[string]string, error) { return nil, nil }

func TestBackupsUnderAFalseRootAreRestored(t *testing.T) {
	for _, from := range []string{".", "a", "a/banner.btx"} {
		dir := strayTable(t)
		copyTree(t, filepath.Join(dir, "shred"), testkit.Sample("shred"))
		before := gameFiles(t, dir)
		paintAndSave(t, openWith(t, filepath.Join(dir, "a"), Options{Games: []game.Game{credulous{reborn.Game{}}}}), "banner", 1)
		require.Equal(t, []string{"a/banner.btx", "b/banner.btx"}, differing(before, gameFiles(t, dir)))
		require.Len(t, find(t, open(t, filepath.Join(dir, "a")), "banner").Copies, 1)

		require.False(t, must(open(t, filepath.Join(dir, from)).RestoreAll(t.Context())).Incomplete)
		require.Empty(t, differing(before, gameFiles(t, dir)))
		require.Equal(t, "Tony Hawk: SHRED", open(t, dir).Source.Title())
	}
}

func TestOtherCopiesOfTheGameAreNeverTouched(t *testing.T) {
	for sample, places := range map[string][]string{
		"reborn": {"reborn/editor/backups/original", "editor/backups/original", "reborn/old", "reborn/Data/Editor/Backups/Original", "reborn/Data/backups/original", "reborn/Data/spare"},
		"shred":  {"shred/mods/USRDIR", "shred/USRDIR", "shred/PS3_GAME/old/USRDIR", "shred/PS3_GAME/USRDIR/old/USRDIR"},
	} {
		for _, place := range places {
			t.Run(place, func(t *testing.T) {
				w := openSample(t, sample)
				top, root := filepath.Dir(w.Source.Opened), w.Source.Root
				stock := open(t, testkit.Sample(sample)).Source.Root
				copyTree(t, filepath.Join(top, place), stock)
				w = open(t, top)
				require.Equal(t, root, w.Source.Root)
				paintAndSave(t, w, samples[sample][0], 1)
				require.Equal(t, testkit.Snapshot(t, stock), testkit.Snapshot(t, filepath.Join(top, place)))
			})
		}
	}
}

func TestAnotherEditorsFoldersAreOnlyLookedAt(t *testing.T) {
	game := testkit.CopySample(t, "reborn")
	for _, place := range []string{"editor/backups/original", "Data/editor/projects/mine/files", "Data/editor/maps"} {
		copyTree(t, filepath.Join(game, place), testkit.Sample("reborn", "Data"))
		if !strings.Contains(place, "backups") {
			check(t, os.Remove(filepath.Join(game, place, "FileTable.bin")))
		}
		w := open(t, filepath.Join(game, place))
		require.False(t, w.Source.Game != nil)
		require.Contains(t, w.ReadOnly(), "another tool's copies")
	}
	require.Len(t, find(t, open(t, game), "modes").Copies, 1)
}

func discOf(t *testing.T, dir string, options isogen.Options) string {
	path := filepath.Join(t.TempDir(), "disc.iso")
	testkit.WriteFile(t, path, isogen.Image(os.DirFS(dir), options))
	return path
}

func TestADiscImageIsReadAndExtracted(t *testing.T) {
	folder := open(t, testkit.Sample("shred"))
	for _, options := range []isogen.Options{{}, {Joliet: true, ExtentSectors: 64}} {
		w := open(t, discOf(t, folder.Source.Opened, options))
		require.Equal(t, ids(folder.Catalog().Textures), ids(w.Catalog().Textures))
		require.Equal(t, load(t, folder, brick), load(t, w, brick))
		require.Empty(t, must(w.Verify(t.Context())).Findings)
		wantError(t, w.Exporter.Entry(t.Context(), park, nil, w.Source.Opened), "belongs to the game")
		check(t, w.Exporter.Texture(t.Context(), find(t, w, ramp), w.Source.Opened+".png", picture.Selection{}))
		paint(t, w, ramp, 1)
		_, err := w.Save(t.Context())
		require.ErrorIs(t, err, source.ErrDisc)
		if dir := t.TempDir(); options.Joliet {
			must(w.ExtractDisc(t.Context(), dir))
			wantSameGame(t, dir, folder.Source.Opened)
		}
	}
}

func TestAnEncryptedDiscIsRefusedAsSuch(t *testing.T) {
	for _, c := range []struct{ file, start, watermark, refusal string }{
		{"USRDIR/EBOOT.BIN", "noise...", "", "encrypted"}, {"LICDIR/LIC.DAT", "noise...", "", "encrypted"}, {"PARAM.SFO", "", "Encrypted 3K BLD", "encrypted"},
		{"USRDIR/EBOOT.BIN", "SCE.....", "Dncrypted 3K BLD", ""}, {"LICDIR/LIC.DAT", "PS3LICDA", "", ""},
	} {
		dir := testkit.CopySample(t, "shred")
		testkit.WriteFile(t, filepath.Join(dir, "PS3_GAME", c.file), []byte(c.start))
		path := discOf(t, dir, isogen.Options{Joliet: true})
		image := testkit.ReadFile(t, path)
		copy(image[0xF70:], c.watermark)
		testkit.WriteFile(t, path, image)
		if c.refusal == "" {
			require.True(t, open(t, path).Source.Disc != nil)
			continue
		}
		_, err := Open(t.Context(), path, Options{})
		wantError(t, err, c.refusal)
	}
	_, err := Open(t.Context(), discOf(t, testkit.Sample("loose"), isogen.Options{}), Options{})
	wantError(t, err, "holds no game")
}

func TestLinksAreWarnedOf(t *testing.T) {
	const file = "Gallery/modes.dat"
	for want, link := range map[string]func(inside, outside string) error{
		"breaks the link": os.Link,
		"A real file takes its place": func(inside, outside string) error {
			return errors.Join(os.Rename(inside, outside), os.Symlink(outside, inside))
		},
		"reached through": func(inside, outside string) error {
			return errors.Join(os.Rename(filepath.Dir(inside), outside), os.Symlink(outside, filepath.Dir(inside)))
		},
		"Gallery/gallery_01.dat is a symbolic link": func(inside, _ string) error {
			other := filepath.Join(filepath.Dir(inside), "gallery_01.dat")
			return errors.Join(os.Remove(other), os.Symlink(inside, other))
		},
	} {
		t.Run(want, func(t *testing.T) {
			if want != "breaks the link" {
				testkit.NeedSymlinks(t)
			}
			w := openSample(t, "reborn")
			check(t, link(pathIn(w, file), filepath.Join(t.TempDir(), "elsewhere")))
			check(t, w.Scan(t.Context()))
			resize(t, w, "modes", 1)
			planned := must(w.Plan()).Warnings
			require.Len(t, planned, 1)
			require.Contains(t, planned[0], want)
			require.Equal(t, planned, save(t, w).Warnings)
			wantRightTable(t, w)
			require.False(t, must(w.RestoreAll(t.Context())).Incomplete)
		})
	}
}
