package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

// teamColours has the colours of slots 0 to 3 again in 4 to 7.
var teamColours = slices.Repeat(color.Palette{
	color.NRGBA{200, 0, 0, 255}, color.NRGBA{0, 200, 0, 255}, color.NRGBA{0, 0, 200, 255}, color.NRGBA{9, 9, 9, 255},
}, 2)

func writePNG(t *testing.T, path string, img image.Image) string {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	testkit.WriteFile(t, path, file.Bytes())
	return path
}

func indexedRow(t *testing.T, palette color.Palette, slots ...byte) string {
	img := &image.Paletted{Pix: slots, Stride: len(slots), Rect: image.Rect(0, 0, len(slots), 1), Palette: palette}
	return writePNG(t, filepath.Join(t.TempDir(), "in.png"), img)
}

var unitSlots = []byte{0, 5, 1, 4}

// eachIndexedGame runs a test on a game whose one texture, file, has unitSlots.
func eachIndexedGame(t *testing.T, test func(t *testing.T, game, id, file string)) {
	ownCache(t)
	for _, id := range []string{"unit.png", "unit.bmp", "unit.tga"} {
		t.Run(id, func(t *testing.T) {
			game := t.TempDir()
			file := filepath.Join(game, id)
			if id == "unit.tga" {
				const header = "\x00\x01\x01\x00\x00\x08\x00\x18\x00\x00\x00\x00\x04\x00\x01\x00\x08\x20"
				colours := bytes.Repeat([]byte{0, 0, 200, 0, 200, 0, 200, 0, 0, 9, 9, 9}, 2)
				testkit.WriteFile(t, file, slices.Concat([]byte(header), colours, unitSlots))
			} else {
				exported := filepath.Join(t.TempDir(), id)
				succeed(t, "export", indexedRow(t, teamColours, unitSlots...), "in.png", "-o", exported)
				testkit.WriteFile(t, file, testkit.ReadFile(t, exported))
			}
			require.Equal(t, unitSlots, readSlots(t, file))
			test(t, game, id, file)
		})
	}
}

func TestAnIndexedFileIsExportedWithItsSlots(t *testing.T) {
	eachIndexedGame(t, func(t *testing.T, game, id, file string) {
		before, dir := testkit.ReadFile(t, file), t.TempDir()
		for _, name := range []string{"a.png", "a.bmp"} {
			succeed(t, "export", game, id, "-o", filepath.Join(dir, name))
			require.Equal(t, unitSlots, readSlots(t, filepath.Join(dir, name)))
			require.Empty(t, succeed(t, "replace", game, id, filepath.Join(dir, name)))
			require.Equal(t, before, testkit.ReadFile(t, file))
		}
	})
}

func TestSlotsOfOneColourStayApart(t *testing.T) {
	eachIndexedGame(t, func(t *testing.T, game, id, file string) {
		original, twins := testkit.ReadFile(t, file), []byte{4, 1, 1, 4}
		step := func(want []byte, args ...string) {
			t.Helper()
			require.Empty(t, succeed(t, args...))
			require.Equal(t, want, readSlots(t, file))
		}
		step(twins, "replace", game, id, indexedRow(t, teamColours, twins...)) // no colour changes
		step(unitSlots, "undo", game)
		step(twins, "redo", game)

		rgb := readImage(t, file)
		rgb.Set(1, 0, teamColours[2])
		step([]byte{4, 2, 1, 4}, "replace", game, id, writePNG(t, filepath.Join(t.TempDir(), "rgb.png"), rgb))
		step([]byte{4, 1, 2, 4}, "adjust", game, id, "--flip", "h")
		step([]byte{4, 2, 1, 4}, "undo", game)
		step(twins, "undo", game)

		mod := filepath.Join(t.TempDir(), "teams.texmod")
		step(twins, "mod", "create", game, "-o", mod, "--name", "teams")
		step(unitSlots, "restore", game, id)
		step(twins, "mod", "install", game, mod)
		step(unitSlots, "mod", "remove", game, "teams")
		require.Equal(t, original, testkit.ReadFile(t, file))

		pack := t.TempDir()
		succeed(t, "mod", "install", game, mod)
		testkit.WriteFile(t, filepath.Join(pack, id), testkit.ReadFile(t, file))
		step(unitSlots, "mod", "remove", game, "teams")
		step(twins, "mod", "install", game, pack)
	})
}

func TestAnIndexedPictureWithAnotherPalette(t *testing.T) {
	eachIndexedGame(t, func(t *testing.T, game, id, file string) {
		recoloured := slices.Clone(teamColours)
		recoloured[5] = color.NRGBA{1, 2, 3, 255}
		require.Empty(t, succeed(t, "replace", game, id, indexedRow(t, recoloured, unitSlots...)))
		require.Equal(t, unitSlots, readSlots(t, file))
		require.Equal(t, recoloured[5], readImage(t, file).At(1, 0))
		succeed(t, "restore", game, id)

		sorted := color.Palette{teamColours[2], teamColours[1], teamColours[0]}
		require.Contains(t, succeed(t, "replace", game, id, indexedRow(t, sorted, 0, 1, 1, 2)), "matched by colour")
		require.Equal(t, []byte{2, 5, 1, 4}, readSlots(t, file))
	})
}

func TestAnExportedFolderKnowsThatOnlySlotsHaveChanged(t *testing.T) {
	eachIndexedGame(t, func(t *testing.T, game, _, file string) {
		dir, twins := filepath.Join(t.TempDir(), "out"), []byte{4, 1, 1, 4}
		succeed(t, "export", game, "--all", "-o", dir)
		exported, err := filepath.Glob(filepath.Join(dir, "*.png"))
		require.NoError(t, err)
		require.Equal(t, unitSlots, readSlots(t, exported[0]))
		require.NoError(t, os.Rename(indexedRow(t, teamColours, twins...), exported[0]))
		succeed(t, "import", game, dir)
		require.Equal(t, twins, readSlots(t, file))
	})
}

func TestTeamColoursAreSavedAsPainted(t *testing.T) {
	enterCase(t, "palette-slots")
	require.NotEqual(t, readSlots(t, "in.png"), readSlots(t, "game/unit_png.png"))
	require.Empty(t, succeed(t, "replace", "game", "unit_png.png", "in.png"))
	require.Equal(t, readSlots(t, "in.png"), readSlots(t, "game/unit_png.png"))
}

func TestTransparentSlotsStayApart(t *testing.T) {
	ownCache(t)
	palette, out := slices.Clone(teamColours), filepath.Join(t.TempDir(), "out.png")
	palette[0], palette[4] = color.NRGBA{255, 0, 255, 0}, color.NRGBA{255, 0, 255, 0}
	file, painted := indexedRow(t, palette, unitSlots...), []byte{4, 0, 5, 1}
	require.Empty(t, succeed(t, "replace", file, "in.png", indexedRow(t, palette, painted...)))
	succeed(t, "export", file, "in.png", "-o", out)
	for _, path := range []string{file, out} {
		require.Equal(t, painted, readSlots(t, path))
		require.Equal(t, palette[0], readImage(t, path).At(1, 0))
	}
}
