package compat

import (
	"encoding/binary"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

// storedBy12 returns a scratch copy of what only release 1.2.0's formats can hold. Its shred and reborn are for eachStored.
//
//	original    a 16-bit PNG, an indexed PNG with one colour in two slots, an array of two layers, and a DDS that is not sRGB
//	edited      has four saves that change one of those each, and an undone fifth that makes layer 0 green
//	new.texmod  has those four edits
//	exports     every texture of the edited game
//	drafts      for the edited game: the DDS and layer 0 become blue, and the 16-bit PNG is restored
func storedBy12(t *testing.T) string { return testkit.CopyFolder(t, "testdata/1.2.0") }

// contents is what the files of that game hold at one pixel.
type contents struct {
	height uint16
	slot   byte
	layers [2]color.NRGBA
	flag   color.NRGBA
	srgb   bool
}

var (
	original12 = contents{1000, 0, [2]color.NRGBA{{9, 9, 9, 255}, {90, 90, 90, 255}}, color.NRGBA{50, 60, 70, 255}, false}
	edited12   = contents{0x1234, 2, [2]color.NRGBA{original12.layers[0], red}, original12.flag, true}
)

func contentsOf(t *testing.T, game string) contents {
	t.Helper()
	const x, y, side = 5, 5, 8
	read := func(name string) *surface.Surface {
		s, err := picture.Read(filepath.Join(game, name))
		require.NoError(t, err)
		return s
	}
	colour := func(s *surface.Surface) color.NRGBA {
		img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
		require.NoError(t, err)
		return img.NRGBAAt(x, y)
	}
	layers, flag := read("layers.dds"), read("flag.dds")
	return contents{
		binary.LittleEndian.Uint16(read("height.png").Data[2*(y*side+x):]), read("team.png").Data[y*side+x],
		[2]color.NRGBA{colour(layers.Layer(0)), colour(layers.Layer(1))}, colour(flag), flag.SRGB,
	}
}

func TestEverySaveOfAHistoryIsUndoneAndRedone(t *testing.T) {
	dir := storedBy12(t)
	game := filepath.Join(dir, "edited")
	w := open(t, game)
	require.Equal(t, edited12, contentsOf(t, game))
	for range 4 {
		undo(t, w)
	}
	requireOriginal(t, dir, "edited")
	for range 5 {
		redo(t, w)
	}
	want := edited12
	want.layers[0] = green
	require.Equal(t, want, contentsOf(t, game))
}

func TestAModWithDepthSlotsLayersAndAFlagInstalls(t *testing.T) {
	dir := storedBy12(t)
	game := filepath.Join(dir, "original")
	require.Equal(t, original12, contentsOf(t, game))
	w := open(t, game)
	plan, err := w.Mods().Read(t.Context(), filepath.Join(dir, "new.texmod"))
	require.NoError(t, err)
	require.Len(t, plan.Rows, 4)
	for _, row := range plan.Rows {
		require.False(t, row.OtherOriginal, row.ID)
	}
	_, err = w.InstallMod(t.Context(), plan)
	require.NoError(t, err)
	require.Equal(t, edited12, contentsOf(t, game))
}

func TestADraftWithLayersAndAFlagResumes(t *testing.T) {
	dir := storedBy12(t)
	w, drafts := open(t, filepath.Join(dir, "edited")), edit.Drafts(filepath.Join(dir, "drafts"))
	require.Len(t, drafts, 1)
	require.NoError(t, w.Resume(t.Context(), drafts[0]))
	_, err := w.Save(t.Context())
	require.NoError(t, err)
	want := edited12
	want.height, want.layers[0], want.flag = original12.height, blue, blue
	require.Equal(t, want, contentsOf(t, filepath.Join(dir, "edited")))
}

func TestARecordOfExportsTellsPaintedFilesFromOldOnes(t *testing.T) {
	dir := storedBy12(t)
	w, exports := open(t, filepath.Join(dir, "edited")), filepath.Join(dir, "exports")
	_, err := w.RestoreAll(t.Context())
	require.NoError(t, err)
	testkit.WriteFile(t, filepath.Join(exports, "flag.dds.png"), testkit.ReadFile(t, filepath.Join(dir, "original", "team.png")))
	batch, err := folder.Prepare(t.Context(), w.View(), []string{exports}, importer.Encoding{})
	require.NoError(t, err)
	statuses := map[string]folder.Status{}
	for _, row := range batch.Rows {
		statuses[row.ID] = row.Status
	}
	require.Equal(t, map[string]folder.Status{"flag.dds": folder.Changed, "height.png": folder.Same, "layers.dds": folder.Same, "team.png": folder.Same}, statuses)
	require.Equal(t, 3, batch.Outdated())
}
