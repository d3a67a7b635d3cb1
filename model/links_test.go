package model

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/history"
)

func TestASaveNeverWritesThroughALinkedFile(t *testing.T) {
	testkit.NeedSymlinks(t)
	for name, takeBack := range map[string]func(*testing.T, *Workspace){
		"the game":    func(t *testing.T, w *Workspace) { must(w.RestoreAll(t.Context())) },
		"the texture": func(t *testing.T, w *Workspace) { restore(t, w, "modes") },
	} {
		t.Run(name, func(t *testing.T) {
			w, elsewhere := openSample(t, "reborn"), t.TempDir()
			targets := map[string]string{}
			for _, file := range []string{"Gallery/modes.dat", table} {
				link := pathIn(w, file)
				check(t, os.Rename(link, filepath.Join(elsewhere, filepath.Base(file))))
				targets[link] = must(filepath.Rel(filepath.Dir(link), filepath.Join(elsewhere, filepath.Base(file))))
				check(t, os.Symlink(targets[link], link))
			}
			before := testkit.Snapshot(t, elsewhere)
			check(t, w.Scan(t.Context()))
			for seed := range 2 {
				resize(t, w, "modes", seed)
				require.Len(t, save(t, w).Warnings, 2-2*seed)
			}
			require.Equal(t, before, testkit.Snapshot(t, elsewhere))
			checkGame(t, w.Source.Opened, "reborn", "modes")

			takeBack(t, w)
			for link, target := range targets {
				require.Equal(t, target, must(os.Readlink(link)))
			}
			require.Zero(t, must(history.Backups(w.Catalog())).Files)
			wantOriginal(t, w, "reborn")
		})
	}
}

func TestALinkWhoseFileIsGoneIsRestoredAsAFile(t *testing.T) {
	testkit.NeedSymlinks(t)
	w, elsewhere := openSample(t, "shred"), filepath.Join(t.TempDir(), "park.pak")
	check(t, errors.Join(os.Rename(pathIn(w, park), elsewhere), os.Symlink(elsewhere, pathIn(w, park)), w.Scan(t.Context())))
	paintAndSave(t, w, ramp, 1)
	check(t, os.Remove(elsewhere))
	require.Contains(t, must(w.RestoreAll(t.Context())).Warnings[0], "restored as a real file")
	wantOriginal(t, w, "shred")
}

func TestTwoLinksToOneFileAreTwoCopies(t *testing.T) {
	testkit.NeedSymlinks(t)
	root, elsewhere := shredGame(t, map[string][]byte{"c.pak": pakOf("door")}), filepath.Join(t.TempDir(), "wall.pak")
	testkit.WriteFile(t, elsewhere, pakOf("wall"))
	check(t, errors.Join(os.Symlink(elsewhere, filepath.Join(root, "a.pak")), os.Symlink(elsewhere, filepath.Join(root, "b.pak"))))
	w := open(t, root)
	require.Equal(t, []string{"a.pak", "b.pak"}, find(t, w, "wall").Files())
	wantOnDisk(t, root, "wall", paintAndSave(t, w, "wall", 1))
}
