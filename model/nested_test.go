package model

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/internal/testkit"
	"texsmith/model/history"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/ledger"
)

const logo = "ui/logo.png"

// logoGame has two pictures in a folder, and one of them in a zip too.
func logoGame(t testing.TB) (root string, stock map[string]string) {
	root = t.TempDir()
	writePNG(t, filepath.Join(root, logo), painting(8, 8, 0))
	writePNG(t, filepath.Join(root, "ui", "icon.png"), painting(8, 8, 0))
	testkit.WriteFile(t, filepath.Join(root, "a.zip"), zipgen.Of(zipgen.Deflated(logo, testkit.PNG(t, painting(8, 8, 0)))))
	return root, gameFiles(t, root)
}

func ledgersIn(t testing.TB, root string) (dirs []string) {
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ledger.Folder {
			dirs = append(dirs, filepath.ToSlash(must(filepath.Rel(root, filepath.Dir(path)))))
		}
		return err
	}))
	return dirs
}

func TestOneLedgerOwnsAFileHoweverItIsOpened(t *testing.T) {
	idFrom := map[string]string{".": logo, "ui": "logo.png", logo: "logo.png"}
	for _, order := range [][]string{{".", logo}, {logo, "."}, {"ui", ".", logo}, {".", "ui", logo, "."}} {
		for _, back := range []string{"restore", "undo"} {
			root, stock := logoGame(t)
			want := ids(open(t, root).Catalog().Textures)
			var painted [][]byte
			for i, opened := range order {
				w := open(t, filepath.Join(root, opened))
				require.Equal(t, load(t, open(t, root), "ui/icon.png").Data, must(w.Catalog().Original(t.Context(), find(t, w, idFrom[opened]))).Data)
				painted = append(painted, paintAndSave(t, w, idFrom[opened], i+1).Data)
				require.Equal(t, want, ids(open(t, root).Catalog().Textures), order)
			}
			require.Equal(t, []string{"."}, ledgersIn(t, root), order)
			for opened, id := range idFrom {
				require.Subset(t, keptVersions(t, open(t, filepath.Join(root, opened)), id), painted, order)
			}
			w := open(t, root)
			if back == "restore" {
				must(w.RestoreAll(t.Context()))
			}
			for i := 0; i < len(order) && back == "undo"; i++ {
				undo(t, w)
			}
			require.Empty(t, differing(stock, gameFiles(t, root)), order)
		}
	}
}

func TestWhatWasOpenedIsTheScope(t *testing.T) {
	root, stock := logoGame(t)
	paintAndSave(t, open(t, root), logo, 1)
	paintAndSave(t, open(t, root), "ui/icon.png", 2)
	icon, file := open(t, filepath.Join(root, "ui", "icon.png")), open(t, filepath.Join(root, logo))
	require.Len(t, must(history.List(t.Context(), icon.Catalog(), nil)), 1)
	require.Equal(t, 1, must(history.Backups(icon.Catalog())).Files)
	require.Equal(t, root, icon.Home())

	_, err := turn(t, file, false)
	wantError(t, err, "save 1", "outside what was opened")
	must(file.RestoreAll(t.Context()))
	require.Equal(t, []string{"a.zip", "ui/icon.png"}, differing(stock, gameFiles(t, root)))
	undo(t, icon)
	require.Equal(t, []string{"a.zip"}, differing(stock, gameFiles(t, root)))
}

func TestAPictureOpenedAloneClaimsNoFolderBelowIt(t *testing.T) {
	root, _ := logoGame(t)
	paintAndSave(t, open(t, filepath.Join(root, "a.zip")), logo, 1)
	paintAndSave(t, open(t, filepath.Join(root, "ui")), "icon.png", 1)
	require.Equal(t, []string{".", "ui"}, ledgersIn(t, root))
}

func TestATakeoverThatFailsAtAnyStepLosesNothing(t *testing.T) {
	for step, met := 0, true; met; step++ {
		root, stock := logoGame(t)
		edit := paintAndSave(t, open(t, filepath.Join(root, logo)), "logo.png", 1)
		w := open(t, root)
		paint(t, w, "ui/icon.png", 2)
		met = false
		failAt(w, step, func() error { met = true; return syscall.ENOSPC })
		_, _ = w.Save(t.Context())

		w = open(t, root)
		require.Contains(t, keptVersions(t, w, logo), edit.Data, "step %d", step)
		must(w.RestoreAll(t.Context()))
		require.Empty(t, differing(stock, gameFiles(t, root)), "step %d", step)
	}
}

func TestRemovingAModThroughOneZipKeepsAnEditInAnother(t *testing.T) {
	for _, extension := range []string{".pk3", ".zip"} {
		game := func() string {
			dir := t.TempDir()
			for _, name := range []string{"a", "b"} {
				testkit.WriteFile(t, filepath.Join(dir, name+extension), zipgen.Of(zipgen.Deflated(name+".png", testkit.PNG(t, painting(8, 8, 0)))))
			}
			return dir
		}
		theirs, root, mod := open(t, game()), game(), filepath.Join(t.TempDir(), "Pack"+texmod.Extension)
		paint(t, theirs, "a.png", 1)
		paint(t, theirs, "b.png", 1)
		must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
		own := paintAndSave(t, open(t, root), "b.png", 2)
		install(t, open(t, root), mod)

		must(open(t, filepath.Join(root, "a"+extension)).RemoveMod(t.Context(), "Pack"))
		w := open(t, root)
		require.False(t, find(t, w, "a.png").Modified)
		if extension == ".zip" {
			require.Empty(t, mods.Installed(open(t, filepath.Join(root, "a.zip")).Catalog()))
			must(w.RemoveMod(t.Context(), "Pack"))
		}
		require.Empty(t, mods.Installed(w.Catalog()))
		wantOnDisk(t, root, "b.png", own)
	}
}

// A game of pictures is edited, undone and restored through its folder, a subfolder, one file and one zip.
func TestRandomWaysOfOpeningLoseNoVersionAndNoOriginal(t *testing.T) {
	ways := []struct{ opened, id, file string }{
		{".", logo, logo}, {".", "ui/icon.png", "ui/icon.png"}, {"ui", "logo.png", logo}, {"ui", "icon.png", "ui/icon.png"},
		{logo, "logo.png", logo}, {"ui/icon.png", "icon.png", "ui/icon.png"}, {"a.zip", logo, "a.zip"},
	}
	for seed := range 3 * *stories {
		random, told := rand.New(rand.NewPCG(seed, 2)), ""
		root, stock := logoGame(t)
		want, painted := ids(open(t, root).Catalog().Textures), map[string][][]byte{}
		for step := range 40 {
			way, deed := ways[random.IntN(len(ways))], random.IntN(8)
			w, before := open(t, filepath.Join(root, way.opened)), gameFiles(t, root)
			told += fmt.Sprint(" ", way.opened, ":", deed)
			next, again := history.Turns(w.Catalog())
			switch deed {
			case 0, 1, 2:
				whole := strings.Replace(way.file, "a.zip", logo, 1)
				painted[whole] = append(painted[whole], paintAndSave(t, w, way.id, step+1).Data)
			case 3:
				must(w.RestoreAll(t.Context()))
				require.Equal(t, stock[way.file], gameFiles(t, root)[way.file], told)
			case 4:
				testkit.WriteFile(t, filepath.Join(root, way.file), []byte(stock[way.file]))
				must(w.ReapplyMods(t.Context()))
			default:
				if deed == 7 {
					next = again
				}
				if next == nil {
					break
				}
				if _, err := w.TurnSave(t.Context(), *next); err != nil {
					require.Regexp(t, "outside what was opened|a later save|another program", err.Error(), told)
					require.Empty(t, differing(before, gameFiles(t, root)), told)
				}
			}
			whole := open(t, root)
			require.Equal(t, want, ids(whole.Catalog().Textures), told)
			for id, all := range painted {
				require.Subset(t, keptVersions(t, whole, id), all, told)
			}
		}
		must(open(t, root).RestoreAll(t.Context()))
		require.Empty(t, differing(stock, gameFiles(t, root)), told)
	}
}
