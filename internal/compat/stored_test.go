// Package compat checks that the files which earlier releases stored still open.
package compat

import (
	"image/color"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/edit"
	"texsmith/model/mods"
)

var red, green, blue = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}

// eachStored runs a test on a scratch copy of what each release wrote for each game:
//
//	original     a game with the textures wall (in two files), door and roof
//	lawn.texmod  makes wall and door green
//	edited       the game with wall enlarged and red, and that mod over it
//	interrupted  the original, halfway through the renames of a save
//	drafts       for the edited game: roof becomes blue, and door is restored
func eachStored(t *testing.T, test func(t *testing.T, dir string)) {
	originals, err := filepath.Glob("testdata/*/*/original")
	require.NoError(t, err)
	require.NotEmpty(t, originals)
	for _, original := range originals {
		t.Run(filepath.Dir(original), func(t *testing.T) { test(t, testkit.CopyFolder(t, filepath.Dir(original))) })
	}
}

func open(t *testing.T, path string) *model.Workspace {
	w, err := model.Open(t.Context(), path, model.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { w.Close() })
	require.NoError(t, w.Scan(t.Context()))
	require.Empty(t, w.ReadOnly())
	return w
}

func requireColour(t *testing.T, w *model.Workspace, id string, want color.NRGBA) {
	t.Helper()
	s, err := w.View().Load(t.Context(), w.Catalog().ByID(id))
	require.NoError(t, err)
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	require.NoError(t, err)
	require.Equal(t, want, img.NRGBAAt(5, 5), id)
}

func requireOriginal(t *testing.T, dir, game string) {
	t.Helper()
	files := testkit.Snapshot(t, filepath.Join(dir, game))
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, ".texsmith/") })
	require.Equal(t, testkit.Snapshot(t, filepath.Join(dir, "original")), files)
}

func TestLedgerLayersAndBackupsOpenWhole(t *testing.T) {
	eachStored(t, func(t *testing.T, dir string) {
		w := open(t, filepath.Join(dir, "edited"))
		lawn := mods.ModInfo{Name: "Lawn", Author: "Texsmith", Description: "Green all over"}
		require.Equal(t, []mods.Mod{{ModInfo: lawn, Textures: 2}}, mods.Installed(w.Catalog()))
		requireColour(t, w, "wall", green)
		_, err := w.RemoveMod(t.Context(), "Lawn")
		require.NoError(t, err)
		requireColour(t, w, "wall", red)
		require.False(t, w.Catalog().ByID("door").Modified)
		_, err = w.RestoreAll(t.Context())
		require.NoError(t, err)
		requireOriginal(t, dir, "edited")
	})
}

func TestJournalIsUndone(t *testing.T) {
	eachStored(t, func(t *testing.T, dir string) {
		require.Len(t, open(t, filepath.Join(dir, "interrupted")).TakeNotices(), 1)
		requireOriginal(t, dir, "interrupted")
	})
}

func TestModInstalls(t *testing.T) {
	eachStored(t, func(t *testing.T, dir string) {
		w := open(t, filepath.Join(dir, "original"))
		plan, err := w.Mods().Read(t.Context(), filepath.Join(dir, "lawn.texmod"))
		require.NoError(t, err)
		_, err = w.InstallMod(t.Context(), plan)
		require.NoError(t, err)
		for _, row := range plan.Rows {
			require.False(t, row.OtherOriginal)
		}
		requireColour(t, w, "wall", green)
		requireColour(t, w, "door", green)
	})
}

func TestDraftResumes(t *testing.T) {
	eachStored(t, func(t *testing.T, dir string) {
		w, drafts := open(t, filepath.Join(dir, "edited")), edit.Drafts(filepath.Join(dir, "drafts"))
		require.Len(t, drafts, 1)
		require.NoError(t, w.Resume(t.Context(), drafts[0]))
		_, err := w.Save(t.Context())
		require.NoError(t, err)
		requireColour(t, w, "roof", blue)
		require.False(t, w.Catalog().ByID("door").Modified)
	})
}
