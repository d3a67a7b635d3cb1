package compat

import (
	"errors"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/internal/testkit"
	"texsmith/model"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/store/ledger"
)

// storedBy11 returns a scratch copy of the formats that release 1.1.0 added, or gave a version 2:
//
//	original    a sprite sheet, Box, with four palettes
//	red.texmod  makes slot 1 of palette 1 red
//	edited      the sheet with that mod, and with one that is switched off and makes palette 2's green
//	drafts      for the edited game: palette 3's becomes blue
//	favorites   marks wall in SHRED
func storedBy11(t *testing.T) string { return testkit.CopyFolder(t, "testdata/1.1.0") }

// firstSlots returns slot 1 of each of Box's palettes.
func firstSlots(t *testing.T, w *model.Workspace) (colours []color.NRGBA) {
	t.Helper()
	sheet, err := w.View().Load(t.Context(), w.Catalog().ByID("Box"))
	require.NoError(t, err)
	for _, palette := range sheet.Palettes {
		colours = append(colours, palette[1])
	}
	return colours
}

func TestPalettesAndAModThatIsOffOpenWhole(t *testing.T) {
	dir := storedBy11(t)
	own := firstSlots(t, open(t, filepath.Join(dir, "original")))
	w, drafts := open(t, filepath.Join(dir, "edited")), edit.Drafts(filepath.Join(dir, "drafts"))
	require.Equal(t, []color.NRGBA{own[0], red, own[2], own[3]}, firstSlots(t, w))
	require.Len(t, drafts, 1)
	require.NoError(t, w.Resume(t.Context(), drafts[0]))
	_, err := w.Save(t.Context())
	require.NoError(t, err)
	_, err = w.ArrangeMods(t.Context(), ledger.ModChange{Name: "Green", Action: ledger.EnableMod})
	require.NoError(t, err)
	require.Equal(t, []color.NRGBA{own[0], red, green, blue}, firstSlots(t, w))
	_, err = w.RestoreAll(t.Context())
	require.NoError(t, err)
	requireOriginal(t, dir, "edited")
}

func TestAPaletteModInstalls(t *testing.T) {
	dir := storedBy11(t)
	w := open(t, filepath.Join(dir, "original"))
	plan, err := w.Mods().Read(t.Context(), filepath.Join(dir, "red.texmod"))
	require.NoError(t, err)
	_, err = w.InstallMod(t.Context(), plan)
	require.NoError(t, err)
	require.Equal(t, red, firstSlots(t, w)[1])
}

func TestFavouritesOpen(t *testing.T) {
	options := model.Options{FavoritesDir: filepath.Join(storedBy11(t), "favorites"), LookOnly: true}
	w, err := model.Open(t.Context(), "testdata/1.0.0/shred/original", options)
	require.NoError(t, err)
	defer w.Close()
	require.True(t, w.Favorites.All()["wall"])
	require.False(t, w.Favorites.All()["door"])
}

// Release 1.1.0 read deep pictures as 8 bits. In 1.1.0-deep:
//
//	original      a 16-bit PNG and two 16-bit DDS files
//	light.texmod  paints the first pixel of each
//	light         the files as that release wrote them with that mod
//	edited        has that mod, and Dark over it
func TestEightBitPicturesOfDeepTexturesKeepTheirDepth(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/1.1.0-deep")))
	requireLight := func(game string) {
		t.Helper()
		for _, name := range []string{"height.png", "wide.dds", "flow.dds"} {
			want, wantErr := picture.Read(filepath.Join(dir, "light", name))
			got, err := picture.Read(filepath.Join(dir, game, name))
			require.NoError(t, errors.Join(wantErr, err))
			require.True(t, want.Format.Deep() && got.Equal(want), "%s: got %s, % x", name, got.Desc, got.Data)
		}
	}
	w := open(t, filepath.Join(dir, "edited"))
	receipt, err := w.RemoveMod(t.Context(), "Dark")
	require.NoError(t, err)
	require.Empty(t, receipt.Warnings)
	requireLight("edited")
	for _, texture := range w.Catalog().Textures {
		require.False(t, w.Catalog().IsLost(texture), texture.ID)
	}
	undo, _ := history.Turns(w.Catalog())
	_, err = w.TurnSave(t.Context(), *undo)
	require.NoError(t, err)
	_, err = w.RestoreAll(t.Context())
	require.NoError(t, err)
	requireOriginal(t, dir, "edited")

	w = open(t, filepath.Join(dir, "original"))
	plan, err := w.Mods().Read(t.Context(), filepath.Join(dir, "light.texmod"))
	require.NoError(t, err)
	for _, row := range plan.Rows {
		require.False(t, row.OtherOriginal, row.ID)
	}
	_, err = w.InstallMod(t.Context(), plan)
	require.NoError(t, err)
	requireLight("original")
}
