package compat

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/history"
)

func undo(t *testing.T, w *model.Workspace) {
	t.Helper()
	next, _ := history.Turns(w.Catalog())
	turnSave(t, w, next)
}

func redo(t *testing.T, w *model.Workspace) {
	t.Helper()
	_, next := history.Turns(w.Catalog())
	turnSave(t, w, next)
}

func turnSave(t *testing.T, w *model.Workspace, turn *history.Turn) {
	t.Helper()
	require.NotNil(t, turn)
	_, err := w.TurnSave(t.Context(), *turn)
	require.NoError(t, err)
}

func TestWhatAnEarlierReleaseSavedIsKeptBeforeItIsCovered(t *testing.T) {
	eachStored(t, func(t *testing.T, dir string) {
		w := open(t, filepath.Join(dir, "edited"))
		_, err := w.RestoreAll(t.Context())
		require.NoError(t, err)
		versions, err := history.Versions(w.View(), w.Catalog().ByID("wall"))
		require.NoError(t, err)
		require.Len(t, versions, 3, "the mod's, the edit under it, and the original")
		undo(t, w)
		requireColour(t, w, "wall", green)
		_, err = w.RemoveMod(t.Context(), "Lawn")
		require.NoError(t, err)
		requireColour(t, w, "wall", red)
	})
}

// In testdata/1.1.0/nested, stock is a game with ui/logo.png and ui/icon.png. In the others that release has saved the
// logo through the game's folder and through the file itself, and so has left two ledgers. The logo is blue in each.
//
//	outer-first     the folder, then the file; and the mod Icons, installed through ui, makes the icon green
//	inner-first     the file, then the folder
//	back-and-forth  the folder, the file, and the folder again
//	half-restored   the folder, then the file, and then a restore of the folder, which could not bring the original
func TestNestedLedgersAreTakenOverWithTheOldestOriginal(t *testing.T) {
	for _, game := range []string{"outer-first", "inner-first", "back-and-forth", "half-restored"} {
		for opened, id := range map[string]string{".": "ui/logo.png", "ui": "logo.png", "ui/logo.png": "logo.png"} {
			t.Run(game+" through "+opened, func(t *testing.T) {
				dir := t.TempDir()
				require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/1.1.0/nested")))
				root, stock := filepath.Join(dir, game), testkit.Snapshot(t, filepath.Join(dir, "stock"))
				before, w := testkit.Snapshot(t, root), open(t, filepath.Join(root, opened))
				require.True(t, w.Catalog().ByID(id).Modified)
				require.Equal(t, before, testkit.Snapshot(t, root), "looking writes nothing")

				_, err := w.RestoreAll(t.Context())
				require.NoError(t, err)
				require.Equal(t, stock["ui/logo.png"], testkit.Snapshot(t, root)["ui/logo.png"])
				require.NoDirExists(t, filepath.Join(root, "ui", ".texsmith"))
				undo(t, w)
				requireColour(t, w, id, blue)

				if w = open(t, root); game == "outer-first" {
					requireColour(t, w, "ui/icon.png", green)
					_, err = w.RemoveMod(t.Context(), "Icons")
					require.NoError(t, err)
					require.Equal(t, stock["ui/icon.png"], testkit.Snapshot(t, root)["ui/icon.png"])
				}
			})
		}
	}
}

func TestAnEarlierReleasesEditIsKeptByTheFirstSaveOfAnything(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/1.1.0/nested")))
	root := filepath.Join(dir, "outer-first")
	w := open(t, root)
	_, err := w.RemoveMod(t.Context(), "Icons")
	require.NoError(t, err)
	testkit.WriteFile(t, filepath.Join(root, "ui", "logo.png"), testkit.ReadFile(t, filepath.Join(dir, "stock", "ui", "logo.png")))
	_, err = w.ReapplyMods(t.Context())
	require.NoError(t, err)
	requireColour(t, w, "ui/logo.png", blue)
}
