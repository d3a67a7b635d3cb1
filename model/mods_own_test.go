package model

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

func TestAnExportedModHasOnlyTheUsersOwnEdits(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		elsewhere := map[string]string{"shred": "flash/menu/button", "reborn": "modes"}[sample]
		theirs, mod := openSample(t, sample), filepath.Join(t.TempDir(), "Theirs"+texmod.Extension)
		for _, id := range []string{first, second, elsewhere} {
			resize(t, theirs, id, 1)
		}
		must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
		w, alone := openSample(t, sample), openSample(t, sample)
		paintAndSave(t, w, second, 2)
		paintAndSave(t, alone, second, 2)
		install(t, w, mod)

		exported := exportMod(t, w, "mine", "")
		require.Equal(t, testkit.Snapshot(t, exportMod(t, alone, "mine", "")), testkit.Snapshot(t, exported))
		require.Len(t, must(w.Mods().ChooseFiles(t.Context(), "", true)).Textures, 3)

		// Going back to a mod's picture does not make it the user's work.
		must(w.RestoreAll(t.Context()))
		restoreTo(t, w, first, 2)
		_, filesErr := w.Mods().ChooseFiles(t.Context(), "", false)
		_, texmodErr := w.Mods().Choose(t.Context(), "", false)
		require.ErrorIs(t, filesErr, mods.ErrNoneOwn)
		require.ErrorIs(t, texmodErr, mods.ErrNoneOwn)
	})
}

func TestAnOverrideZipHasTheUsersEditFromUnderAMod(t *testing.T) {
	theirs, w, mod := open(t, pictureGame(t)), open(t, pictureGame(t)), filepath.Join(t.TempDir(), "Theirs"+texmod.Extension)
	paint(t, theirs, photo, 1)
	paint(t, theirs, lastSign, 1)
	must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))
	paintAndSave(t, w, photo, 2)
	own := member(t, pathIn(w, "pak1.pk3"), photo)
	install(t, w, mod)
	require.Len(t, must(w.Mods().ChooseFiles(t.Context(), "", false)).Files, 1)
	require.Equal(t, own, member(t, exportMod(t, w, "mine.pk3", ""), photo))
}

func TestAModReplacesItsNamesakeOnlyAsItsNewVersion(t *testing.T) {
	made := func(by string, seeds map[string]int) string {
		w, mod := openSample(t, "shred"), filepath.Join(t.TempDir(), "textures"+texmod.Extension)
		for id, seed := range seeds {
			paint(t, w, id, seed)
		}
		must(w.CreateMod(t.Context(), mod, "", mods.ModInfo{Author: by}))
		return mod
	}
	installed := made("Ann", map[string]int{ramp: 1, decal: 1})
	for name, c := range map[string]struct {
		mod     string
		related bool
	}{
		"other textures":      {made("", map[string]int{fence: 2}), false},
		"some of the same":    {made("", map[string]int{ramp: 2}), false},
		"another author":      {made("Bob", map[string]int{ramp: 2, decal: 2}), false},
		"the same author":     {made("Ann", map[string]int{fence: 2}), true},
		"a picture in common": {made("", map[string]int{ramp: 1, fence: 2}), true},
		"all of the same":     {made("", map[string]int{ramp: 2, decal: 2}), true},
	} {
		w := openSample(t, "shred")
		install(t, w, installed)
		before, plan := gameFiles(t, w.Source.Opened), must(w.Mods().Read(t.Context(), c.mod))
		_, err := w.InstallMod(t.Context(), plan)
		if !c.related {
			require.ErrorIs(t, err, mods.ErrNamesake, name)
			require.Empty(t, differing(before, gameFiles(t, w.Source.Opened)))
			plan.Replace = true
			_, err = w.InstallMod(t.Context(), plan)
		}
		require.NoError(t, err, name)
		require.Equal(t, []mods.Mod{{ModInfo: plan.ModInfo, Textures: len(plan.Rows)}}, mods.Installed(w.Catalog()))
	}
}

func TestAModWhoseFileIsAwayIsListedUntilThatIsBack(t *testing.T) {
	mod, _ := author(t, "shred", "Pack", 1, decal, "flash/menu/button")
	for name, finish := range map[string]func(w *Workspace){
		"removing again": func(w *Workspace) { must(w.RemoveMod(t.Context(), "Pack")) },
		"reapplying":     func(w *Workspace) { must(w.ReapplyMods(t.Context())) },
		"any save":       func(w *Workspace) { paintAndSave(t, w, ramp, 1); restore(t, w, ramp) },
	} {
		for _, file := range []string{night, "flash/menu.pak"} {
			w, away := openSample(t, "shred"), filepath.Join(t.TempDir(), "away")
			install(t, w, mod)
			check(t, os.Rename(pathIn(w, file), away))
			must(w.RemoveMod(t.Context(), "Pack"))
			require.Equal(t, []string{"PS3_GAME/USRDIR/" + file}, differing(gameFiles(t, w.Source.Opened), gameFiles(t, testkit.Sample("shred"))))
			require.Equal(t, file, mods.Installed(w.Catalog())[0].WaitsFor)

			check(t, errors.Join(os.Rename(away, pathIn(w, file)), w.Scan(t.Context())))
			finish(w)
			require.Empty(t, mods.Installed(w.Catalog()), name)
			wantOriginal(t, w, "shred")
		}
	}
}
